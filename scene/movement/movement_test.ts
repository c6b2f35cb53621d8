import { assertEquals } from "@std/assert";
import { type Feature, Game, Schedules } from "@basalt/core";
import { CullState } from "../drawing/cull_state.ts";
import { Transform } from "../transform/transform.ts";
import { installTransforms } from "../world_transform/install_transforms.ts";
import { WorldTransform } from "../world_transform/world_transform.ts";
import { installMovement, Velocity } from "./movement.ts";

const boot = (...features: Feature[]) => Game.boot({ features, fixedDelta: 0.25 });

Deno.test("a velocity is per second, and ignores the entity's own rotation and scale", () => {
  const game = boot(installMovement());
  const { world } = game;
  const ship = world.spawn([
    Transform.from({ x: 1, yaw: 1, scale: 3 }),
    Velocity({ vx: 1, vy: -2, vz: 3 }),
  ]);
  const rock = world.spawn([Transform({ x: 1 })]);
  game.step(8);
  const { x, y, z } = world.get(ship, Transform);
  assertEquals([x, y, z, world.get(rock, Transform).x], [3, -4, 6, 1]);
});

Deno.test("movement comes after fixedUpdate and before postPhysics", () => {
  const seen: number[] = [];
  const game = boot(
    installMovement(),
    (game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => world.single(Velocity).vx = 4)
        .addSystem(Schedules.postPhysics, (world) => seen.push(world.single(Transform).x)),
  );
  game.world.spawn([Transform, Velocity]);
  game.step(2);
  assertEquals(seen, [1, 2]);
});

Deno.test("simulation entities move by steps, transient ones by frames, and none in a pause", () => {
  const game = boot(installMovement());
  const { world } = game;
  const movers = [false, true].map((transient) =>
    world.spawn([Transform, Velocity({ vx: 8 })], { transient })
  );
  const xs = () => movers.map((entity) => world.get(entity, Transform).x);
  game.frame(0.125);
  assertEquals(xs(), [0, 1]);
  game.frame(0.125);
  assertEquals(xs(), [2, 2]);
  game.pause();
  game.frame(1);
  assertEquals(xs(), [2, 2]);
});

Deno.test("world transforms show the same frame's movement, in either order of features", () => {
  const features = [installMovement(), installTransforms()];
  for (const game of [boot(...features), boot(...features.toReversed())]) {
    const { world } = game;
    const parts = [Transform, WorldTransform, Velocity({ vx: 4 })];
    const ship = world.spawn(parts);
    const spark = world.spawn(parts, { parent: ship, transient: true });
    game.step();
    assertEquals([ship, spark].map((it) => world.get(it, WorldTransform).worldX), [1, 2]);
  }
});

Deno.test("listing the features twice moves things once, after a restart too", () => {
  const game = boot(installMovement(), installTransforms(), installMovement(), installTransforms());
  for (let life = 0; life < 2; life++) {
    game.world.spawn([Transform, WorldTransform, Velocity({ vx: 4 })]);
    game.step();
    assertEquals(game.world.single(WorldTransform).worldX, 1);
    game.restart();
  }
});

Deno.test("an inactive entity stands still, and resumes with the velocity it had", () => {
  const game = boot(installMovement());
  const { world } = game;
  const movers = [[], [CullState], [CullState({ isActive: false })]].map((state) =>
    world.spawn([Transform, Velocity({ vx: 4 }), state])
  );
  const xs = () => movers.map((entity) => world.get(entity, Transform).x);
  game.step(2);
  assertEquals(xs(), [2, 2, 0]);
  world.get(movers[2], CullState).isActive = true;
  game.step();
  assertEquals(xs(), [3, 3, 1]);
});
