/**
 * A tween moves a list of numbers, its channels. These functions convert between that list and the
 * value that the game sees.
 *
 * @module
 */
import { checkFinite, show } from "../errors/checks.ts";

/** How channels map to a value. A list of names means an object with those fields. */
export type Shape = "number" | "color" | "array" | readonly string[];

/** Returns the shape of a number, an array or a plain object. Throws for anything else. */
export function shapeOf(action: string, value: unknown): Shape {
  if (typeof value === "number") return "number";
  if (Array.isArray(value)) return "array";
  if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype) {
    return Object.keys(value);
  }
  throw new TypeError(
    `Cannot ${action}: from must be a number, an array or a plain object, but is ${show(value)}. ` +
      "Copy its numbers into one, as in [...vector] or { x, y, z }",
  );
}

function isObject(value: unknown): value is Record<string, number> {
  return typeof value === "object" && value !== null;
}

/** Throws unless a value has the given shape, with `count` finite channels. */
export function checkShape(
  action: string,
  name: string,
  value: unknown,
  shape: Shape,
  count: number,
): void {
  if (shape === "number") return checkFinite(action, name, value as number);
  if (shape === "color") {
    if (typeof value === "number" && (value & 0xffffff) === value) return;
    throw new RangeError(
      `Cannot ${action}: ${name} must be a colour from 0x000000 to 0xffffff, but is ` +
        `${show(value)}. Tween other colours as arrays or objects`,
    );
  }
  if (!isObject(value) || (shape === "array" && value.length !== count)) {
    const wanted = shape === "array" ? `${count} numbers` : `the fields ${shape.join(", ")}`;
    const found = Array.isArray(value) ? `an array of ${value.length}` : show(value);
    throw new TypeError(
      `Cannot ${action}: ${name} must have ${wanted}, but is ${found}. Give both ends one shape`,
    );
  }
  for (let i = 0; i < count; i++) {
    const channel = readChannel(value, shape, i);
    if (Number.isFinite(channel)) continue;
    checkFinite(action, shape === "array" ? `${name}[${i}]` : `${name}.${shape[i]}`, channel);
  }
}

/** One channel of a value that has the shape. */
export function readChannel(value: unknown, shape: Shape, index: number): number {
  if (shape === "number") return value as number;
  if (shape === "color") return ((value as number) >> (16 - 8 * index)) & 0xff;
  if (shape === "array") return (value as number[])[index];
  return (value as Record<string, number>)[shape[index]];
}

/** The checked channels of a value, as a new list. */
export function channelsOf(
  action: string,
  name: string,
  value: unknown,
  shape: Shape,
  count: number,
): number[] {
  checkShape(action, name, value, shape, count);
  const channels = [];
  for (let i = 0; i < count; i++) channels.push(readChannel(value, shape, i));
  return channels;
}

/** The point `amount` of the way from one number to another. It is exact at both ends. */
export function mix(from: number, to: number, amount: number): number {
  return amount === 1 ? to : from + (to - from) * amount;
}

/** An easing that overshoots must not spill one channel of a colour into the next. */
export function clampToByte(channel: number): number {
  return Math.min(255, Math.max(0, channel));
}

/**
 * Stores a tween's value. A single number goes in an array, because engines box a number in a field
 * of mixed types.
 */
export type ValueStorage = number[] | Record<string, number>;

/** Interpolates two lists of channels by `amount[0]`, and writes the result into `storage`. */
export function blend(
  storage: ValueStorage,
  shape: Shape,
  from: readonly number[],
  to: readonly number[],
  amount: Float64Array,
): void {
  const list = storage as number[];
  const fields = storage as Record<string, number>;
  let color = 0;
  for (let i = 0; i < from.length; i++) {
    const channel = mix(from[i], to[i], amount[0]);
    if (shape === "color") list[0] = color = (color << 8) | Math.round(clampToByte(channel));
    else if (typeof shape === "string") list[i] = channel;
    // Writing through a computed key boxes the number, so the common names are spelled out.
    else if (shape[i] === "x") fields.x = channel;
    else if (shape[i] === "y") fields.y = channel;
    else if (shape[i] === "z") fields.z = channel;
    else if (shape[i] === "w") fields.w = channel;
    else if (shape[i] === "r") fields.r = channel;
    else if (shape[i] === "g") fields.g = channel;
    else if (shape[i] === "b") fields.b = channel;
    else if (shape[i] === "a") fields.a = channel;
    else fields[shape[i]] = channel;
  }
}
