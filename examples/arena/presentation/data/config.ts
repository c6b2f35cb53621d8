import type { Weather } from "../../../common/daylight.ts";

/** A low evening sun. */
export const WEATHER: Weather = {
  sky: [[-0.3, 0xe8b48a], [0.05, 0xf7c99b], [0.4, 0x7f9fd6], [1, 0x4668b0]],
  fog: 0xe8b48a,
  fogSpan: [0.6, 3],
  towardsSun: [-0.8, 0.85, 0.5],
  sun: 0xffdcae,
  shade: [0xb4c2f2, 0x9c8570],
};

export const PITCH = -0.62;
export const FOV = 0.7;
/** How far the camera stands back, and the least width that it shows there, in metres. */
export const DISTANCE = 13.5;
export const LEAST_WIDTH = 9.5;
export const DANGER = 0xff3b28;
export const LOCK = 0xffe14a;
