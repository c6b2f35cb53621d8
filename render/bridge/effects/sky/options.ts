import type { Vec3, World } from "@basalt/core";
import {
  checkFinite,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkVector,
  refuse,
} from "@basalt/core/support";
import { PERIODS, type SkyPalette } from "./palette.ts";

/** Where the fog is, in metres from the camera. If there is a field, they count from its centre. */
export interface FogRange {
  /** Where it starts. */
  readonly near: number;
  /** Where it hides everything. */
  readonly far: number;
}

/** The box in which a game is played. */
export interface DaylightField {
  /** Its lowest corner. */
  readonly min: Readonly<Vec3>;
  /** Its highest corner. */
  readonly max: Readonly<Vec3>;
}

/** Options for {@linkcode installDaylight}. */
export interface DaylightOptions {
  /**
   * The hour, or a function that reads it from the game in each frame. The sun rises at 6 and sets at
   * 18, and 30 is the same as 6. By default 12.
   */
  readonly time?: number | ((world: World) => number);
  /** How many seconds of game time a day and a night take. By default the time stands still. */
  readonly dayLength?: number;
  /** The direction to the sun at noon. By default `[-0.55, 1, 0.6]`. */
  readonly noonSun?: Readonly<Vec3>;
  /** Changes to the palettes. What is left out keeps its default. */
  readonly colors?: {
    readonly day?: SkyPalette;
    readonly dawn?: SkyPalette;
    readonly dusk?: SkyPalette;
    readonly night?: SkyPalette;
  };
  /** Where the fog is, or `false` for none. By default `"auto"`, which hides where the view ends. */
  readonly fog?: FogRange | "auto" | false;
  /** The box in which the game is played. Shadows are fitted to it, and fog starts behind its centre. */
  readonly field?: DaylightField;
  /** The side of the shadow map in texels, up to 8192, or 0 for no shadows. By default 1024. */
  readonly shadowSize?: number;
  /** The radius of the area that has shadows, in metres. By default it is fitted to the view. */
  readonly shadowRadius?: number;
  /**
   * The height of the ground under the camera, which tells how far away the shadows must be. By default
   * that of the blocks, or else the bottom of the field, or else 0.
   */
  readonly groundHeight?: number | ((world: World, x: number, z: number) => number);
}

const LARGEST_SHADOW_SIZE = 8192;

export function checkDaylightOptions(action: string, options: DaylightOptions): void {
  checkOptions(action, options, [
    "time",
    "dayLength",
    "noonSun",
    "colors",
    "fog",
    "field",
    "shadowSize",
    "shadowRadius",
    "groundHeight",
  ]);
  const { time = 0, dayLength, noonSun, colors = {}, fog = "auto" } = options;
  const { field, shadowSize = 0, shadowRadius, groundHeight = 0 } = options;
  if (typeof time !== "function" && !Number.isFinite(time)) {
    refuse(action, "time", "an hour, or a function that returns one", time);
  }
  if (dayLength !== undefined) {
    checkPositive(action, "dayLength", dayLength);
    if (typeof time === "function") {
      refuse(action, "dayLength", "left out when time is a function", dayLength);
    }
  }
  if (noonSun !== undefined) {
    checkVector(action, "noonSun", noonSun);
    if (noonSun[1] <= 0) refuse(action, "noonSun's y", "above 0", noonSun[1]);
  }
  checkOptions(action, colors, PERIODS);
  for (const period of PERIODS) {
    if (colors[period] !== undefined) checkPalette(action, `colors.${period}`, colors[period]);
  }
  checkFog(action, fog);
  if (field !== undefined) checkField(action, field);
  if (!Number.isInteger(shadowSize) || shadowSize < 0 || shadowSize > LARGEST_SHADOW_SIZE) {
    const rule = `a whole number up to ${LARGEST_SHADOW_SIZE}, or 0 for no shadows`;
    refuse(action, "shadowSize", rule, shadowSize);
  }
  if (shadowRadius !== undefined) checkPositive(action, "shadowRadius", shadowRadius);
  if (typeof groundHeight !== "function" && !Number.isFinite(groundHeight)) {
    refuse(action, "groundHeight", "a height, or a function that returns one", groundHeight);
  }
}

export function checkFog(action: string, fog: FogRange | "auto" | false): void {
  if (fog === "auto" || fog === false) return;
  if (typeof fog !== "object" || fog === null) {
    refuse(action, "fog", '{ near, far }, "auto" or false', fog);
  }
  checkOptions(action, fog, ["near", "far"]);
  checkFinite(action, "fog.near", fog.near);
  checkFinite(action, "fog.far", fog.far);
  if (fog.far <= fog.near) refuse(action, "fog.far", `above fog.near (${fog.near})`, fog.far);
}

export function checkField(action: string, field: DaylightField): void {
  checkOptions(action, field, ["min", "max"]);
  const { min, max } = field;
  checkVector(action, "field.min", min);
  checkVector(action, "field.max", max);
  if (!(max[0] > min[0] && max[1] >= min[1] && max[2] > min[2])) {
    refuse(action, "field.max", "above field.min in x and z, and not below it in y", max);
  }
}

function checkPalette(action: string, name: string, palette: SkyPalette): void {
  checkOptions(action, palette, [
    "sky",
    "fog",
    "light",
    "intensity",
    "ambient",
    "ambientIntensity",
    "voxelLight",
  ]);
  const { sky, ambient, voxelLight = 0 } = palette;
  for (const key of ["fog", "light"] as const) {
    if (palette[key] !== undefined) checkColor(action, `${name}.${key}`, palette[key]);
  }
  for (const key of ["intensity", "ambientIntensity"] as const) {
    if (palette[key] !== undefined) checkNonNegative(action, `${name}.${key}`, palette[key]);
  }
  if (!(typeof voxelLight === "number" && voxelLight >= 0 && voxelLight <= 1)) {
    refuse(action, `${name}.voxelLight`, "from 0 to 1", voxelLight);
  }
  if (ambient !== undefined) {
    if (!isPair(ambient)) refuse(action, `${name}.ambient`, "two colours", ambient);
    for (const color of ambient) checkColor(action, `each of ${name}.ambient`, color);
  }
  if (sky !== undefined) checkGradient(action, `${name}.sky`, sky);
}

function checkGradient(action: string, name: string, stops: NonNullable<SkyPalette["sky"]>): void {
  if (!Array.isArray(stops) || stops.length === 0 || !stops.every(isPair)) {
    refuse(action, name, "a list of [height, color] pairs", stops);
  }
  let previous = -Infinity;
  for (const [height, color] of stops) {
    if (!(typeof height === "number" && Math.abs(height) <= 1 && height > previous)) {
      refuse(action, `each height in ${name}`, "from -1 to 1, and above the one before", height);
    }
    checkColor(action, `each colour in ${name}`, color);
    previous = height;
  }
}

function isPair(value: unknown): boolean {
  return Array.isArray(value) && value.length === 2;
}

function checkColor(action: string, name: string, color: number): void {
  if (!Number.isInteger(color) || color < 0 || color > 0xffffff) {
    refuse(action, name, "a colour from 0x000000 to 0xffffff", color);
  }
}
