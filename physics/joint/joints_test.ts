import type { Entity, Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { assertNear, Scene, testRefusals, weightless, wrong } from "../fixtures_test.ts";
import { Collider, Joint, type JointOptions, RigidBody } from "../mod.ts";

/** A rod from the origin to x = 2, and a turned post at the origin to join it to. */
function rodOn(scene: Scene, join: (post: Entity, options: JointOptions) => Joint): Entity {
  const post = scene.world.spawn([Transform.from({ yaw: 1, pitch: 0.5 }), Collider.ball(0.3)]);
  return scene.spawn(
    [1, 0, 0],
    RigidBody.dynamic({ angularDamping: 3 }),
    Collider.box(2, 0.1, 0.1),
    join(post, { anchor: [-1, 0, 0] }),
  );
}

const Z: Vec3 = [0, 0, 1];

Deno.test("a fixed joint holds the pose, a ball joint hangs, and a hinge stops at its limit", () => {
  const restOf = (join: Parameters<typeof rodOn>[1]) => {
    using scene = new Scene();
    const rod = rodOn(scene, join);
    scene.game.step(600);
    return scene.positionOf(rod);
  };
  assertNear(restOf(Joint.fixed), [1, 0, 0], 0.02);
  assertNear(restOf(Joint.ball), [0, -1, 0], 0.03);
  assertNear(
    restOf((post, options) => Joint.hinge(post, { ...options, axis: Z, limits: [-0.5, 0.1] })),
    [Math.cos(0.5), -Math.sin(0.5), 0],
    0.02,
  );
});

Deno.test("a motor keeps a speed, springs to an angle, is limited by its torque, and lets go", () => {
  using scene = weightless();
  const rod = rodOn(
    scene,
    (post, options) =>
      Joint.hinge(post, { ...options, axis: Z, motor: { velocity: 2, damping: 1e4 } }),
  );
  const spinAfter = (steps: number) => {
    scene.game.step(steps);
    scene.game.load(scene.game.save());
    return scene.physics.angularVelocityOf(rod)[2];
  };
  assertAlmostEquals(spinAfter(30), 2, 0.1);
  scene.physics.setMotor(rod, { angle: -1 });
  spinAfter(200);
  assertAlmostEquals(scene.world.get(rod, Transform).roll, -1, 0.02);
  scene.physics.setMotor(rod, { velocity: 2, damping: 1e4, maxTorque: 1e-3 });
  assertAlmostEquals(spinAfter(10), 0, 0.02);
  scene.physics.setMotor(rod, undefined);
  scene.physics.applyImpulse(rod, [0, 0.02, 0]);
  assert(spinAfter(10) > 0.2);
});

Deno.test("a joint goes with either body, and comes back with it", () => {
  using scene = new Scene();
  const { world, physics } = scene;
  const hook = scene.spawn([0, 5, 0]);
  const lamp = scene.ball([0, 3, 0], Joint.ball(hook, { anchor: [0, 2, 0] }));
  const counts = [physics.counts().joints];
  const count = () => counts.push(physics.counts().joints);
  world.add(hook, RigidBody.fixed());
  count();
  const brace = world.spawn([Joint.fixed(hook, { body: lamp })]);
  count();
  world.add(lamp, RigidBody.dynamic());
  count();
  world.despawn(brace);
  count();
  world.despawn(hook);
  count();
  scene.game.step(30);
  assertEquals(counts, [0, 1, 2, 2, 1, 0]);
  assert(scene.positionOf(lamp)[1] < 2);
});

Deno.test("a ragdoll that one system spawns falls, stays whole and comes to rest", () => {
  using scene = new Scene();
  const links: [Entity, Entity, number][] = [];
  scene.floor();
  scene.game.runSystem(() => {
    const limb = (at: Vec3, joint?: Joint) =>
      scene.spawn(
        at,
        RigidBody.dynamic({ mass: 5, angularDamping: 1 }),
        Collider.capsule(0.08, 0.44),
        joint ?? [],
      );
    const torso = limb([0, 2, 0]);
    const top: JointOptions = { anchor: [0, 0.25, 0] };
    links.push([torso, limb([0, 2.5, 0.05], Joint.ball(torso, { anchor: [0, -0.25, 0] })), 0.51]);
    for (const [x, y] of [[-0.25, 1.95], [0.25, 1.95], [-0.1, 1.5], [0.1, 1.5]]) {
      const upper = limb([x, y, 0], Joint.ball(torso, top));
      links.push([torso, upper, 0.6], [
        upper,
        limb([x, y - 0.5, 0], Joint.hinge(upper, { ...top, limits: [0, 2.4] })),
        0.51,
      ]);
    }
  });
  scene.game.step(900);
  assertEquals(scene.physics.counts().joints, 9);
  for (const [one, other, reach] of links) {
    const [a, b] = [one, other].map((limb) => scene.positionOf(limb));
    assert(
      Math.hypot(...a.map((part, axis) => part - b[axis])) < reach && b[1] > 0.05 && b[1] < 0.5,
    );
    assert(Math.hypot(...scene.physics.velocityOf(other)) < 0.05);
  }
});

testRefusals({
  "a joint to a despawned body": [(scene, ball) => {
    scene.world.despawn(ball);
    scene.ball([5, 5, 5], Joint.ball(ball));
  }, "entity 2v1 was despawned"],
  "a joint to itself": [
    ({ world }, ball) => world.add(ball, Joint.ball(ball)),
    "it would join a body to itself",
  ],
  "limits the wrong way round": [
    (_, ball) => Joint.hinge(ball, { limits: [1, -1] }),
    "limits[1] must be a number from 1",
  ],
  "limits on a ball joint": [
    (_, ball) => Joint.ball(ball, wrong({ limits: [0, 1] })),
    'there is no option "limits"',
  ],
  "a NaN anchor": [(_, ball) => Joint.fixed(ball, { anchor: [NaN, 0, 0] }), "anchor[0] must be"],
  "a NaN motor": [(_, ball) => Joint.hinge(ball, { motor: { velocity: NaN } }), "velocity must be"],
  "a motor on a ball joint": [
    (scene, ball) => scene.physics.setMotor(scene.ball([3, 2, 0], Joint.ball(ball)), {}),
    "its joint is no hinge",
  ],
});
