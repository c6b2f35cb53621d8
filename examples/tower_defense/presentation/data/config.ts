import type { Weather } from "../../../common/daylight.ts";

/** The island floats, so the camera looks down into the sky. */
export const WEATHER: Weather = {
  sky: [[-1, 0x3f86cf], [-0.85, 0x5aa3e0], [-0.6, 0x9bd0f2], [-0.35, 0xe9f0ee], [0, 0xffeed2]],
  fog: 0xaed8f3,
  fogSpan: [0.4, 3.2],
  towardsSun: [-0.65, 1, 0.45],
  sun: 0xfff0d4,
  shade: [0xcfe2ff, 0x9a9478],
};

export const FOV = 0.62;
export const PITCH = -0.8;
export const PORTRAIT_PITCH = -1.05;

/** The grass beyond the outermost point of a level, in the units of `Field.scale`. */
export const VERGE = 3.2;
/** A level of more metres than this across has its figures enlarged, so that they can be seen. */
export const LIFE_SIZE_SPAN = 44;

export const GOLD = 0xffc93c;
export const ICE = 0xa6ecff;
export const FIRE = 0xff9a2e;
