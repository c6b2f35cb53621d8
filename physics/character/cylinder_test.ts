import { GameRandom } from "@basalt/core";
import { assert } from "@std/assert";
import { add, unit, type Vector } from "../math/isometry.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import { CylinderCast } from "./cylinder.ts";

const RECORD = {} as ColliderInfo;
const RANGE = 4;
const STEP = 0.002;

/** Holds a cast to a march in small steps. */
function checkCasts(
  name: string,
  makeScene: (random: GameRandom, radius: number, height: number) => {
    isInside(feet: Vector): boolean;
    test(cast: CylinderCast): void;
  },
) {
  Deno.test(`a cylinder's cast at ${name} ends where a march does`, () => {
    const random = new GameRandom(5);
    let hits = 0;
    for (let trial = 0; trial < 1500; trial++) {
      const radius = 0.05 + random.next();
      const height = 0.05 + 2 * random.next();
      const { isInside, test } = makeScene(random, radius, height);
      const from = { x: 6 * random.next(), y: 6 * random.next() - 1, z: 6 * random.next() };
      const part = () => random.next() < 0.3 ? 0 : random.next() - 0.5;
      const direction = unit({ x: part(), y: part(), z: part() });
      if (isInside(from) || Number.isNaN(direction.x)) continue;

      const cast = new CylinderCast({ radius, height }, from, direction, RANGE);
      test(cast);
      const { hit } = cast;
      for (let way = 0; way < (hit?.distance ?? RANGE) - 1e-6; way += STEP) {
        assert(!isInside(add(from, direction, way)), `trial ${trial} went through something`);
      }
      if (!hit) continue;
      hits++;
      const end = add(from, direction, hit.distance);
      assert(isInside(add(end, hit.normal, -1e-6)), `trial ${trial} stopped at nothing`);
      assert(!isInside(add(end, hit.normal, 1e-6)), `trial ${trial} has a wrong normal`);
    }
    assert(hits > 100, `only ${hits} hit`);
  });
}

checkCasts("blocks", (random, radius, height) => {
  const cells = Array.from({ length: 12 }, () => [0, 0, 0].map(() => random.int(0, 6)));
  const isSolid = (...at: number[]) => cells.some((cell) => `${cell}` === `${at}`);
  return {
    isInside: ({ x, y, z }) =>
      cells.some(([cellX, cellY, cellZ]) =>
        y < cellY + 1 && y + height > cellY &&
        Math.hypot(Math.max(0, cellX - x, x - cellX - 1), Math.max(0, cellZ - z, z - cellZ - 1)) <
          radius
      ),
    test: (cast) => cast.againstBlocks(RECORD, { sizeX: 6, sizeY: 6, sizeZ: 6, isSolid }),
  };
});

checkCasts("another cylinder", (random, radius, height) => {
  const other = { radius: 0.5 + random.next(), height: 3 * random.next() + 0.05 };
  return {
    isInside: ({ x, y, z }) =>
      y < 1 + other.height && y + height > 1 && Math.hypot(x - 3, z - 3) < radius + other.radius,
    test: (cast) => cast.againstCylinder(RECORD, { x: 3, y: 1, z: 3 }, other),
  };
});
