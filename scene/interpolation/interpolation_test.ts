import { actions, Game, GameRandom, rowOf, Schedules } from "@basalt/core";
import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  Camera,
  currentView,
  drawnPoseOf,
  drawnView,
  installInterpolation,
  installMovement,
  installTransforms,
  Interpolation,
  markTeleported,
  Transform,
  Velocity,
  View,
  WorldTransform,
  writeDrawnMatrices,
} from "../mod.ts";

/** Steps of a second, with a system that runs what is queued. */
function boot() {
  const queued: (() => void)[] = [];
  const game = Game.boot({
    fixedDelta: 1,
    features: [
      installInterpolation(),
      installMovement(),
      installTransforms(),
      (game) =>
        game.addSystem(Schedules.fixedUpdate, () => queued.splice(0).forEach((job) => job())),
    ],
  });
  const { world } = game;
  const ship = world.spawn([Transform, Velocity({ vx: 4 })]);
  return {
    game,
    world,
    ship,
    inNextStep: (job: () => void) => queued.push(job),
    drawnX: (entity = ship) => drawnPoseOf(world, entity).x,
  };
}

Deno.test("a mover is drawn evenly at a frame rate that does not divide the steps", () => {
  const { game, drawnX } = boot();
  game.frame(1);
  for (let frame = 1; frame <= 20; frame++) {
    game.frame(0.37);
    assertAlmostEquals(drawnX(), 4 * 0.37 * frame, 1e-9);
  }
});

Deno.test("rotations go the short way, scales blend, and a mirror flips at once", () => {
  const { game, world, ship, inNextStep } = boot();
  const at = world.get(ship, Transform);
  at.yaw = 3;
  inNextStep(() => Object.assign(at, { yaw: -3, scaleX: 3, scaleY: -1 }));
  game.frame(1.5);
  const { qy, scaleX, scaleY } = drawnPoseOf(world, ship);
  assertAlmostEquals(Math.abs(qy), 1);
  assertEquals([scaleX, scaleY], [2, -1]);
});

Deno.test("a spawn into the row of a despawned entity does not smear", () => {
  const { game, world, ship, inNextStep, drawnX } = boot();
  let next = ship;
  game.frame(1);
  world.despawn(ship);
  inNextStep(() => next = world.spawn([Transform({ x: 100 })]));
  game.frame(1.5);
  assertEquals([rowOf(next), drawnX(next)], [rowOf(ship), 100]);
  assertEquals(drawnX(world.spawnMany(5000, () => [Transform({ x: 7 })]).at(-1)), 7);
});

Deno.test("a teleport and a new parent do not smear, and the next step is smooth again", () => {
  const { game, world, ship, inNextStep, drawnX } = boot();
  inNextStep(() => {
    world.get(ship, Transform).x = 100;
    markTeleported(world, ship);
  });
  game.frame(1.5);
  assertEquals(drawnX(), 104);
  game.frame(1);
  assertEquals(drawnX(), 106);
  inNextStep(() => {
    world.setParent(ship, world.spawn([Transform({ x: 108 })]));
    world.get(ship, Transform).x = 0;
  });
  game.frame(1);
  assertEquals(drawnX(), 112);
});

Deno.test("a write between steps shows at once", () => {
  const { game, world, ship, drawnX } = boot();
  game.frame(1.5);
  world.get(ship, Transform).x += 50;
  assertEquals(drawnX(), 52);
});

Deno.test("a restore, a pause and switching it off show the present pose", () => {
  const { game, world, drawnX } = boot();
  game.frame(1.5);
  const snapshot = game.snapshot();
  game.frame(9);
  game.restore(snapshot);
  assertEquals(drawnX(), 4);
  game.frame(1);
  assertEquals(drawnX(), 6);
  game.pause();
  assertEquals(drawnX(), 8);
  game.resume();
  world.resource(Interpolation).enabled = false;
  assertEquals(drawnX(), 8);
});

Deno.test("a transient child rides its parent's drawn pose, with no lag of its own", () => {
  const { game, world, ship, drawnX } = boot();
  const flag = world.spawn([Transform, Velocity({ vx: 10 })], { parent: ship, transient: true });
  game.frame(1.5);
  assertEquals(drawnX(flag), 2 + 15);
});

Deno.test("the matrices of roots and children are those of their drawn poses", () => {
  const { game, world, inNextStep } = boot();
  const random = new GameRandom(3);
  const any = () => random.range(-2, 2);
  const pose = () =>
    Transform.from({
      x: any(),
      y: any(),
      z: any(),
      yaw: any(),
      pitch: any(),
      scaleX: any(),
      scaleY: any(),
      scaleZ: any(),
    });
  const all = [world.spawn([pose()])];
  for (let index = 1; index < 200; index++) {
    all.push(world.spawn([pose()], index % 3 ? {} : { parent: random.pick(all) }));
  }
  inNextStep(() =>
    all.forEach((entity) =>
      Object.assign(world.get(entity, Transform), { x: any(), yaw: any(), scaleY: any() })
    )
  );
  game.frame(1.3);
  const out = new Float64Array(16 * all.length);
  const mirrored = writeDrawnMatrices(world, all.map(rowOf), out);
  const poses = all.map((entity) => drawnPoseOf(world, entity));
  assertEquals(
    mirrored,
    poses.filter(({ scaleX, scaleY, scaleZ }) => scaleX * scaleY * scaleZ < 0).length,
  );
  poses.forEach((drawn, index) => {
    const expected = world.get(world.spawn([Transform(drawn), WorldTransform]), WorldTransform)
      .worldMatrix();
    for (let part = 0; part < 16; part++) {
      assertAlmostEquals(out[16 * index + part], expected[part], 1e-9);
    }
  });
  assertThrows(
    () => writeDrawnMatrices(world, all.map(rowOf), new Float32Array(16)),
    RangeError,
    "at least 3200",
  );
});

Deno.test("the view rides the drawn camera, but turns with the latest look", () => {
  const Action = actions("Action", ["lookX", "lookY"]);
  const { game, world, ship, inNextStep } = boot();
  world.add(ship, Camera);
  world.insert(
    new View({ look: { actions: Action, yaw: "lookX", pitch: "lookY", maxPitch: 0.5 } }),
  );
  inNextStep(() => world.get(ship, Transform).yaw = 1);
  game.frame(1.5);
  const digest = game.digest();
  world.axes(Action).addDelta("lookX", 0.25);
  world.axes(Action).addDelta("lookY", 2);
  const { origin, direction: [x, y, z] } = currentView(world)!.screenToRay(0.5, 0.5);
  assertEquals(origin, [2, 0, 0]);
  assertAlmostEquals(Math.atan2(-x, -z), 1.25);
  assertAlmostEquals(y, Math.sin(0.5));
  assertAlmostEquals(drawnView(world, ship).screenToRay(0.5, 0.5).direction[0], -Math.sin(0.5));
  assertEquals(game.digest(), digest);
  assertThrows(
    () => new View({ look: { actions: Action, yaw: "turn" } }),
    RangeError,
    'in Action, but is "turn"',
  );
});

Deno.test("reading a drawn pose during a step leaves a teleport without a trail", () => {
  const { game, world, ship, inNextStep, drawnX } = boot();
  inNextStep(() => {
    world.get(ship, Transform).x = 100;
    markTeleported(world, ship);
    assertEquals(drawnX(), 100);
  });
  game.frame(1.25);
  assertEquals(drawnX(), 104);
});
