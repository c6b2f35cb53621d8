import { Game } from "@basalt/core";
import {
  CullState,
  installMovement,
  Transform,
  Velocity,
  worldPoseOf,
  WorldTransform,
} from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import {
  assertNear,
  DOWN,
  rapier,
  Scene,
  testRefusals,
  weightless,
  wrong,
} from "../fixtures_test.ts";
import { Character, Collider, installPhysics, Physics, RigidBody } from "../mod.ts";

const CUBE = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((
  corner,
) => [(corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5]);
const SHAPES: Record<string, [Collider, restsAt: number]> = {
  box: [Collider.box(1, 0.5, 1), 0.25],
  ball: [Collider.ball(0.3), 0.3],
  capsule: [Collider.capsule(0.5, 3, { rotation: [0, 0, 1, 1] }), 0.5],
  cylinder: [Collider.cylinder(1, 0.4), 0.2],
  hull: [Collider.hull(CUBE), 0.5],
  compound: [
    Collider.compound([Collider.box(2, 0.2, 2, { position: [0, -1, 0] }), Collider.ball(0.2)]),
    1.1,
  ],
};

for (const [name, [collider, restsAt]] of Object.entries(SHAPES)) {
  Deno.test(`a ${name} falls, and sleeps on a mesh at its size times its scale`, () => {
    using scene = new Scene();
    scene.spawn(
      [0, 0, 0],
      Collider.mesh([-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], [0, 1, 2, 0, 2, 3]),
    );
    const body = scene.world.spawn([
      Transform.from({ y: 3, scale: 2 }),
      RigidBody.dynamic(),
      collider,
    ]);
    scene.game.step(300);
    assertNear(scene.positionOf(body), [0, 2 * restsAt, 0], 0.03);
    assert(scene.physics.isSleeping(body));
  });
}

Deno.test("it runs on game time, whatever the fixed delta", () => {
  using game = Game.boot({ features: [installPhysics({ rapier })], fixedDelta: 1 / 20 });
  const stone = game.world.spawn([Transform, RigidBody.dynamic()]);
  game.world.clock.timeScale = 0.5;
  game.step(40);
  game.pause();
  game.step(40);
  assertNear(game.world.resource(Physics).velocityOf(stone), [0, -9.81, 0]);
});

Deno.test("mass, impulses, velocities and a force that lasts one step", () => {
  using scene = weightless();
  const { physics, game } = scene;
  const crate = scene.spawn([0, 0, 0], RigidBody.dynamic({ mass: 4 }), Collider.box(1, 2, 3));
  const dense = scene.spawn([9, 0, 0], RigidBody.dynamic(), Collider.box(1, 2, 3, { density: 10 }));
  assertNear([physics.massOf(crate), physics.massOf(dense)], [4, 60]);
  physics.applyImpulse(crate, [8, 0, 0]);
  physics.applyForce(crate, [0, 240, 0]);
  game.step(5);
  assertNear(physics.velocityOf(crate), [2, 1, 0]);

  physics.applyImpulse(dense, [0, 0, 1], [9, 1, 0]);
  assert(physics.angularVelocityOf(dense)[0] > 0);
  physics.setAngularVelocity(dense, [0, 0, 0]);
  physics.setVelocity(dense, [0, 0, 3]);
  physics.applyTorqueImpulse(dense, [0, 50, 0]);
  physics.applyTorque(dense, [0, 3000, 0]);
  game.step(5);
  assertNear([...physics.angularVelocityOf(dense), ...physics.velocityOf(dense)], [
    0,
    2,
    0,
    0,
    0,
    3,
  ]);
});

Deno.test("friction stops a slide, restitution bounces, and layers pass through", () => {
  using scene = new Scene();
  const sliding = RigidBody.dynamic({ velocity: [3, 0, 0] });
  scene.spawn([0, -0.5, 0], Collider.box(100, 1, 100, { friction: 0, layers: 2 }));
  const [icy, rough] = [0, 1].map((friction) =>
    scene.spawn([0, 0.5, 3 * friction], sliding, Collider.box(1, 1, 1, { friction }))
  );
  const bouncy = scene.ball([0, 2.5, 9], Collider.ball(0.5, { restitution: 1 }));
  const ghost = scene.ball([0, 1, -9], Collider.ball(0.5, { collidesWith: 1 }));
  scene.game.step(77);
  assertNear([icy, rough].map((box) => scene.physics.velocityOf(box)[0]), [3, 0], 0.01);
  assert(scene.positionOf(bouncy)[1] > 2.2 && scene.positionOf(ghost)[1] < -5);
});

Deno.test("continuous collision stops a bullet at a thin moving plate", () => {
  const endOf = (ccd: boolean) => {
    using scene = weightless();
    scene.spawn([12, 0, 0], RigidBody.dynamic({ mass: 1e4 }), Collider.box(0.02, 4, 4));
    const bullet = scene.spawn(
      [0, 0, 0],
      RigidBody.dynamic({ velocity: [300, 0, 0], ccd }),
      Collider.ball(0.05),
    );
    scene.game.step(10);
    return scene.positionOf(bullet)[0];
  };
  assert(endOf(true) < 12.1 && endOf(false) > 40);
});

Deno.test("a kinematic body follows its Transform, and carries and pushes others", () => {
  using scene = new Scene([installMovement()]);
  const lift = scene.spawn(
    [0, 0, 0],
    RigidBody.kinematic(),
    Collider.box(4, 1, 4),
    Velocity({ vy: 1 }),
  );
  const ball = scene.ball([0, 1, 0]);
  scene.game.step(120);
  assertNear(
    [...scene.positionOf(ball), ...scene.physics.velocityOf(lift)],
    [0, 3, 0, 0, 1, 0],
    0.02,
  );
});

Deno.test("children follow in the same step, and a body under a moving parent keeps to its own way", () => {
  using scene = weightless(installMovement());
  const { world } = scene;
  const ship = scene.ball([0, 0, 0], RigidBody.dynamic({ velocity: [6, 0, 0] }));
  const flag = world.spawn([Transform({ y: 1 }), WorldTransform], { parent: ship });
  const cart = world.spawn([Transform.from({ z: 9, yaw: 1, scale: 2 }), Velocity({ vx: 1 })]);
  const loose = world.spawn([Transform({ y: 3 }), RigidBody.dynamic(), Collider.ball(0.1)], {
    parent: cart,
  });
  scene.game.step(300);
  assertEquals(world.get(flag, WorldTransform).worldX, scene.positionOf(ship)[0]);
  const { x, y, z } = worldPoseOf(world, loose);
  assertNear([x, y, z], [0, 6, 9]);
  world.setParent(loose, undefined);
  assertNear(scene.positionOf(loose), [0, 6, 9]);
});

Deno.test("a child's collider is part of its ancestor's body, whichever comes first", () => {
  using scene = weightless();
  const { world, physics } = scene;
  const hammer = scene.spawn([0, 0, 0]);
  const head = world.spawn([Transform({ x: 2 }), Collider.box(1, 1, 1)], { parent: hammer });
  assertEquals([physics.bodyOf(head), physics.isDynamic(head)], [head, false]);
  world.add(hammer, RigidBody.dynamic({ mass: 5, velocity: [0, 0, 60] }));
  scene.game.step();
  assertEquals([
    physics.raycast([2, 9, 1], DOWN)?.entity,
    physics.bodyOf(head),
    physics.massOf(head),
  ], [head, hammer, 5]);
  assertEquals(physics.raycast([2, 9, 1], DOWN, 20, { exclude: hammer }), undefined);
  world.remove(hammer, RigidBody);
  scene.game.step(5);
  assertEquals([physics.raycast([2, 9, 1], DOWN)?.entity, physics.counts()], [head, {
    bodies: 1,
    colliders: 1,
    joints: 0,
  }]);
});

Deno.test("replacing a collider keeps the body's motion, and removing the floor wakes a sleeper", () => {
  using scene = new Scene();
  const floor = scene.floor();
  const ball = scene.ball([0, 0.5, 0]);
  scene.game.step(200);
  assert(scene.physics.isSleeping(ball));
  scene.world.despawn(floor);
  scene.game.step(30);
  scene.world.add(ball, Collider.box(1, 1, 1));
  assertAlmostEquals(scene.physics.velocityOf(ball)[1], -4.9, 0.2);
});

Deno.test("teleporting moves any body and its Transform, and hits nothing on the way", () => {
  using scene = weightless();
  const bystander = scene.ball([5, 0, 0]);
  for (const body of [RigidBody.dynamic(), RigidBody.kinematic(), RigidBody.fixed()]) {
    const mover = scene.ball([0, 0, 0], body);
    scene.game.step();
    scene.physics.teleport(mover, [10, 0, 0], [0, 1, 0, 1]);
    for (let round = 0; round < 2; round++) {
      assertNear([...scene.positionOf(mover), scene.world.get(mover, Transform).yaw], [
        10,
        0,
        0,
        Math.PI / 2,
      ]);
      assertEquals([0, 10].map((x) => scene.physics.raycast([x, 9, 0], DOWN)?.entity), [
        undefined,
        mover,
      ]);
      scene.game.step();
    }
    scene.world.despawn(mover);
  }
  assertEquals(scene.positionOf(bystander), [5, 0, 0]);
});

Deno.test("an inactive body stands still, stays solid, and resumes with its velocity", () => {
  using scene = weightless();
  const { world, game } = scene;
  const ball = scene.ball(
    [0, 0, 0],
    RigidBody.dynamic({ mass: 2, velocity: [6, 0, 0] }),
    CullState,
  );
  game.step(10);
  world.get(ball, CullState).isActive = false;
  game.step(30);
  scene.physics.applyImpulse(ball, [12, 0, 0]);
  game.step(30);
  game.load(game.save());
  assertNear([...scene.positionOf(ball), ...scene.physics.velocityOf(ball)], [1, 0, 0, 12, 0, 0]);
  assertEquals(scene.physics.raycast([1, 9, 0], DOWN)?.entity, ball);
  world.get(ball, CullState).isActive = true;
  game.step(10);
  assertNear(scene.positionOf(ball), [3, 0, 0]);
});

Deno.test("a stale handle never answers for the body that took its slots", () => {
  using scene = weightless();
  const old = scene.ball([0, 0, 0]);
  scene.world.despawn(old);
  scene.ball([0, 0, 0]);
  assertFalse(scene.physics.isDynamic(old));
});

const spawnWith = (...parts: object[]) => (scene: Scene) => scene.world.spawn(parts);
testRefusals({
  "a despawned body": [({ world, physics }, ball) => {
    world.despawn(ball);
    physics.applyImpulse(ball, [1, 0, 0]);
  }, "Cannot apply an impulse to entity 2v1: it was despawned"],
  "a body that was removed": [({ world, physics }, ball) => {
    for (const type of [RigidBody, Collider]) world.remove(ball, type);
    physics.velocityOf(ball);
  }, "it has no body"],
  "a body whose spawn has not applied": [({ game, physics }) => {
    game.runSystem((world) =>
      physics.setVelocity(world.spawn([Transform, RigidBody.dynamic()]), [1, 0, 0])
    );
  }, "is there once that system has returned"],
  "pushing a fixed body": [
    (scene) => scene.physics.applyForce(scene.floor(), [1, 0, 0]),
    "it is fixed, not dynamic",
  ],
  "a NaN impulse": [
    ({ physics }, ball) => physics.applyImpulse(ball, [0, NaN, 0]),
    "the vector[1] must be a number",
  ],
  "a force that overflows a float": [
    ({ physics }, ball) => physics.applyForce(ball, [1e39, 0, 0]),
    "the vector[0] must be",
  ],
  "an impulse too great for its mass": [(scene) => {
    scene.physics.applyImpulse(scene.ball([5, 5, 5], RigidBody.dynamic({ mass: 1e-6 })), [
      1e9,
      0,
      0,
    ]);
  }, "its size over the body's mass"],
  "a NaN point": [
    ({ physics }, ball) => physics.applyImpulse(ball, [1, 0, 0], [NaN, 0, 0]),
    "the point[0]",
  ],
  "NaN gravity": [({ physics }) => physics.gravity = [0, NaN, 0], "gravity[1] must be"],
  "a NaN teleport": [({ physics }, ball) => physics.teleport(ball, [0, 0, NaN]), "the position[2]"],
  "a zero rotation": [
    ({ physics }, ball) => physics.teleport(ball, [0, 0, 0], [0, 0, 0, 0]),
    "must be a quaternion",
  ],
  "a NaN Transform at a spawn": [
    spawnWith(Transform({ x: NaN }), RigidBody.dynamic(), Collider.ball(1)),
    "holds NaN",
  ],
  "a NaN written to a kinematic body": [(scene) => {
    scene.world.get(scene.spawn([9, 9, 9], RigidBody.kinematic(), Collider.ball(1)), Transform).y =
      NaN;
    scene.physics.raycast([9, 20, 9], DOWN);
    scene.game.step();
  }, "held NaN or a number out of range. It was put back"],
  "a scale of 0": [
    spawnWith(Transform({ scaleY: 0 }), Collider.ball(1)),
    "its scale in the world is 0",
  ],
  "no Transform": [spawnWith(Collider.ball(1)), "it has no Transform"],
  "a transient body": [
    ({ world }) => world.spawn([Transform, RigidBody.dynamic()], { transient: true }),
    "it is transient",
  ],
  "a character with a collider": [
    spawnWith(Transform, new Character(), Collider.ball(1)),
    "a Character is its own body",
  ],
  "a NaN velocity": [() => RigidBody.dynamic({ velocity: [NaN, 0, 0] }), "velocity[0] must be"],
  "no mass": [() => RigidBody.dynamic({ mass: 0 }), "mass must be a number from"],
  "a NaN radius": [() => Collider.ball(NaN), "Cannot make a ball Collider: radius must be"],
  "a capsule wider than it is high": [
    () => Collider.capsule(1, 1),
    "height must be a number from 2",
  ],
  "a flat hull": [
    () => Collider.hull([[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]),
    "all lie in one plane",
  ],
  "a hull of one point": [() => Collider.hull(new Float32Array(12)), "all lie in one plane"],
  "a mesh with a stray index": [
    () => Collider.mesh(CUBE, [0, 1, 8]),
    "index 2 must be that of one of the 8 points",
  ],
  "a NaN in a mesh": [() => Collider.mesh(CUBE.with(4, NaN), [0, 1, 2]), "each coordinate must be"],
  "a mesh in a compound": [
    () => Collider.compound([Collider.mesh(CUBE, [0, 1, 2])]),
    "a part cannot be a mesh",
  ],
  "a seventeenth layer": [
    () => Collider.ball(1, { layers: 1 << 16 }),
    "layers must be a mask of 16 bits",
  ],
  "Rapier's voxels shape": [
    () => new Collider(wrong({ kind: "voxels" })),
    "the shape must be one such as",
  ],
  "a Rapier that was not awaited": [
    () => installPhysics({ rapier: wrong(Promise.resolve()) }),
    "what await loadRapier() gave",
  ],
  "a Physics from before a restore": [({ game, physics }, ball) => {
    game.restore(game.snapshot());
    physics.velocityOf(ball);
  }, "Fetch the resource again"],
});
