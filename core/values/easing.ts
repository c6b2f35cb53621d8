import { checkFinite, show } from "../errors/checks.ts";
import { StrictMath } from "../math/strict_math.ts";

/**
 * The name of an easing curve. `In` starts slowly, `Out` ends slowly, and `InOut` does both. `Back`
 * and `Elastic` overshoot. Curves go by name because a name can be saved and a function cannot.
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

/** The pull that makes `Back` overshoot by a tenth. */
const BACK = 1.70158;

/** Ten doublings, shifted to start at 0: the usual form starts with a jump of 1/1024. */
function doublings(t: number): number {
  return (StrictMath.exp(10 * Math.LN2 * t) - 1) / 1023;
}

/** A ball's height, time reversed: each arc is twice as long and four times as high as the last. */
function bounces(t: number): number {
  const time = t * 11;
  const peak = time < 1 ? 0.5 : time < 3 ? 2 : time < 7 ? 5 : 11;
  const halfWidth = time < 1 ? 0.5 : time < 3 ? 1 : time < 7 ? 2 : 4;
  return (halfWidth * halfWidth - (time - peak) * (time - peak)) / 16;
}

function easeIn(family: Curve["family"], t: number): number {
  switch (family) {
    case "linear":
      return t;
    case "smoothstep":
      return t * t * (3 - 2 * t);
    case "Quad":
      return t * t;
    case "Cubic":
      return t * t * t;
    case "Quart":
      return t * t * t * t;
    case "Quint":
      return t * t * t * t * t;
    case "Sine":
      return 1 - StrictMath.cos(t * Math.PI / 2);
    case "Expo":
      return doublings(t);
    case "Circ":
      return 1 - Math.sqrt(1 - t * t);
    case "Back":
      return t * t * (t + BACK * (t - 1));
    case "Elastic":
      return doublings(t) * StrictMath.cos((1 - t) * (2 * Math.PI / 0.3));
    case "Bounce":
      return bounces(t);
  }
}

/** Finds a curve, and refuses a name that is not an {@linkcode Easing}. */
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
  const { family, side } = curveOf("ease", easing);
  checkFinite("ease", "t", t);
  if (t <= 0) return 0;
  if (t >= 1) return 1;
  // Out is In turned half a circle, and InOut is one of each at half size.
  const size = side === "InOut" ? 0.5 : 1;
  const turned = side === "Out" || (side === "InOut" && t > 0.5);
  const value = size * easeIn(family, (turned ? 1 - t : t) / size);
  return turned ? 1 - value : value;
}
