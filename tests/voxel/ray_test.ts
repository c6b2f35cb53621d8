import { GameRandom } from "@basalt/core";
import { raycast, type Vec3 } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { check, edits, forEachVoxel, terrainSeed, worldOf } from "./worlds.ts";

const TINY = 1e-9;

/** Where a ray enters and leaves one voxel, by the slab method. */
function span(origin: Vec3, unit: readonly number[], voxel: Vec3): [enter: number, leave: number] {
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const near = voxel[axis] - origin[axis];
    if (unit[axis] === 0) {
      if (near > 0 || near <= -1) return [Infinity, 0];
      continue;
    }
    enter = Math.max(enter, Math.min(near / unit[axis], (near + 1) / unit[axis]));
    leave = Math.min(leave, Math.max(near / unit[axis], (near + 1) / unit[axis]));
  }
  return [enter, leave];
}

Deno.test("rays agree with trying every block", () =>
  check(
    25,
    fc.property(terrainSeed, edits(12), fc.nat(), (seed, made, raySeed) => {
      const blocks = worldOf(seed, made);
      const random = new GameRandom(raySeed);
      const solids: Vec3[] = [];
      forEachVoxel((x, y, z) => blocks.isSolid(x, y, z) && solids.push([x, y, z]));
      for (let ray = 0; ray < 60; ray++) {
        const [isWhole, isTidy] = [random.chance(0.5), random.chance(0.5)];
        const wide = random.chance(0.3) ? 30 : 0;
        const origin = [0, 1, 2].map(() =>
          isWhole ? random.int(-wide, 33 + wide) : random.range(-wide, 32 + wide)
        ) as Vec3;
        const direction = origin.map((at) =>
          isTidy ? [-2, -1, -0, 0, 0, 1, 2][random.int(0, 7)] : random.range(0, 32) - at
        ) as Vec3;
        const length = Math.hypot(...direction);
        const unit = direction.map((part) => part / length);
        if (length === 0) continue;
        const range = random.chance(0.5) ? Infinity : random.range(0, 30);
        const hit = raycast(blocks, origin, direction, range);
        const what = JSON.stringify({ origin, direction, range, hit });

        // A block that is only grazed may count or not, but one that is passed through must.
        let first = Infinity;
        for (const voxel of solids) {
          const [enter, leave] = span(origin, unit, voxel);
          if (leave - enter > TINY && enter <= range) first = Math.min(first, enter);
        }
        assert((hit?.distance ?? Infinity) <= first + TINY, what);
        if (!hit) continue;
        const { voxel, normal, distance, material } = hit;
        const [enter, leave] = span(origin, unit, voxel);
        assert(
          blocks.isSolid(...voxel) && leave > TINY && leave > enter - TINY && distance <= range,
          what,
        );
        assertAlmostEquals(distance, enter, TINY, what);
        assertEquals(material, blocks.get(...voxel));
        const axis = normal.findIndex((part) => part !== 0);
        assert(axis >= 0 || distance === 0, what);
        if (axis < 0) continue;
        assert(normal[axis] * unit[axis] < 0, what);
        assertAlmostEquals(
          origin[axis] + distance * unit[axis],
          voxel[axis] + Math.max(0, normal[axis]),
          TINY,
          what,
        );
      }
    }),
  ));
