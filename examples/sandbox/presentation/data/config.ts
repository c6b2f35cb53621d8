import type { Weather } from "../../../common/daylight.ts";

const HAZE = 0xd3e9f5;

/** A clear morning. The sea ends in fog of the horizon's colour. */
export const WEATHER: Weather = {
  sky: [[0, HAZE], [0.1, 0xaed6f5], [0.35, 0x6fb0ee], [1, 0x3a7bd8]],
  fog: HAZE,
  fogSpan: [0.3, 6],
  towardsSun: [-0.55, 1, 0.6],
  sun: 0xfff2da,
  shade: [0xdbe8ff, 0xb5aa94],
};

export const OVERVIEW = { yaw: -0.6, pitch: -0.6, fov: 0.8 } as const;
/** From the eyes. A narrow window widens `fov` until it shows `leastAcross` from side to side. */
export const EYES = { fov: 1.2, leastAcross: 0.9, near: 0.1, far: 600 } as const;

/** Players wear these by seat. */
export const SHIRTS: readonly number[] = [
  0xe8483f,
  0x3478e0,
  0xffc93c,
  0xb455e0,
  0x22c1a8,
  0xff7fb0,
];
