import { Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { assertNear, Scene, weightless } from "../fixtures_test.ts";
import {
  Collider,
  installPhysics,
  Joint,
  loadRapier,
  Physics,
  RigidBody,
  spawnRagdoll,
} from "../mod.ts";

const features = [installPhysics({ rapier: await loadRapier() })];
const TRUNK = { name: "trunk", from: [0, 0, 0], to: [0, 1, 0], radius: 0.2 };
const ARM = { name: "arm", parent: "trunk", from: [0, 1, 0], to: [1, 1, 0], radius: 0.1 };
/** A quarter turn to the left. */
const pose = { x: 5, y: 0, z: 0, qx: 0, qy: Math.SQRT1_2, qz: 0, qw: Math.SQRT1_2 };

Deno.test("bones lie along the posed figure, share its mass, and hold together as it topples", () => {
  using game = Game.boot({ features });
  const { world } = game;
  const physics = world.resource(Physics);
  const [trunk, arm] = spawnRagdoll(world, [TRUNK, ARM], {
    pose,
    scale: 2,
    mass: 50,
    blow: [4, 0, 0],
  });
  const hit = physics.raycast([5, 9, -1.5], [0, -1, 0])!;
  assertEquals(hit.entity, arm);
  assertAlmostEquals(hit.point[1], 2.2, 1e-3);
  assertEquals([trunk, arm].map((bone) => Math.round(physics.massOf(bone))), [40, 10]);
  assertEquals([trunk, arm].map((bone) => physics.velocityOf(bone)[0]), [2, 4]);

  world.spawn([Transform({ y: -0.5 }), Collider.box(40, 1, 40)]);
  game.step(240);
  const low = world.copy(trunk, Transform);
  const high = world.copy(arm, Transform);
  assert(high.y < 0.6);
  assertAlmostEquals(Math.hypot(high.x - low.x, high.y - low.y, high.z - low.z), 2, 0.02);
  world.despawn(trunk);
  assertEquals(physics.counts(), { bodies: 1, colliders: 1, joints: 0 });
});

Deno.test("a blow is shared from the feet up, wherever the figure's origin is", () => {
  using game = Game.boot({ features });
  const { world } = game;
  const physics = world.resource(Physics);
  const speeds = (...bones) =>
    spawnRagdoll(world, bones, { pose, blow: [4, 0, 0] })
      .map((bone) => physics.velocityOf(bone)[0]);
  const leg = { ...ARM, from: [0, 0, 0], to: [0, -1, 0] };
  assertEquals(speeds(TRUNK, leg), [3, 1]);
  assertEquals(speeds({ ...TRUNK, to: [0, -1, 0] }), [2]);
  assertEquals(speeds({ ...TRUNK, to: [1, 0, 0] }), [4]);
});

Deno.test("a mistaken pose, partsFor or first bone is told what is wanted", () => {
  using game = Game.boot({ features });
  for (
    const [bone, options, message] of [
      [TRUNK, { pose: { x: 1, y: 2, z: 3 } }, "qw }, such as worldPoseOf gives"],
      [TRUNK, { pose, partsFor: [] }, "partsFor must be a function"],
      [
        TRUNK,
        { pose, rotations: { tail: [0, 0, 0, 1] } },
        "each name in rotations must be a bone's",
      ],
      [TRUNK, { pose, rotations: { trunk: [0, NaN, 0, 1] } }, 'the rotation of "trunk" must be'],
      [TRUNK, { pose, rotations: new Map() }, "rotations must be an object"],
      [{ ...TRUNK, ball: {} }, { pose }, "no joint to limit"],
      [{ ...TRUNK, hinge: {} }, { pose }, "no parent to hinge on"],
    ]
  ) assertThrows(() => spawnRagdoll(game.world, [bone], options), Error, message);
});

Deno.test("a ragdoll that is refused leaves nothing", () => {
  using game = Game.boot({ features });
  for (
    const [arm, message] of [
      [{ parent: "neck" }, "parent must be an earlier bone's name"],
      [{ name: "trunk" }, "another has that name"],
      [{ to: [0, 1, 0] }, "its length"],
      [{ hinge: { limits: [1, 0] } }, "limit"],
      [{ ball: { swing: 4 } }, "swing must be"],
      [{ ball: { limits: [0, 1] } }, "The options are axis, swing, twist"],
      [{ ball: {}, hinge: {} }, "a hinge or a ball, not both"],
      [{ hinge: true }, 'bone "arm": hinge must be an object, such as'],
      [{ hinge: { limit: [0, 1] } }, "The options are axis, limits"],
    ]
  ) {
    assertThrows(
      () => spawnRagdoll(game.world, [TRUNK, { ...ARM, ...arm }], { pose }),
      Error,
      message,
    );
    assertEquals(game.world.query().count(), 0);
  }
});

const aboutZ = (angle: number) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
const HAND = { name: "hand", parent: "arm", from: [1, 1, 0], to: [2, 1, 0], radius: 0.1 };
const upright = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 };

Deno.test("a ragdoll starts in the given pose, with each bone carried by its parent", () => {
  using scene = weightless();
  const rotations = { trunk: aboutZ(-Math.PI / 2), arm: aboutZ(Math.PI) };
  const [, arm, hand] = spawnRagdoll(scene.world, [TRUNK, ARM, HAND], {
    pose,
    scale: 2,
    rotations,
  });
  scene.game.step(30);
  assertNear(scene.positionOf(arm), [5, 0, -2]);
  assertNear(scene.positionOf(hand), [5, 2, -2]);
  assertNear(scene.physics.raycast([5, 9, -2], [0, -1, 0])?.point, [5, 4, -2]);
});

for (
  const limits of [{ hinge: { axis: [0, 0, 1], limits: [-0.4, 1.2] } }, { ball: { swing: 0.4 } }]
) {
  Deno.test(`a ${Object.keys(limits)}'s limits count from rest, whatever the pose`, () => {
    for (const start of [0, 0.3, 1.5]) {
      using scene = new Scene();
      const [trunk, arm] = spawnRagdoll(scene.world, [TRUNK, { ...ARM, ...limits }], {
        pose: upright,
        rotations: { arm: aboutZ(start) },
      });
      scene.world.add(trunk, Joint.fixed(scene.spawn([0, 0, 0], RigidBody.fixed())));
      scene.game.step(240);
      assertAlmostEquals(scene.world.get(arm, Transform).roll, -0.4, 0.02);
    }
  });
}

Deno.test("a ragdoll with limits falls, stays whole and goes to sleep", () => {
  using scene = new Scene();
  scene.floor();
  const ball = { swing: 1, twist: [-0.3, 0.3] };
  const bones = spawnRagdoll(scene.world, [TRUNK, { ...ARM, ball }, { ...HAND, ball }], {
    pose: { ...upright, y: 1 },
    blow: [2, 0, 6],
  });
  assertEquals(scene.physics.counts().joints, 2);
  scene.game.step(600);
  const [arm, hand] = [bones[1], bones[2]].map((bone) => scene.positionOf(bone));
  assertAlmostEquals(Math.hypot(...arm.map((part, axis) => part - hand[axis])), 1, 0.02);
  assert(bones.every((bone) => scene.physics.isSleeping(bone)));
});
