import type { Weather } from "../../../common/daylight.ts";
import type { PickupKind } from "../../shared/components.ts";
import type { RockSize } from "../../shared/sizes.ts";

/** Late afternoon in the mountains. */
export const WEATHER: Weather = {
  sky: [[-0.2, 0xf3d9c0], [-0.09, 0xf8dcb8], [0.02, 0xb5d2ea], [0.2, 0x5f9fe0], [1, 0x2f66bd]],
  fog: 0xdcd3d6,
  fogSpan: [0.5, 9],
  towardsSun: [-0.75, 0.85, 0.35],
  sun: 0xffe6c0,
  shade: [0xbfd2ff, 0xa08c78],
};

/** A tall window looks down more steeply, which spreads the slope over its height. */
export const WIDE = { aspect: 1.2, pitch: -0.33, fov: 0.8 } as const;
export const TALL = { aspect: 0.45, pitch: -0.62, fov: 1.25 } as const;

/** Just above where the rules remove a fallen rock. */
export const LAKE_Y = -6;

/** Cool and dark, against the warm slope. */
export const ROCK_COLORS: Readonly<Record<RockSize, number>> = {
  small: 0xa3abc0,
  medium: 0x8a92ad,
  large: 0x777a98,
};
export const PICKUP_COLORS: Readonly<Record<PickupKind, number>> = {
  gem: 0x2fe6c4,
  heart: 0xff4468,
  rapid: 0xffd630,
};
export const SHOT_COLOR = 0x5ff0ff;
export const DUST = 0xf2dfbd;
