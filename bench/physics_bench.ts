// Each run is one step of 5,000 boxes on a floor, beside bare Rapier stepping the same scene. Bare Rapier
// neither reads the poses out nor reports collisions, and Basalt does both.
import { Schedules, type Vec3 } from "@basalt/core";
import { Collider, installPhysics, loadRapier, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import * as RAPIER from "@dimforge/rapier3d-compat";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const COUNT = 5000;
const FLOOR = 400;
const SETTLING_STEPS = 200;

const rapier = await loadRapier(RAPIER);

interface Box {
  readonly at: Vec3;
  readonly canSleep: boolean;
}

/** Stacks of five, which stand still, so that every run does the same work. */
function stacks(count: number, canSleep: boolean, left = 0): Box[] {
  return Array.from({ length: count }, (_, index) => {
    const stack = Math.floor(index / 5);
    return { at: [left + 2 * (stack % 32), 0.5 + index % 5, 2 * Math.floor(stack / 32)], canSleep };
  });
}

function basalt(boxes: readonly Box[]): BenchCase {
  const game = warmGame([
    installPhysics({ rapier }),
    (game) =>
      game.addSystem(Schedules.startup, (world) => {
        world.spawn([Transform({ y: -0.5 }), Collider.box(FLOOR, 1, FLOOR)]);
        for (const { at: [x, y, z], canSleep } of boxes) {
          world.spawn([
            Transform({ x, y, z }),
            RigidBody.dynamic({ canSleep }),
            Collider.box(1, 1, 1),
          ]);
        }
      }),
  ]);
  const { world } = game;
  game.step(SETTLING_STEPS);
  return {
    run: () => game.step(),
    checksum: () =>
      countStanding(
        world.query(RigidBody).entities().map((box) => world.get(box, Transform).y),
        boxes,
      ),
  };
}

function bare(boxes: readonly Box[]): BenchCase {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(
    RAPIER.ColliderDesc.cuboid(FLOOR / 2, 0.5, FLOOR / 2).setTranslation(0, -0.5, 0),
  );
  const bodies = boxes.map(({ at, canSleep }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(...at).setCanSleep(canSleep),
    );
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
    return body;
  });
  for (let step = 0; step < SETTLING_STEPS; step++) world.step();
  return {
    run: () => world.step(),
    checksum: () => countStanding(bodies.map((body) => body.translation().y), boxes),
  };
}

/** A box that has been simulated sinks very slightly into the one below, and no further. */
function countStanding(heights: readonly number[], boxes: readonly Box[]): number {
  return sum(
    heights.map((height, index) =>
      Number(height < boxes[index].at[1] && height > boxes[index].at[1] - 0.05)
    ),
  );
}

const awake = stacks(COUNT, false);
const few = stacks(100, false, -100);
const withSleepers = [...few, ...stacks(COUNT, true)];

compare("physics step, 5k awake", () => COUNT, { basalt: basalt(awake), rapier: bare(awake) });

const alone = basalt(few);
compare("physics step, 100 awake, 5k asleep", () => withSleepers.length, {
  basalt: basalt(withSleepers),
  rapier: bare(withSleepers),
  "no sleepers": { run: alone.run, checksum: () => alone.checksum() + COUNT },
});
