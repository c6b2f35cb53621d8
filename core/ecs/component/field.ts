import { show } from "../../errors/checks.ts";
import type { FieldKind } from "./component.ts";

export type ColumnArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Uint16Array
  | Uint8Array;

/** A field kind as a small number, which hot code can switch on. */
export const F64 = 0;
export const F32 = 1;
export const I32 = 2;
export const U32 = 3;
export const U16 = 4;
export const U8 = 5;
export const BOOL = 6;
export const ENTITY = 7;

export interface ColumnConstructor {
  new (length: number): ColumnArray;
  new (values: ArrayLike<number>): ColumnArray;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ColumnArray;
  readonly BYTES_PER_ELEMENT: number;
}

interface KindInfo {
  readonly code: number;
  readonly Array: ColumnConstructor;
  readonly least: number;
  readonly most: number;
}

export const FIELD_KINDS: Readonly<Record<FieldKind, KindInfo>> = {
  f64: { code: F64, Array: Float64Array, least: -Infinity, most: Infinity },
  f32: { code: F32, Array: Float32Array, least: -Infinity, most: Infinity },
  i32: { code: I32, Array: Int32Array, least: -0x8000_0000, most: 0x7fff_ffff },
  u32: { code: U32, Array: Uint32Array, least: 0, most: 0xffff_ffff },
  u16: { code: U16, Array: Uint16Array, least: 0, most: 0xffff },
  u8: { code: U8, Array: Uint8Array, least: 0, most: 0xff },
  bool: { code: BOOL, Array: Uint8Array, least: 0, most: 1 },
  entity: { code: ENTITY, Array: Float64Array, least: 0, most: Number.MAX_SAFE_INTEGER },
};

export interface Field extends KindInfo {
  readonly name: string;
  readonly kind: FieldKind;
  /** Whether it is presentation, which snapshots leave out. */
  readonly transient?: boolean;
}

/** The number that a column holds for `value`. Throws if the column cannot represent it. */
export function encodeField(owner: string, field: Field, value: unknown): number {
  const { code, least, most } = field;
  if (code === BOOL) {
    if (typeof value === "boolean") return value ? 1 : 0;
  } else if (typeof value === "number") {
    if (code <= F32 || (Number.isInteger(value) && value >= least && value <= most)) return value;
  }
  const rule = code === BOOL
    ? "true or false"
    : code === ENTITY
    ? "an entity or NO_ENTITY"
    : code <= F32
    ? "a number"
    : `a whole number from ${least} to ${most}`;
  throw new TypeError(`Cannot make ${owner}: ${field.name} must be ${rule}, but is ${show(value)}`);
}

export function decodeField(field: Field, stored: number): number | boolean {
  return field.code === BOOL ? stored !== 0 : stored;
}

/** Each branch is its own store site, so that each sees one kind of array and stays fast. */
export function writeField(code: number, column: ColumnArray, row: number, value: number): void {
  if (code === F64 || code === ENTITY) (column as Float64Array)[row] = value;
  else if (code === F32) (column as Float32Array)[row] = value;
  else if (code === I32) (column as Int32Array)[row] = value;
  else if (code === U32) (column as Uint32Array)[row] = value;
  else if (code === U16) (column as Uint16Array)[row] = value;
  else (column as Uint8Array)[row] = value;
}
