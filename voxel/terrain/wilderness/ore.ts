import { CHUNK_SIZE } from "../../chunk/chunk.ts";
import { Voxels } from "../../material/materials.ts";
import type { ColumnCanvas } from "../column_generator.ts";
import type { Ground } from "./ground.ts";
import type { Landscape } from "./landscape.ts";

/** Each cube of this size holds at most one vein, so no vein crosses into another column. */
const CELL = 8;
const VEIN_WIDTH = 3;
const VEIN_HEIGHT = 2;
/** The share of a vein's box that is ore. */
const VEIN_DENSITY = 0.55;

/** Replaces some stone with veins of ore. The rarer kinds lie deeper. */
export function placeOre(column: ColumnCanvas, landscape: Landscape, ground: Ground): void {
  const veins = landscape.noise("veins");
  const shapes = landscape.noise("vein shapes");
  const top = Math.max(...ground.heights);
  for (let y = 0; y < top; y += CELL) {
    for (let z = column.minZ; z < column.minZ + CHUNK_SIZE; z += CELL) {
      for (let x = column.minX; x < column.minX + CHUNK_SIZE; x += CELL) {
        const ore = oreOf(veins.hash(x, y, z), y / landscape.seaLevel);
        if (!ore) continue;
        const left = x + Math.floor(veins.hash(x + 1, y, z) * (CELL - VEIN_WIDTH + 1));
        const bottom = y + 1 + Math.floor(veins.hash(x, y + 1, z) * (CELL - VEIN_HEIGHT));
        const back = z + Math.floor(veins.hash(x, y, z + 1) * (CELL - VEIN_WIDTH + 1));
        for (let voxelY = bottom; voxelY < bottom + VEIN_HEIGHT; voxelY++) {
          for (let voxelZ = back; voxelZ < back + VEIN_WIDTH; voxelZ++) {
            for (let voxelX = left; voxelX < left + VEIN_WIDTH; voxelX++) {
              if (shapes.hash(voxelX, voxelY, voxelZ) >= VEIN_DENSITY) continue;
              if (column.get(voxelX, voxelY, voxelZ) !== Voxels.stone) continue;
              column.set(voxelX, voxelY, voxelZ, ore);
            }
          }
        }
      }
    }
  }
}

/** `level` is 0 at the bottom of the world and 1 at sea level. */
function oreOf(roll: number, level: number): string | undefined {
  if (roll < 0.06 && level < 0.35) return "gold_ore";
  if (roll < 0.2 && level < 0.85) return "iron_ore";
  return roll > 0.75 ? "coal_ore" : undefined;
}
