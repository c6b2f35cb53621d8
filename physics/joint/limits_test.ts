import type { Entity, Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { Scene, testRefusals, weightless } from "../fixtures_test.ts";
import { type BallOptions, Collider, type HingeOptions, Joint, RigidBody } from "../mod.ts";

const Y: Vec3 = [0, 1, 0];

function cubeOn(scene: Scene, join: (post: Entity) => Joint): Entity {
  const post = scene.spawn([0, 0, 0], RigidBody.fixed());
  return scene.spawn([0, 0, 0], RigidBody.dynamic(), Collider.box(1, 1, 1), join(post));
}

const hinged = (scene: Scene, options: HingeOptions): Entity =>
  cubeOn(scene, (post) => Joint.hinge(post, { axis: Y, ...options }));

/** How far a body turns about y, counting whole turns. The game is loaded afresh now and then. */
function turnOver(scene: Scene, body: Entity, steps: number): number {
  const angleNow = () => {
    const { qy, qw } = scene.world.get(body, Transform);
    return 2 * Math.atan2(qy, qw);
  };
  let total = 0;
  for (let step = 0; step < steps; step++) {
    if (step % 25 === 0) scene.game.load(scene.game.save());
    const before = angleNow();
    scene.game.step();
    const change = angleNow() - before;
    total += change - 2 * Math.PI * Math.round(change / (2 * Math.PI));
  }
  return total;
}

for (const limits of [[-Math.PI, Math.PI], [-3.1, 3.14], [-2.9, 3], [-2.7, 2.7]] as const) {
  Deno.test(`hinge limits of ${limits} hold at any speed, both ways`, () => {
    for (const velocity of [3, 17, 45]) {
      using scene = weightless();
      const door = hinged(scene, { limits, motor: { velocity, maxTorque: 50 } });
      assertAlmostEquals(turnOver(scene, door, 90), limits[1], 0.02);
      scene.physics.setMotor(door, { velocity: -velocity, maxTorque: 50 });
      assertAlmostEquals(turnOver(scene, door, 150), limits[0] - limits[1], 0.03);
    }
  });

  Deno.test(`a motor goes the long way to an angle, within limits of ${limits}`, () => {
    using scene = weightless();
    const door = hinged(scene, { limits, motor: { angle: -2.6 } });
    assertAlmostEquals(turnOver(scene, door, 90), -2.6, 0.02);
    scene.physics.setMotor(door, { angle: 2.6 });
    assertAlmostEquals(turnOver(scene, door, 150), 5.2, 0.02);
    assert(scene.physics.isSleeping(door));
  });
}

Deno.test("a slow motor keeps turning, also one that was set later, and across loads", () => {
  using scene = weightless();
  const table = hinged(scene, { motor: { velocity: 0.01 } });
  assertAlmostEquals(turnOver(scene, table, 180), 0.03, 0.002);
  scene.physics.setMotor(table, {});
  turnOver(scene, table, 60);
  assert(scene.physics.isSleeping(table));
  scene.physics.setMotor(table, { velocity: -0.02 });
  assertAlmostEquals(turnOver(scene, table, 180), -0.06, 0.002);
});

Deno.test("a weak motor gets a wheel going, and a soft spring arrives", () => {
  using scene = weightless();
  const wheel = hinged(scene, { motor: { velocity: 5, maxTorque: 1e-3 } });
  // Its moment of inertia is 1/6.
  assertAlmostEquals(turnOver(scene, wheel, 300), 6e-3 * 25 / 2, 0.005);
  scene.world.despawn(wheel);
  const door = hinged(scene, { motor: { angle: 0.1, stiffness: 20 } });
  assertAlmostEquals(turnOver(scene, door, 480), 0.1, 0.006);
  assert(scene.physics.isSleeping(door));
});

Deno.test("a motor that has run into its limit sleeps", () => {
  using scene = weightless();
  const door = hinged(scene, { limits: [-1, 0.1], motor: { velocity: 0.05, maxTorque: 5 } });
  assertAlmostEquals(turnOver(scene, door, 240), 0.1, 0.005);
  assert(scene.physics.isSleeping(door));
});

Deno.test("angles count from restRotation", () => {
  using scene = weightless();
  const restRotation = [0, Math.sin(0.25), 0, Math.cos(0.25)] as const;
  const door = hinged(scene, {
    restRotation,
    limits: [-1, 0.3],
    motor: { velocity: 2, maxTorque: 5 },
  });
  assertAlmostEquals(turnOver(scene, door, 60), 0.8, 0.02);
});

/** Of a body that was joined unturned, with the axis along y. */
function swingAndTwistOf(scene: Scene, body: Entity): [swing: number, twist: number] {
  const { qx, qy, qz, qw } = scene.world.get(body, Transform);
  return [2 * Math.asin(Math.hypot(qx, qz)), 2 * Math.atan(qy / qw)];
}

const BALLS: BallOptions[] = [
  { swing: 0.3 },
  { swing: 1, twist: [-0.2, 0.6] },
  { swing: 1.6, twist: [-2.5, 2.5] },
  { swing: 2.2 },
];

for (const options of BALLS) {
  const { swing, twist } = options;
  Deno.test(`a ball joint swings ${swing} in every direction, and twists within ${twist}`, () => {
    for (let heading = 0; heading < 6; heading += 0.75) {
      using scene = weightless();
      const post = scene.spawn([0, 0, 0], RigidBody.fixed());
      const joint = Joint.ball(post, { axis: Y, ...options });
      const cube = scene.spawn(
        [0, 0, 0],
        RigidBody.dynamic({ angularDamping: 4 }),
        Collider.box(1, 1, 1),
        joint,
      );
      const push = (steps: number, torque: Vec3) => {
        for (let step = 0; step < steps; step++) {
          scene.physics.applyTorque(cube, torque);
          scene.game.step();
        }
      };
      const way = heading < 3 ? 1 : -1;
      push(120, [0, 2 * way, 0]);
      if (twist) assertAlmostEquals(swingAndTwistOf(scene, cube)[1], twist[way > 0 ? 1 : 0], 0.02);
      scene.physics.setAngularVelocity(cube, [0, 0, 0]);
      scene.game.load(scene.game.save());
      push(90, [2 * Math.cos(heading), 0, 2 * Math.sin(heading)]);
      assertAlmostEquals(swingAndTwistOf(scene, cube)[0], swing!, 0.03, `towards ${heading}`);
    }
  });

  Deno.test(`a limb that is knocked about stays within a swing of ${swing}, and comes to rest`, () => {
    using scene = new Scene();
    const { random } = scene.world;
    const post = scene.spawn([0, 0, 0], RigidBody.fixed());
    const limb = scene.spawn(
      [0, 0, 0],
      RigidBody.dynamic({ mass: 1, angularDamping: 4 }),
      Collider.capsule(0.1, 0.5, { position: [0, 0.25, 0] }),
      Joint.ball(post, { axis: Y, ...options }),
    );
    let worst = [0, 0];
    for (let step = 0; step < 900; step++) {
      if (step % 20 === 0) {
        scene.physics.setAngularVelocity(limb, [0, 1, 2].map(() => random.range(-10, 10)) as Vec3);
      }
      scene.game.step();
      const [swung, twisted] = swingAndTwistOf(scene, limb);
      const [least, most] = twist ?? [-Infinity, Infinity];
      worst = [
        Math.max(worst[0], swung - swing!),
        Math.max(worst[1], twisted - most, least - twisted),
      ];
    }
    assert(worst[0] < 0.15 && worst[1] < 0.15, `it went ${worst} too far`);
    scene.game.step(900);
    assert(scene.physics.isSleeping(limb));
  });
}

Deno.test("a joint stores the newer options only when it uses them", () => {
  const { options } = Joint.ball(1 as Entity);
  assertFalse(["swing", "twist", "restRotation"].some((name) => name in options));
  assertEquals(Joint.ball(1 as Entity, { twist: [0, 1] }).options.swing, 1.6);
});

testRefusals({
  "too wide a swing": [
    (_, ball) => Joint.ball(ball, { swing: 3 }),
    "swing must be a number from 0 to 2.5",
  ],
  "too wide a swing for a twist": [
    (_, ball) => Joint.ball(ball, { swing: 2, twist: [0, 1] }),
    "from 0 to 1.6",
  ],
  "too wide a twist": [
    (_, ball) => Joint.ball(ball, { twist: [-3, 0] }),
    "twist[0] must be a number from -2.5",
  ],
  "a rest rotation of zeros": [
    (_, ball) => Joint.ball(ball, { restRotation: [0, 0, 0, 0] }),
    "restRotation must be a quaternion",
  ],
});
