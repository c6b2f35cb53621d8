import { assert, assertEquals } from "@std/assert";
import type { Blocks, ShapeBox } from "./block_ground.ts";
import { nearestFreeSpace, SEARCH_RANGE } from "./free_space.ts";

/** How many cells a search reads in a mass of one shape that has no room. */
function readsAmong(box: ShapeBox): number {
  const boxes = [box];
  let reads = 0;
  const blocks: Blocks = {
    bounds: { minX: -99, minY: -99, minZ: -99, maxX: 99, maxY: 99, maxZ: 99 },
    isEndless: false,
    hasShapes: true,
    solidAt() {
      reads++;
      return boxes;
    },
  };
  const footprint = { halfX: 0.4, halfZ: 0.4, height: 1.8, isRound: false };
  const search = { range: SEARCH_RANGE, gap: 0.02, upCost: 1, downCost: 1 };
  assertEquals(nearestFreeSpace(blocks, footprint, { x: 0.5, y: 0, z: 0.5 }, search), undefined);
  return reads;
}

Deno.test("the faces of shapes do not multiply the work of a search that finds no room", () => {
  const withoutFaces = readsAmong({ min: [0, 0, 0], max: [1, 1, 1] });
  const withFaces = readsAmong({ min: [0.125, 0.125, 0.125], max: [0.875, 0.875, 0.875] });
  assert(withFaces < 1.25 * withoutFaces, `${withFaces} reads against ${withoutFaces}`);
});
