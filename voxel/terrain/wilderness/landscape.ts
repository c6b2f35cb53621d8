/**
 * The **landscape** is what `wilderness` knows of any x and z without generating it: the height of the
 * ground, the biome, and how near the surface caves may come.
 *
 * @module
 */
import { lerp, SeededNoise } from "../seeded_noise.ts";

export type Biome = "shore" | "plains" | "forest" | "desert" | "taiga" | "tundra" | "mountain";

const MAX_SEA_LEVEL = 64;
const MAX_MOUNTAIN_HEIGHT = 150;
/** The land is raised, and the mountains lowered, out to this far from the origin. */
const START_RADIUS = 160;
/** Within this of the origin there is no tree and no cave entrance. */
const CLEARING_RADIUS = 8;
const CAVE_ROOF = 4;

/** From 0 at `low` to 1 at `high`, smoothly. */
function smoothstep(low: number, high: number, value: number): number {
  const fraction = Math.max(0, Math.min(1, (value - low) / (high - low)));
  return fraction * fraction * (3 - 2 * fraction);
}

export class Landscape {
  /** The height of the water's surface. */
  readonly seaLevel: number;
  /** The most that land rises above the sea. */
  readonly #relief: number;
  /** The height of hills. It shrinks less than `relief` in a low world, which would else be flat. */
  readonly #hillHeight: number;
  readonly #noises = new Map<string, SeededNoise>();
  readonly #continents: SeededNoise;
  readonly #ranges: SeededNoise;
  readonly #ridges: SeededNoise;
  readonly #hills: SeededNoise;
  readonly #rivers: SeededNoise;
  readonly #temperature: SeededNoise;
  readonly #moisture: SeededNoise;
  readonly #entrances: SeededNoise;

  constructor(readonly seed: number | string, readonly sizeY: number) {
    this.seaLevel = Math.min(MAX_SEA_LEVEL, sizeY * 3 / 8);
    this.#relief = Math.min(MAX_MOUNTAIN_HEIGHT, sizeY - this.seaLevel - 3);
    this.#hillHeight = Math.min(14, this.#relief / 3);
    this.#continents = this.noise("continents");
    this.#ranges = this.noise("ranges");
    this.#ridges = this.noise("ridges");
    this.#hills = this.noise("hills");
    this.#rivers = this.noise("rivers");
    this.#temperature = this.noise("temperature");
    this.#moisture = this.noise("moisture");
    this.#entrances = this.noise("entrances");
  }

  noise(label: string): SeededNoise {
    if (!this.#noises.has(label)) this.#noises.set(label, new SeededNoise(this.seed, label));
    return this.#noises.get(label)!;
  }

  /** The height of the top of the ground, before caves are cut. */
  heightAt(x: number, z: number): number {
    const nearStart = 1 - smoothstep(16, START_RADIUS, Math.sqrt(x * x + z * z));
    // Gradient noise is 0 at its lattice points, so the offsets keep the origin from being one.
    let inland = this.#continents.noise2d(x / 900 + 0.31, z / 900 + 0.47, 5) + 0.1;
    inland = lerp(inland, Math.max(inland, 0.2), nearStart);
    const hills = this.#hills.noise2d(x / 90 + 0.53, z / 90 + 0.29, 3);
    const above = inland < 0
      ? -smoothstep(0, 0.3, -inland) * this.seaLevel * (0.5 + 0.2 * hills) + 12 * inland
      : this.#landHeight(x, z, inland, hills, nearStart);
    return Math.max(2, Math.min(this.sizeY - 2, Math.round(this.seaLevel + above)));
  }

  biomeAt(x: number, z: number, height: number): Biome {
    if (height <= this.seaLevel + (this.#relief > 20 ? 1 : 0)) return "shore";
    const altitude = (height - this.seaLevel) / this.#relief;
    // This roughens the borders between biomes.
    const jitter = 0.03 * this.#hills.noise2d(x / 7, z / 7);
    const climate = this.#temperature.noise2d(x / 700 + 0.43, z / 700 + 0.67, 2) + jitter;
    const temperature = climate - 0.7 * Math.max(0, altitude - 0.15);
    if (altitude + jitter > 0.68 + 0.2 * climate) return "tundra";
    if (altitude + jitter > 0.48) return "mountain";
    if (temperature < -0.4) return "tundra";
    if (temperature < -0.18) return "taiga";
    const moisture = this.#moisture.noise2d(x / 330 + 0.59, z / 330 + 0.23, 2) + jitter;
    if (temperature > 0.16 && moisture < 0.08) return "desert";
    return moisture > 0.02 ? "forest" : "plains";
  }

  /** How much ground is always left above a cave. Where it is 0, caves open to the sky. */
  caveRoofAt(x: number, z: number): number {
    if (this.isClearing(x, z)) return CAVE_ROOF;
    const openness = smoothstep(0.3, 0.45, this.#entrances.noise2d(x / 48, z / 48));
    return Math.round(CAVE_ROOF * (1 - openness));
  }

  isClearing(x: number, z: number): boolean {
    return x * x + z * z <= CLEARING_RADIUS * CLEARING_RADIUS;
  }

  #landHeight(x: number, z: number, inland: number, hills: number, nearStart: number): number {
    const lowland = smoothstep(0, 0.22, inland) * this.#hillHeight * (0.6 + 0.6 * hills) +
      Math.min(1 + this.#hillHeight / 10, 80 * inland);
    const range = this.#ranges.noise2d(x / 520 + 0.71, z / 520 + 0.13, 2);
    const steepness = smoothstep(0, 0.45, range) * smoothstep(0.02, 0.25, inland) * (1 - nearStart);
    let height = lowland;
    if (steepness > 0) {
      const ridge = 1 - 1.6 * Math.abs(this.#ridges.noise2d(x / 210, z / 210, 4));
      const peak = 0.2 + 0.8 * ridge * ridge;
      height += steepness * peak * (this.#relief - lowland);
    }
    // A river runs at sea level, where its noise crosses 0. It ends where mountains rise.
    const fromRiver = Math.abs(this.#rivers.noise2d(x / 640 + 0.19, z / 640 + 0.83, 3)) +
      0.25 * steepness + 0.12 * nearStart;
    const riverBed = Math.min(3, this.seaLevel / 4) * -smoothstep(0, 0.03, inland);
    return lerp(riverBed, height, smoothstep(0, 0.075, fromRiver));
  }
}
