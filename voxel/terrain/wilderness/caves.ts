/**
 * A **tunnel** runs where two noises are both near 0, and a **cavern** is where a third is high. The
 * noises are sampled at the corners of **cells** of 4 x 4 x 4 voxels, and interpolated within them.
 *
 * @module
 */
import { CHUNK_SIZE, columnOf } from "../../chunk/chunk.ts";
import { Voxels } from "../../material/materials.ts";
import type { ColumnCanvas } from "../column_generator.ts";
import { lerp } from "../seeded_noise.ts";
import type { Ground } from "./ground.ts";
import type { Landscape } from "./landscape.ts";

const CELL = 4;
const CORNERS_ACROSS = CHUNK_SIZE / CELL + 1;
const LAYER = CORNERS_ACROSS * CORNERS_ACROSS;
/** The offsets of a cell's eight corners from its first. */
const CORNERS = [0, 1, CORNERS_ACROSS, CORNERS_ACROSS + 1].flatMap((at) => [at, at + LAYER]);
const TUNNEL_RADIUS = 0.085;
const CAVERN_LEVEL = 0.42;
/** The world's floor is never cut. */
const FLOOR = 2;

interface Samples {
  readonly first: Float64Array;
  readonly second: Float64Array;
  readonly cavern: Float64Array;
}

export function carveCaves(column: ColumnCanvas, landscape: Landscape, ground: Ground): void {
  const layerCount = Math.ceil(Math.max(0, ...ground.caveLimits) / CELL);
  const samples = sampleNoises(column, landscape, layerCount + 1);
  for (let y = 0; y < layerCount; y++) {
    for (let z = 0; z < CORNERS_ACROSS - 1; z++) {
      for (let x = 0; x < CORNERS_ACROSS - 1; x++) {
        const cell = y * LAYER + z * CORNERS_ACROSS + x;
        if (!mayHaveCave(samples, cell)) continue;
        carveCell(column, ground, samples, cell, x * CELL, y * CELL, z * CELL);
      }
    }
  }
}

function sampleNoises(column: ColumnCanvas, landscape: Landscape, layerCount: number): Samples {
  const firstNoise = landscape.noise("tunnels");
  const secondNoise = landscape.noise("crossing tunnels");
  const cavernNoise = landscape.noise("caverns");
  const first = new Float64Array(layerCount * LAYER);
  const second = new Float64Array(first.length);
  const cavern = new Float64Array(first.length);
  for (let at = 0; at < first.length; at++) {
    const x = column.minX + at % CORNERS_ACROSS * CELL;
    const y = Math.floor(at / LAYER) * CELL;
    const z = column.minZ + Math.floor(at % LAYER / CORNERS_ACROSS) * CELL;
    first[at] = firstNoise.noise3d(x / 62, y / 34, z / 62);
    second[at] = secondNoise.noise3d(x / 53 + 0.5, y / 41 + 0.5, z / 53 + 0.5);
    // Caverns close towards the sea level, and towards the floor.
    const closing = Math.max(0, y / landscape.seaLevel - 0.6, (8 - y) / 24);
    cavern[at] = closing > 1 ? -1 : cavernNoise.noise3d(x / 45, y / 19, z / 45) - closing;
  }
  return { first, second, cavern };
}

function mayHaveCave({ first, second, cavern }: Samples, cell: number): boolean {
  return reaches(cavern, cell, CAVERN_LEVEL, Infinity) ||
    (reaches(first, cell, -TUNNEL_RADIUS, TUNNEL_RADIUS) &&
      reaches(second, cell, -TUNNEL_RADIUS, TUNNEL_RADIUS));
}

/** Whether a value between `low` and `high` can occur in a cell. */
function reaches(values: Float64Array, cell: number, low: number, high: number): boolean {
  let isAboveLow = false;
  let isBelowHigh = false;
  for (let corner = 0; corner < CORNERS.length; corner++) {
    const value = values[cell + CORNERS[corner]];
    isAboveLow ||= value > low;
    isBelowHigh ||= value < high;
  }
  return isAboveLow && isBelowHigh;
}

function carveCell(
  column: ColumnCanvas,
  { caveLimits }: Ground,
  { first, second, cavern }: Samples,
  cell: number,
  left: number,
  bottom: number,
  back: number,
): void {
  for (let z = 0; z < CELL; z++) {
    for (let x = 0; x < CELL; x++) {
      const top = Math.min(bottom + CELL, caveLimits[columnOf(left + x, back + z)]);
      if (top <= bottom) continue;
      const firstBelow = inLayer(first, cell, x, z);
      const firstAbove = inLayer(first, cell + LAYER, x, z);
      const secondBelow = inLayer(second, cell, x, z);
      const secondAbove = inLayer(second, cell + LAYER, x, z);
      const cavernBelow = inLayer(cavern, cell, x, z);
      const cavernAbove = inLayer(cavern, cell + LAYER, x, z);
      for (let y = Math.max(bottom, FLOOR); y < top; y++) {
        const up = (y - bottom) / CELL;
        const one = lerp(firstBelow, firstAbove, up);
        const other = lerp(secondBelow, secondAbove, up);
        const isOpen = one * one + other * other < TUNNEL_RADIUS * TUNNEL_RADIUS ||
          lerp(cavernBelow, cavernAbove, up) > CAVERN_LEVEL;
        if (!isOpen) continue;
        column.fill(column.minX + left + x, column.minZ + back + z, y, y + 1, Voxels.empty);
      }
    }
  }
}

/** Interpolates between the four corners of a cell's floor. */
function inLayer(values: Float64Array, cell: number, x: number, z: number): number {
  const north = lerp(values[cell], values[cell + 1], x / CELL);
  const south = lerp(values[cell + CORNERS_ACROSS], values[cell + CORNERS_ACROSS + 1], x / CELL);
  return lerp(north, south, z / CELL);
}
