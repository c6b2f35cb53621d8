import type { Entity } from "@basalt/core";
import { installMovement, Transform, Velocity, worldPoseOf } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { assertNear, DOWN, Scene } from "../fixtures_test.ts";
import { Character, Collider, RigidBody } from "../mod.ts";

const FEET = 0.02;
const JUMP_HEIGHT = 25 / 19.62;
const deckShape = () => Collider.box(12, 0.5, 12, { position: [0, -0.25, 0] });

function placeOf({ world }: Scene, entity: Entity): number[] {
  const { x, y, z } = worldPoseOf(world, entity);
  return [x, y, z];
}

type Deck = (
  scene: Scene,
  velocity: [number, number, number],
) => { platform: Entity; parent?: Entity };

const kinematic: Deck = (scene, [vx, vy, vz]) => ({
  platform: scene.spawn([0, 0, 0], Velocity({ vx, vy, vz }), RigidBody.kinematic(), deckShape()),
});
const dynamic: Deck = (scene, velocity) => ({
  platform: scene.spawn(
    [0, 0, 0],
    RigidBody.dynamic({ velocity, gravityScale: 0, mass: 1e7 }),
    deckShape(),
  ),
});
const asParent = (make: Deck): Deck => (scene, velocity) => {
  const { platform } = make(scene, velocity);
  return { platform, parent: platform };
};

const DECKS: Record<string, Deck> = {
  "a kinematic deck": kinematic,
  "a dynamic deck": dynamic,
  "a kinematic parent": asParent(kinematic),
  "a dynamic parent": asParent(dynamic),
  "a kinematic grandparent": (scene, velocity) => {
    const { platform } = kinematic(scene, velocity);
    return { platform, parent: scene.world.spawn([Transform], { parent: platform }) };
  },
  "a deck that shares its parent": (scene, [vx, vy, vz]) => {
    const parent = scene.spawn([0, 0, 0], Velocity({ vx, vy, vz }));
    return {
      platform: scene.world.spawn([Transform, RigidBody.kinematic(), deckShape()], { parent }),
      parent,
    };
  },
};

for (const [name, make] of Object.entries(DECKS)) {
  Deno.test(`it keeps its place on ${name}, and walks on it at its own speed`, () => {
    using scene = new Scene([installMovement()]);
    const { platform, parent } = make(scene, [2, 1, -3]);
    const { world, game } = scene;
    const hero = world.spawn([Transform({ y: FEET }), new Character()], { parent });
    const offset = () =>
      placeOf(scene, hero).map((part, axis) => part - placeOf(scene, platform)[axis]);
    game.step(60);
    assertNear(offset(), [0, FEET, 0], 0.01);
    world.get(hero, Character).walk(1, 0);
    game.step(60);
    assertNear(offset(), [1, FEET, 0], 0.01);
  });

  Deno.test(`it jumps to its full height on ${name} that rises`, () => {
    for (const speed of [0, 1, 4, 15]) {
      using scene = new Scene([installMovement()]);
      const { platform, parent } = make(scene, [0, speed, 0]);
      const { world, game } = scene;
      const hero = world.spawn([Transform({ y: FEET }), new Character()], { parent });
      game.step(20);
      assert(world.get(hero, Character).jump());
      const gaps = Array.from({ length: 70 }, () => {
        game.step();
        return placeOf(scene, hero)[1] - placeOf(scene, platform)[1];
      });
      assertNear([Math.min(...gaps), Math.max(...gaps)], [FEET, JUMP_HEIGHT + FEET], 0.015);
      assertEquals(world.get(hero, Character).ground, platform);
    }
  });
}

Deno.test("it keeps its place on a spinning body, as a child of it or not", () => {
  for (const kind of ["dynamic", "kinematic"]) {
    for (const isChild of [false, true]) {
      using scene = new Scene();
      const body = kind === "kinematic"
        ? RigidBody.kinematic()
        : RigidBody.dynamic({ mass: 1e5, gravityScale: 0, angularVelocity: [0, 2, 0] });
      const disc = scene.spawn([0, 0, 0], body, Collider.cylinder(8, 0.5));
      const { world } = scene;
      const hero = world.spawn(
        [Transform({ x: 3, y: 0.27 }), new Character()],
        isChild ? { parent: disc } : {},
      );
      for (let step = 0; step < 600; step++, scene.game.step()) {
        if (kind === "kinematic") world.get(disc, Transform).yaw += 2 / 60;
      }
      const { yaw } = world.get(disc, Transform);
      assertNear(placeOf(scene, hero), [3 * Math.cos(yaw), 0.27, -3 * Math.sin(yaw)], 0.05);
    }
  }
});

Deno.test("riders who stand close together do not hold each other back", () => {
  using scene = new Scene([installMovement()]);
  kinematic(scene, [30, 0, 0]);
  const riders = [0, 0.65, 1.3].map((x) => scene.spawn([x, FEET, 0], new Character()));
  scene.game.step(60);
  assertNear(riders.map((rider) => scene.positionOf(rider)[0]), [30, 30.65, 31.3], 0.01);
});

Deno.test("a thin wall shoves it at any speed and from any side", () => {
  for (const speed of [5, 14, 30, 90, 300]) {
    for (const yaw of [0, 1, 2.5, -2]) {
      using scene = new Scene([installMovement()]);
      scene.spawn([0, -0.5, 0], Collider.box(400, 1, 400));
      const x = Math.cos(yaw);
      const z = -Math.sin(yaw);
      const { world, game } = scene;
      const wall = world.spawn([
        Transform.from({ x: -3 * x, y: 1.5, z: -3 * z, yaw }),
        Velocity,
        RigidBody.kinematic(),
        Collider.box(0.02, 3, 6),
      ]);
      const hero = scene.spawn([0, 0, 0], new Character());
      game.step(2);
      Object.assign(world.get(wall, Velocity), { vx: speed * x, vz: speed * z });
      game.step(Math.ceil(900 / speed));
      world.remove(wall, Velocity);
      game.step(2);
      const [wallX, , wallZ] = scene.positionOf(wall);
      assertNear(scene.positionOf(hero), [wallX + 0.33 * x, FEET, wallZ + 0.33 * z], 0.08);
      assertFalse(world.get(hero, Character).isCrushed);
    }
  }
});

Deno.test("a fast swinging bar shoves it, and a fast wall crushes it against another", () => {
  using scene = new Scene([installMovement()]);
  scene.floor();
  const { world, game } = scene;
  const hero = scene.spawn([4, 0, -2], new Character());
  const bar = scene.spawn([0, 1, 0], RigidBody.kinematic(), Collider.box(16, 2, 0.05));
  for (let step = 0; step < 5; step++, game.step()) world.get(bar, Transform).yaw += 0.25;
  const [x, , z] = scene.positionOf(hero);
  assert(Math.atan2(-z, x) > 1.25, "it is ahead of the bar");

  const victim = scene.spawn([20, 0, 0], new Character());
  scene.spawn([21, 2, 0], Collider.box(0.2, 4, 4));
  scene.spawn([18, 1, 0], RigidBody.kinematic(), Collider.box(0.1, 2, 4), Velocity({ vx: 40 }));
  game.pumpUntil(() => world.get(victim, Character).isCrushed, { maxFrames: 6 });
  assertAlmostEquals(scene.positionOf(victim)[0], 20.58, 0.02);
});

Deno.test("its children's colliders turn with it, by every route", () => {
  using scene = new Scene();
  scene.floor();
  const { world, game } = scene;
  const hero = scene.spawn([0, 0, 0], new Character());
  const carry = (z: number) =>
    world.spawn([Transform({ y: 1, z }), Collider.box(1, 0.2, 0.2)], { parent: hero });
  const parts = [carry(-1)];
  const checkParts = () => {
    for (const part of parts) {
      // The end of the bar, which shows that it is turned as well as moved.
      const marker = world.spawn([Transform({ x: 0.45 })], { parent: part });
      const [x, , z] = placeOf(scene, marker);
      assertEquals(scene.physics.raycast([x, 3, z], DOWN)?.entity, part);
      world.despawn(marker);
    }
  };
  const acts = [
    () => world.get(hero, Transform).yaw = 1,
    () => {
      world.get(hero, Transform).yaw = 2.5;
      parts.push(carry(2));
    },
    () => scene.physics.teleport(hero, [5, FEET, 5], [0, 1, 0, 1]),
    () => Object.assign(world.get(hero, Transform), { x: -4, yaw: -1 }),
    () => {
      for (let step = 0; step < 2000; step++, game.step()) world.get(hero, Transform).yaw += 0.1;
    },
  ];
  for (const act of acts) {
    act();
    checkParts();
    game.load(game.save());
    game.step();
    checkParts();
  }
});

Deno.test("a wall shoves a whole row ahead of it, in whatever order they were spawned", () => {
  for (const speed of [1, 5, 100]) {
    for (const row of [[0.4, 1.1, 1.8], [1.8, 1.1, 0.4], [1.1, 1.8, 0.4]]) {
      using scene = new Scene([installMovement()]);
      scene.floor();
      const { world, game } = scene;
      const crowd = row.map((x) => scene.spawn([x, 0, 0], new Character()));
      const wall = scene.spawn([0, 1, 0], RigidBody.kinematic(), Collider.box(0.05, 2, 6));
      game.step();
      for (let step = 0; step < 300 / speed + 2; step++, game.step()) {
        world.get(wall, Transform).x = Math.min(5, (step + 1) * speed / 60);
        assertFalse(crowd.some((entity) => world.get(entity, Character).isCrushed));
      }
      const expected = row.map((x) => 5.345 + 0.62 * Math.round((x - 0.4) / 0.7));
      assertNear(crowd.map((entity) => scene.positionOf(entity)[0]), expected, 0.02);
    }
  }
});
