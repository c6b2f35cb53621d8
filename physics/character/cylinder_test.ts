import { GameRandom } from "@basalt/core";
import { assert } from "@std/assert";
import { add, unit, type Vector } from "../math/isometry.ts";
import { CUBE, type ShapeBox } from "../query/block_ground.ts";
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

const SHAPES: readonly (readonly ShapeBox[])[] = [
  CUBE,
  CUBE,
  [{ min: [0, 0, 0], max: [1, 0.5, 1] }, { min: [0, 0.5, 0], max: [1, 1, 0.5] }],
  [{ min: [0.25, 0.125, 0.5], max: [0.375, 0.75, 1] }],
];

checkCasts("blocks", (random, radius, height) => {
  const cells = new Map(Array.from({ length: 16 }, () => {
    const cell = [0, 0, 0].map(() => random.int(0, 6));
    return [`${cell}`, { cell, shape: random.pick(SHAPES) }];
  }));
  const boxes = [...cells.values()].flatMap(({ cell, shape }) =>
    shape.map((box) =>
      [box.min, box.max].map((corner) => corner.map((at, axis) => at + cell[axis]))
    )
  );
  const blocks = {
    bounds: { minX: 0, minY: 0, minZ: 0, maxX: 7, maxY: 7, maxZ: 7 },
    isEndless: false,
    hasShapes: true,
    solidAt: (...at: number[]) => cells.get(`${at}`)?.shape,
  };
  return {
    isInside: ({ x, y, z }) =>
      boxes.some(([min, max]) =>
        y < max[1] && y + height > min[1] &&
        Math.hypot(Math.max(0, min[0] - x, x - max[0]), Math.max(0, min[2] - z, z - max[2])) <
          radius
      ),
    test: (cast) => cast.againstBlocks(RECORD, blocks),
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
