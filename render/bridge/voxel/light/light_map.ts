/**
 * The **light map** gives the colour of each pair of light levels: block light across, and sky light up.
 * Chunk meshes hold only the levels, so the time of day changes this one texture and no mesh.
 *
 * @module
 */
import { Color, DataTexture, LinearFilter, MathUtils, SRGBColorSpace } from "../../three.ts";

const LEVELS = 16;

// Colours are in linear light.
/** What is left where no light reaches, so that a cave's shape can just be made out. */
const DARKNESS = new Color(0.006, 0.0065, 0.009);
/** Block light is redder as it fades. */
const BRIGHT_FLAME = new Color(1.35, 0.86, 0.42);
const DIM_FLAME = new Color(1.35, 0.55, 0.16);
/** The sky's light at evenly spaced values of `daylight`: moonlight, dusk, sunset, evening and noon. */
const SKY_COLORS = [
  new Color(0.016, 0.022, 0.05),
  new Color(0.17, 0.11, 0.14),
  new Color(0.62, 0.35, 0.22),
  new Color(0.87, 0.72, 0.56),
  new Color(1, 1, 1),
];

/** How bright a level is, from 0 to 1. Equal steps look about equal. */
function brightnessOf(level: number): number {
  return (level / (LEVELS - 1)) ** 2.3;
}

export class LightMap {
  readonly texture: DataTexture;
  /** What `paint` adds to the sky's light. `installDaylight` sets it. */
  readonly moonlight = new Color(0);
  readonly #bytes = new Uint8Array(4 * LEVELS * LEVELS).fill(255);
  /** Three numbers for each texel, in linear light. */
  readonly #colors = new Float32Array(3 * LEVELS * LEVELS);

  constructor() {
    this.texture = Object.assign(new DataTexture(this.#bytes, LEVELS, LEVELS), {
      name: "VoxelLight",
      channel: 1,
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
    });
    this.paint(1);
  }

  paint(daylight: number): void {
    const place = daylight * (SKY_COLORS.length - 1);
    const before = Math.min(Math.floor(place), SKY_COLORS.length - 2);
    const sky = SKY_COLORS[before].clone().lerp(SKY_COLORS[before + 1], place - before)
      .add(this.moonlight);
    const flame = new Color();
    const color = new Color();
    for (let texel = 0; texel < LEVELS * LEVELS; texel++) {
      const blockLevel = texel % LEVELS;
      const skyLevel = Math.floor(texel / LEVELS);
      flame.lerpColors(DIM_FLAME, BRIGHT_FLAME, blockLevel / (LEVELS - 1))
        .multiplyScalar(brightnessOf(blockLevel));
      color.lerpColors(DARKNESS, sky, brightnessOf(skyLevel));
      // A flame adds less the brighter it is already, and nothing to full daylight.
      color.r += (1 - color.r) * Math.min(1, flame.r);
      color.g += (1 - color.g) * Math.min(1, flame.g);
      color.b += (1 - color.b) * Math.min(1, flame.b);
      color.toArray(this.#colors, 3 * texel);
      const hex = color.getHex();
      this.#bytes[4 * texel] = hex >> 16;
      this.#bytes[4 * texel + 1] = hex >> 8;
      this.#bytes[4 * texel + 2] = hex;
    }
    this.texture.needsUpdate = true;
  }

  /** Sets `out` to the colour of two levels from 0 to 15, which need not be whole. */
  colorAt(block: number, sky: number, out: Color): Color {
    const column = Math.min(Math.floor(block), LEVELS - 2);
    const row = Math.min(Math.floor(sky), LEVELS - 2);
    const at = 3 * (LEVELS * row + column);
    out.r = this.#blend(at, block - column, sky - row);
    out.g = this.#blend(at + 1, block - column, sky - row);
    out.b = this.#blend(at + 2, block - column, sky - row);
    return out;
  }

  #blend(at: number, across: number, up: number): number {
    const colors = this.#colors;
    const above = at + 3 * LEVELS;
    return MathUtils.lerp(
      MathUtils.lerp(colors[at], colors[at + 3], across),
      MathUtils.lerp(colors[above], colors[above + 3], across),
      up,
    );
  }
}
