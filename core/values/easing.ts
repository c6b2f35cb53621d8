import { checkFinite, show } from "../errors/checks.ts";
import { expCell } from "../math/strict_math_power.ts";
import { cosCell } from "../math/strict_math_trig.ts";

/**
 * The name of an easing curve. `In` starts slowly, `Out` ends slowly, and `InOut` does both. `Back`
 * and `Elastic` overshoot. Curves are identified by name because a function cannot be saved.
 */
export type Easing =
  | "linear"
  | "smoothstep"
  | `ease${"In" | "Out" | "InOut"}${
    | "Quad"
    | "Cubic"
    | "Quart"
    | "Quint"
    | "Sine"
    | "Expo"
    | "Circ"
    | "Back"
    | "Elastic"
    | "Bounce"}`;

const FAMILIES = [
  "Quad",
  "Cubic",
  "Quart",
  "Quint",
  "Sine",
  "Expo",
  "Circ",
  "Back",
  "Elastic",
  "Bounce",
] as const;

interface Curve {
  readonly family: typeof FAMILIES[number] | "linear" | "smoothstep";
  readonly side: "In" | "Out" | "InOut";
}

const CURVES = new Map<string, Curve>([
  ["linear", { family: "linear", side: "In" }],
  ["smoothstep", { family: "smoothstep", side: "In" }],
]);
for (const family of FAMILIES) {
  for (const side of ["In", "Out", "InOut"] as const) {
    CURVES.set(`ease${side}${family}`, { family, side });
  }
}

const scratch = new Float64Array(1);

/** The constant that makes `Back` overshoot by 10%. */
const BACK = 1.70158;

/** 2^(10t), rescaled to run from 0 to 1. The usual formula starts with a jump of 1/1024. */
function exponential(cell: Float64Array): void {
  cell[0] *= 10 * Math.LN2;
  expCell(cell);
  cell[0] = (cell[0] - 1) / 1023;
}

/** A ball's height, time reversed: each arc is twice as long and four times as high as the last. */
function bounce(cell: Float64Array): void {
  const time = cell[0] * 11;
  const peak = time < 1 ? 0.5 : time < 3 ? 2 : time < 7 ? 5 : 11;
  const halfWidth = time < 1 ? 0.5 : time < 3 ? 1 : time < 7 ? 2 : 4;
  cell[0] = (halfWidth * halfWidth - (time - peak) * (time - peak)) / 16;
}

function easeIn(family: Curve["family"], cell: Float64Array): void {
  const t = cell[0];
  switch (family) {
    case "linear":
      break;
    case "smoothstep":
      cell[0] = t * t * (3 - 2 * t);
      break;
    case "Quad":
      cell[0] = t * t;
      break;
    case "Cubic":
      cell[0] = t * t * t;
      break;
    case "Quart":
      cell[0] = t * t * t * t;
      break;
    case "Quint":
      cell[0] = t * t * t * t * t;
      break;
    case "Back":
      cell[0] = t * t * (t + BACK * (t - 1));
      break;
    case "Sine":
      cell[0] = t * Math.PI / 2;
      cosCell(cell);
      cell[0] = 1 - cell[0];
      break;
    case "Expo":
      exponential(cell);
      break;
    case "Elastic": {
      exponential(cell);
      const amplitude = cell[0];
      cell[0] = (1 - t) * (2 * Math.PI / 0.3);
      cosCell(cell);
      cell[0] *= amplitude;
      break;
    }
    case "Circ":
      cell[0] = 1 - Math.sqrt(1 - t * t);
      break;
    case "Bounce":
      bounce(cell);
  }
}

/**
 * Replaces the time in `cell[0]` with the curve's value. JavaScript engines box a number that is
 * passed to a call that is not inlined, so the cell keeps a tween's tick from allocating.
 */
export function easeCell({ family, side }: Curve, cell: Float64Array): void {
  const t = cell[0];
  if (t <= 0 || t >= 1) {
    cell[0] = t <= 0 ? 0 : 1;
    return;
  }
  // Out is In mirrored in both axes. InOut is In followed by Out, each at half size.
  const size = side === "InOut" ? 0.5 : 1;
  const isMirrored = side === "Out" || (side === "InOut" && t > 0.5);
  cell[0] = (isMirrored ? 1 - t : t) / size;
  easeIn(family, cell);
  cell[0] = isMirrored ? 1 - size * cell[0] : size * cell[0];
}

/** Returns the named curve. Throws if the name is not an {@linkcode Easing}. */
export function curveOf(action: string, easing: Easing): Curve {
  return CURVES.get(easing) ?? refuseEasing(action, easing);
}

function refuseEasing(action: string, easing: unknown): never {
  throw new TypeError(
    `Cannot ${action}: ${show(easing)} is not the name of an easing. Use "linear", "smoothstep", ` +
      `or easeIn, easeOut or easeInOut followed by one of ${FAMILIES.join(", ")}`,
  );
}

/**
 * The value of an easing curve at `t`: exactly 0 up to t = 0, and exactly 1 from t = 1 on.
 *
 * @example
 * ```ts
 * import { ease } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * assertEquals(ease("easeInQuad", 0.5), 0.25);
 * assertEquals(ease("easeOutQuad", 0.5), 0.75);
 * ```
 */
export function ease(easing: Easing, t: number): number {
  const curve = curveOf("ease", easing);
  checkFinite("ease", "t", t);
  scratch[0] = t;
  easeCell(curve, scratch);
  return scratch[0];
}
