import type { Vector } from "../math/isometry.ts";
import { type Blocks, CUBE, isTooWideFor } from "../query/block_ground.ts";
import type { Space } from "../space/space.ts";
import { type CharacterOptions, DEFAULT_STEP_HEIGHT } from "./character.ts";

/** The height of a slab, and of each step of stairs. */
const HALF_BLOCK = 0.5;
/** How far past its stride a character looks for shaped blocks. */
const MARGIN = 0.1;

/**
 * The highest step that a character takes from where it is. The default is too low for slabs and stairs,
 * and saves depend on it. So beside a shaped block it rises to half a block, unless the game chose a lower one.
 */
export function stepHeightAt(
  { blockGround, manualGrounds }: Space,
  { stepHeight, radius }: Required<CharacterOptions>,
  feet: Vector,
  stride: number,
): number {
  if (stepHeight < DEFAULT_STEP_HEIGHT || stepHeight >= HALF_BLOCK) return stepHeight;
  const reach = radius + stride + MARGIN;
  if (blockGround && hasShapeNear(blockGround.blocks, feet, reach)) return HALF_BLOCK;
  if (manualGrounds.size === 0) return stepHeight;
  for (const { blocks } of manualGrounds.values()) {
    if (hasShapeNear(blocks, feet, reach)) return HALF_BLOCK;
  }
  return stepHeight;
}

function hasShapeNear(blocks: Blocks, feet: Vector, reach: number): boolean {
  if (!blocks.hasShapes || isTooWideFor(blocks, reach)) return false;
  const { minX, minZ, maxX, maxZ } = blocks.bounds;
  const endX = Math.min(maxX, feet.x + reach);
  const endZ = Math.min(maxZ, feet.z + reach);
  for (let x = Math.max(minX, Math.floor(feet.x - reach)); x < endX; x++) {
    for (let z = Math.max(minZ, Math.floor(feet.z - reach)); z < endZ; z++) {
      for (let y = Math.floor(feet.y - HALF_BLOCK - MARGIN); y < feet.y + HALF_BLOCK; y++) {
        const solid = blocks.solidAt(x, y, z);
        if (solid !== undefined && solid !== CUBE) return true;
      }
    }
  }
  return false;
}
