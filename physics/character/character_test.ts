import type { Vec3 } from "@basalt/core";
import { CullState, installMovement, Transform, Velocity } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { assertNear, Scene, testRefusals } from "../fixtures_test.ts";
import {
  Character,
  type CharacterOptions,
  Collider,
  RigidBody,
  SensorEntered,
  SensorExited,
} from "../mod.ts";

class Stage extends Scene {
  readonly ground = this.floor();
  readonly hero;

  constructor(at: Vec3 = [0, 0, 0], options?: CharacterOptions) {
    super([installMovement()]);
    this.hero = this.spawn(at, new Character(options));
  }

  get character(): Character {
    return this.world.get(this.hero, Character);
  }

  /** Gives its position after each step. */
  walk(x: number, z: number, steps: number): Vec3[] {
    this.character.walk(x, z);
    return Array.from({ length: steps }, () => {
      this.game.step();
      return this.positionOf(this.hero);
    });
  }

  /** A box that starts at x = 1. */
  block(height: number, ...parts: object[]) {
    return this.spawn([6, height / 2, 0], Collider.box(10, height, 40), ...parts);
  }

  /** A slope that rises along x from x = 1. */
  slope(angle: number) {
    return this.world.spawn([
      Transform.from({ x: 1, roll: angle }),
      Collider.box(40, 1, 40, { position: [0, -0.5, 0] }),
    ]);
  }
}

const FEET = 0.02;

Deno.test("it walks at its speed in every step, on the ground throughout", () => {
  using stage = new Stage();
  stage.walk(3, -4, 300).forEach((at, step) =>
    assertNear(at, [(step + 1) / 20, FEET, -(step + 1) / 15])
  );
  assertEquals([stage.character.ground, stage.character.verticalSpeed, stage.character.bumps], [
    stage.ground,
    0,
    [],
  ]);
});

Deno.test("it slides along a wall without trembling, and stops in a corner", () => {
  using stage = new Stage();
  const wall = stage.block(3);
  stage.spawn([0, 1, 7], Collider.box(20, 2, 2));
  stage.walk(3, 2, 120).slice(20).forEach((at, step) =>
    assertNear(at, [0.68, FEET, (step + 21) / 30], 2e-3)
  );
  assertEquals(stage.character.bumps, [wall]);
  for (const at of stage.walk(3, 2, 120).slice(80)) assertNear(at, [0.68, FEET, 5.68], 2e-3);
});

Deno.test("it climbs a step at any pace and comes down it, but not a higher one", () => {
  for (const speed of [0.3, 3, 12]) {
    using stage = new Stage();
    stage.block(0.34);
    const steps = Math.ceil(120 / speed);
    assertNear(stage.walk(speed, 0, steps).at(-1), [2, 0.34 + FEET, 0], 0.05);
    stage.character.walk(-speed, 0);
    for (let step = 0; step < steps; step++) {
      assert(stage.walk(-speed, 0, 1) && stage.character.isGrounded);
    }
    assertAlmostEquals(stage.positionOf(stage.hero)[1], FEET, 1e-3);
  }
  using stage = new Stage();
  stage.block(0.38);
  assertNear(stage.walk(3, 0, 60).at(-1), [0.68, FEET, 0]);
});

Deno.test("it does not step up under a low ceiling", () => {
  using stage = new Stage();
  stage.block(0.3);
  stage.spawn([0, 2.5, 0], Collider.box(20, 1, 20));
  assertNear(stage.walk(3, 0, 60).at(-1), [0.68, FEET, 0]);
});

Deno.test("it walks up and down a slope and stands on it, but not on a steep one", () => {
  using stage = new Stage();
  stage.slope(0.6);
  const [x, y] = stage.walk(3, 0, 120).at(-1)!;
  assertNear([x, y], [6, 5.3 * Math.tan(0.6)], 0.05);
  assertNear(stage.walk(0, 0, 60).at(-1), [x, y, 0], 0.01);
  for (let step = 0; step < 120; step++) assert(stage.walk(-3, 0, 1) && stage.character.isGrounded);

  using steep = new Stage();
  steep.slope(1.1);
  assert(steep.walk(3, 0, 200).every(([, y]) => y < 0.05));
  steep.physics.teleport(steep.hero, [3, 5, 0]);
  assertAlmostEquals(steep.walk(0, 0, 200).at(-1)![1], FEET, 0.01);
});

Deno.test("it jumps only from the ground, to the height that its speed gives, and a ceiling stops it", () => {
  using stage = new Stage();
  stage.game.step();
  assertEquals([stage.character.jump(5), stage.character.jump(5)], [true, false]);
  const heights = stage.walk(0, 0, 58).map(([, y]) => y);
  assertAlmostEquals(Math.max(...heights), 25 / 19.62 + FEET, 2e-3);
  assertFalse(stage.character.isGrounded);
  stage.game.step(5);
  stage.spawn([0, 2.5, 0], Collider.box(20, 1, 20));
  assert(stage.character.jump());
  assertAlmostEquals(Math.max(...stage.walk(0, 0, 20).map(([, y]) => y)), 0.18, 2e-3);
  assert(stage.character.isGrounded);
});

Deno.test("it falls off a ledge, and lands from any height", () => {
  using stage = new Stage([2, 500, 0]);
  stage.block(500);
  assertAlmostEquals(stage.walk(-3, 0, 700).at(-1)![1], FEET, 1e-3);
});

Deno.test("it rides a platform that moves any way, or turns", () => {
  for (const velocity of [[2, 0, 1], [0, 3, 0], [1, -3, 0]]) {
    using stage = new Stage([0, 10.5, 0]);
    const [vx, vy, vz] = velocity;
    const platform = stage.spawn(
      [0, 10, 0],
      RigidBody.kinematic(),
      Collider.box(4, 1, 4),
      Velocity({ vx, vy, vz }),
    );
    assertNear(stage.walk(0.5, 0, 120).at(-1), [2 * vx + 1, 10.5 + FEET + 2 * vy, 2 * vz], 0.01);
    assertEquals(stage.character.ground, platform);
  }
  using stage = new Stage([2, 1, 0]);
  const table = stage.spawn([0, 0.5, 0], RigidBody.kinematic(), Collider.cylinder(4, 1));
  for (let step = 0; step < 100; step++, stage.game.step()) {
    stage.world.get(table, Transform).yaw += Math.PI / 200;
  }
  assertNear(stage.positionOf(stage.hero), [0, 1 + FEET, -2], 0.02);
});

Deno.test("a moving wall pushes it, and it pushes a light crate but not a heavy one", () => {
  using stage = new Stage();
  stage.block(3, RigidBody.kinematic(), Velocity({ vx: -2 }));
  assertNear(stage.walk(0, 0, 120).at(-1), [-3.3, FEET, 0], 0.06);
  const reachWith = (mass: number) => {
    using stage = new Stage();
    stage.spawn([2, 0.5, 0], RigidBody.dynamic({ mass }), Collider.box(1, 1, 1));
    return stage.walk(2, 0, 180).at(-1)![0];
  };
  assert(reachWith(10) > 4 && reachWith(1e5) < 1.3);
});

Deno.test("it passes through sensors, which see it, and through layers that it does not meet", () => {
  using stage = new Stage([0, 0, 0], { collidesWith: 1 });
  const sensor = stage.spawn([2, 1, 0], Collider.ball(0.5, { sensor: true }));
  const { game } = stage;
  stage.spawn([4, 1, 0], Collider.box(1, 2, 9, { layers: 2 }));
  const events = [game.collect(SensorEntered), game.collect(SensorExited)];
  assertNear(stage.walk(3, 0, 120).at(-1), [6, FEET, 0]);
  assertEquals(events.flat().map((event) => ({ ...event })), [{ sensor, other: stage.hero }, {
    sensor,
    other: stage.hero,
  }]);
});

Deno.test("two characters stop each other, a ray finds one, and writing its Transform moves it", () => {
  using stage = new Stage();
  const other = stage.spawn([2, 0, 0], new Character());
  assertNear(stage.walk(3, 0, 60).at(-1), [1.38, FEET, 0], 0.01);
  Object.assign(stage.world.get(stage.hero, Transform), { x: 5, pitch: 1 });
  assertEquals(stage.physics.raycast([5, 9, 0], [0, -1, 0])?.entity, stage.hero);
  assertNear(
    [...stage.walk(0, 0, 5).at(-1)!, ...stage.positionOf(other)],
    [5, FEET, 0, 2, FEET, 0],
    0.01,
  );
});

Deno.test("an inactive one stands still", () => {
  using stage = new Stage([0, 5, 0]);
  stage.world.add(stage.hero, CullState({ isActive: false }));
  assertEquals(stage.walk(3, 0, 5).at(-1), [0, 5, 0]);
});

testRefusals({
  "walking at NaN": [() => new Character().walk(NaN, 0), "Cannot walk: x must be"],
  "a jump downwards": [() => new Character().jump(-1), "Cannot jump: speed must be"],
  "a slope in degrees": [
    () => new Character({ maxSlope: 45 }),
    "maxSlope must be a number from 0 to 1.5",
  ],
});

Deno.test("it climbs a kerb at a shallow angle, and at a crawl", () => {
  for (const [x, z] of [[0.5, 3], [0.35, 4], [0.2, 0]]) {
    using stage = new Stage();
    stage.block(0.2);
    assertAlmostEquals(stage.walk(x, z, 280).at(-1)![1], 0.2 + FEET, 0.01);
  }
});

Deno.test("wedged between two steep slopes it stands, and can jump", () => {
  using stage = new Stage([0, 9, 0]);
  for (const roll of [1.05, -1.05]) {
    stage.world.spawn([Transform.from({ y: 4, roll }), Collider.box(6, 0.2, 20)]);
  }
  assert(stage.walk(0, 0, 200).at(-1)![1] > 4);
  for (let step = 0; step < 60; step++) {
    stage.game.step();
    assert(stage.character.isGrounded);
  }
  assert(stage.character.jump());
});

Deno.test("it is crushed, and not pressed through a floor or a wall", () => {
  using stage = new Stage();
  stage.spawn([1, 2, 0], Collider.box(0.3, 4, 9));
  const ram = stage.spawn(
    [-2, 1, 0],
    RigidBody.kinematic(),
    Collider.box(1, 2, 9),
    Velocity({ vx: 2 }),
  );
  stage.walk(0, 0, 50);
  assertFalse(stage.character.isCrushed);
  assertNear(stage.walk(0, 0, 20).at(-1)!, [0.54, FEET, 0], 0.03);
  assert(stage.character.isCrushed);

  stage.world.despawn(ram);
  stage.spawn([0, 4, 0], RigidBody.kinematic(), Collider.box(9, 4, 9), Velocity({ vy: -2 }));
  stage.walk(0, 0, 1);
  assertFalse(stage.character.isCrushed);
  assertNear(stage.walk(0, 0, 55).at(-1)!, [0.54, FEET, 0], 0.03);
  assert(stage.character.isCrushed);
});

Deno.test("what it carries does not push it", () => {
  using stage = new Stage();
  const sword = [Transform({ x: 0.3, y: 1 }), RigidBody.kinematic(), Collider.box(0.2, 0.2, 1)];
  stage.world.spawn(sword, { parent: stage.hero });
  assertNear(stage.walk(0, 0, 60).at(-1)!, [0, FEET, 0]);
});

Deno.test("it neither shifts two tonnes, nor pushes a crate up a wall", () => {
  using stage = new Stage();
  const rock = stage.spawn([1, 0.5, 0], RigidBody.dynamic({ mass: 2000 }), Collider.box(1, 1, 1));
  const crate = stage.spawn([-2, 0.5, 0], RigidBody.dynamic({ mass: 20 }), Collider.box(1, 1, 1));
  stage.spawn([-4, 2, 0], Collider.box(0.2, 4, 9));
  stage.walk(3, 0, 120);
  stage.walk(-4, 0, 600);
  assertNear(
    [...stage.positionOf(rock), ...stage.positionOf(crate)],
    [1, 0.5, 0, -3.4, 0.5, 0],
    0.05,
  );
});

Deno.test("two in one place part, and one stays", () => {
  using stage = new Stage();
  const other = stage.spawn([0.1, 0, 0], new Character());
  assertNear(stage.walk(0, 0, 9).at(-1)!, [0, FEET, 0], 0.01);
  assertNear(stage.positionOf(other), [0.62, FEET, 0], 0.03);
});

Deno.test("one Character serves one entity, and a dynamic body takes no Velocity", () => {
  using stage = new Stage();
  assertThrows(() => stage.spawn([3, 0, 0], stage.character), Error, "Make a new one for each");
  assertThrows(
    () => stage.spawn([3, 0, 0], RigidBody.dynamic(), Velocity),
    Error,
    "Leave out Velocity",
  );
});
