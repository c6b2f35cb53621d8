/**
 * A **palette** is the colours and the strength of the light at one time of day. There is one each for
 * day, dawn, dusk and night, and the times between them are blends.
 *
 * @module
 */
import { Color, MathUtils } from "../../three.ts";

/** How the sky and the light look at one time of day. Colours are numbers such as `0x88bbff`. */
export interface SkyPalette {
  /**
   * The sky's gradient, from the bottom up. A height is the sine of an elevation: -1 is straight down,
   * 0 is the horizon and 1 is straight up.
   */
  readonly sky?: readonly (readonly [height: number, color: number])[];
  /** The fog's colour. By default that of the sky at the horizon. */
  readonly fog?: number;
  /** The colour of the sun's light, or at night the moon's. */
  readonly light?: number;
  /** The intensity of that light, as three.js measures it. */
  readonly intensity?: number;
  /** The colours of the ambient light from above and from below. */
  readonly ambient?: readonly [above: number, below: number];
  /** The intensity of the ambient light. */
  readonly ambientIntensity?: number;
  /** The value for `VoxelMeshes.daylight`, from 0 to 1. */
  readonly voxelLight?: number;
}

export const PERIODS = ["day", "dawn", "dusk", "night"] as const;
export type Period = typeof PERIODS[number];
export type PaletteOverrides = { readonly [period in Period]?: SkyPalette };

const DEFAULTS: Record<Period, Required<Omit<SkyPalette, "fog">>> = {
  day: {
    sky: [[0.03, 0xcbe4f6], [0.18, 0xa3cef4], [0.45, 0x6aabee], [1, 0x3a7bd8]],
    light: 0xfff2da,
    intensity: 2.3,
    ambient: [0xdbe8ff, 0xb5aa94],
    ambientIntensity: 1.75,
    voxelLight: 1,
  },
  dawn: {
    sky: [[0.02, 0xf2bc98], [0.15, 0xd9a8ac], [0.4, 0x8494c8], [1, 0x40589c]],
    light: 0xffbc88,
    intensity: 2,
    ambient: [0xc4bce0, 0x94807c],
    ambientIntensity: 1.3,
    voxelLight: 0.52,
  },
  dusk: {
    sky: [[0.02, 0xf09c68], [0.15, 0xd07c80], [0.4, 0x6c64a0], [1, 0x30386f]],
    light: 0xff9c58,
    intensity: 2.2,
    ambient: [0xc0a8d0, 0x907068],
    ambientIntensity: 1.25,
    voxelLight: 0.48,
  },
  night: {
    sky: [[0.03, 0x1d2a4a], [0.3, 0x111a38], [1, 0x080d22]],
    light: 0x9db8ff,
    intensity: 0.65,
    ambient: [0x7c90d0, 0x485070],
    ambientIntensity: 0.7,
    voxelLight: 0,
  },
};

/** The heights at which the sky's colour is kept, from -1 to 1. They are closest at the horizon. */
export const SKY_HEIGHTS: readonly number[] = Array.from({ length: 33 }, (_, index) => {
  const share = index / 16 - 1;
  return Math.sin(Math.sign(share) * Math.abs(share) ** 1.6 * Math.PI / 2);
});

const WHITE = new Color(1, 1, 1);
const GOLD = new Color(1.28, 1.1, 0.74);
const tint = new Color();

/** A whole palette, in linear light. */
export class Palette {
  /** One colour for each of `SKY_HEIGHTS`. */
  readonly sky = SKY_HEIGHTS.map(() => new Color());
  readonly fog = new Color();
  readonly light = new Color();
  readonly above = new Color();
  readonly below = new Color();
  intensity = 0;
  ambientIntensity = 0;
  voxelLight = 0;

  static of(period: Period, given: SkyPalette = {}): Palette {
    const defaults = DEFAULTS[period];
    const { sky = defaults.sky, ambient = defaults.ambient } = given;
    const palette = new Palette();
    SKY_HEIGHTS.forEach((height, index) => palette.sky[index].copy(gradientAt(sky, height)));
    palette.fog.set(given.fog ?? gradientAt(sky, 0));
    palette.light.set(given.light ?? defaults.light);
    palette.above.set(ambient[0]);
    palette.below.set(ambient[1]);
    palette.intensity = given.intensity ?? defaults.intensity;
    palette.ambientIntensity = given.ambientIntensity ?? defaults.ambientIntensity;
    palette.voxelLight = given.voxelLight ?? defaults.voxelLight;
    return palette;
  }

  blend(from: Palette, to: Palette, share: number): void {
    for (let index = 0; index < this.sky.length; index++) {
      this.sky[index].lerpColors(from.sky[index], to.sky[index], share);
    }
    this.fog.lerpColors(from.fog, to.fog, share);
    this.light.lerpColors(from.light, to.light, share);
    this.above.lerpColors(from.above, to.above, share);
    this.below.lerpColors(from.below, to.below, share);
    this.intensity = MathUtils.lerp(from.intensity, to.intensity, share);
    this.ambientIntensity = MathUtils.lerp(from.ambientIntensity, to.ambientIntensity, share);
    this.voxelLight = Math.min(1, MathUtils.lerp(from.voxelLight, to.voxelLight, share));
  }

  /** Turns the low sky and the fog golden. A plain blend of orange and blue would pass through grey. */
  warmHorizon(amount: number): void {
    this.fog.multiply(tint.lerpColors(WHITE, GOLD, amount));
    for (let index = 0; index < this.sky.length; index++) {
      const lowness = 1 - MathUtils.smoothstep(SKY_HEIGHTS[index], 0, 0.35);
      this.sky[index].multiply(tint.lerpColors(WHITE, GOLD, amount * lowness));
    }
  }
}

function gradientAt(stops: NonNullable<SkyPalette["sky"]>, height: number): Color {
  const [low, from] = stops.findLast(([stop]) => stop <= height) ?? stops[0];
  const [high, to] = stops.find(([stop]) => stop > height) ?? stops.at(-1)!;
  const share = high > low ? (height - low) / (high - low) : 0;
  return new Color(from).lerp(new Color(to), share);
}
