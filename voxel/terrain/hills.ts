import type { GameRandom } from "@basalt/core";
import { checkNonNegative, refuse } from "@basalt/core/support";
import { CHUNK_SIZE } from "../chunk/chunk.ts";
import { Voxels } from "../material/materials.ts";
import type { VoxelCanvas, VoxelGenerator } from "./generator.ts";

/** The options of {@linkcode hills}, in metres. */
export type HillsOptions = {
  /** The mean height of the ground. By default 8. */
  readonly groundHeight: number;
  /** The most that the ground rises above that, or sinks below it. By default 3. */
  readonly amplitude: number;
  /** How far apart the hills are, from 2 up. By default 16. */
  readonly scale: number;
};

const SOIL_DEPTH = 3;
/** The share of the height that comes from a second noise, of half the scale. */
const DETAIL = 0.2;

/** The built-in generator: rolling grass on dirt on stone, with sand in the hollows. */
export const hills: Required<VoxelGenerator<HillsOptions>> = Object.freeze({
  name: "hills",
  version: 1,
  defaults: Object.freeze({ groundHeight: 8, amplitude: 3, scale: 16 }),
  generate(
    blocks: VoxelCanvas,
    random: GameRandom,
    { groundHeight, amplitude, scale }: HillsOptions,
  ): void {
    checkNonNegative("generate hills", "groundHeight", groundHeight);
    checkNonNegative("generate hills", "amplitude", amplitude);
    if (!(scale >= 2)) refuse("generate hills", "scale", "2 or more", scale);
    const coarse = valueNoise(blocks, random, scale);
    const fine = valueNoise(blocks, random, scale / 2);
    const heightAt = (x: number, z: number): number => {
      const height = groundHeight + amplitude * ((1 - DETAIL) * coarse(x, z) + DETAIL * fine(x, z));
      return Math.max(1, Math.min(blocks.sizeY, Math.round(height)));
    };
    for (let z = 0; z < blocks.sizeZ; z += CHUNK_SIZE) {
      for (let x = 0; x < blocks.sizeX; x += CHUNK_SIZE) {
        fillFootprint(blocks, x, z, heightAt, groundHeight - amplitude / 2);
      }
    }
  },
});

/** Noise from -1 to 1. Its lattice is read from the stream row by row, with x running fastest. */
function valueNoise(
  { sizeX, sizeZ }: VoxelCanvas,
  random: GameRandom,
  spacing: number,
): (x: number, z: number) => number {
  const width = Math.floor(sizeX / spacing) + 2;
  const lattice = new Float64Array(width * (Math.floor(sizeZ / spacing) + 2));
  for (let index = 0; index < lattice.length; index++) lattice[index] = 2 * random.next() - 1;
  return (x, z) => {
    const across = Math.floor(x / spacing);
    const down = Math.floor(z / spacing);
    const at = down * width + across;
    const alongX = x / spacing - across;
    return blend(
      blend(lattice[at], lattice[at + 1], alongX),
      blend(lattice[at + width], lattice[at + width + 1], alongX),
      z / spacing - down,
    );
  };
}

function blend(from: number, to: number, fraction: number): number {
  return from + (to - from) * (fraction * fraction * (3 - 2 * fraction));
}

/** Fills one chunk's footprint. The stone that all its columns have goes in as one box, which is faster. */
function fillFootprint(
  blocks: VoxelCanvas,
  left: number,
  back: number,
  heightAt: (x: number, z: number) => number,
  sandLevel: number,
): void {
  const heights = Array.from(
    { length: CHUNK_SIZE * CHUNK_SIZE },
    (_, column) => heightAt(left + (column & 15), back + (column >> 4)),
  );
  const stoneLevel = Math.max(0, Math.min(...heights) - SOIL_DEPTH);
  blocks.fillBox([left, 0, back], [left + CHUNK_SIZE, stoneLevel, back + CHUNK_SIZE], Voxels.stone);
  heights.forEach((height, column) => {
    const x = left + (column & 15);
    const z = back + (column >> 4);
    const soil = Math.max(0, height - SOIL_DEPTH);
    const isLow = height < sandLevel;
    blocks.fillBox([x, stoneLevel, z], [x + 1, soil, z + 1], Voxels.stone);
    blocks.fillBox([x, soil, z], [x + 1, height, z + 1], isLow ? Voxels.sand : Voxels.dirt);
    if (!isLow) blocks.edit(x, height - 1, z, Voxels.grass);
  });
}
