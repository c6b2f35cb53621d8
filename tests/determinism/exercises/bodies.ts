/** Bodies of each kind and shape, child colliders, sensors, teleports and pushes. */
import {
  despawnAfter,
  type Entity,
  type GameRandom,
  Schedules,
  tag,
  type Vec3,
  type World,
} from "@basalt/core";
import {
  Collider,
  type ColliderOptions,
  CollisionEnded,
  CollisionStarted,
  Physics,
  RigidBody,
  SensorEntered,
  SensorExited,
} from "@basalt/physics";
import { VoxelGround } from "@basalt/physics/voxel";
import { CullState, Transform, Velocity } from "@basalt/scene";
import {
  at,
  FAR_X,
  living,
  pick,
  place,
  positionOf,
  rotation,
  vector,
  wouldCycle,
  YARD,
} from "../choices.ts";
import type { Act, Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const MOST = 14;
/** A body of this exercise, which acts may change in any way. */
export const Crate = tag("Crate");
const Attachment = tag("Attachment");

function someCollider(random: GameRandom): Collider {
  const size = () => random.range(0.5, 1.1);
  const options: ColliderOptions = {
    restitution: random.pick([0, 0, 0.5]),
    rotation: random.chance(0.2) ? rotation(random) : undefined,
  };
  return random.pick([
    () => Collider.box(size(), size(), size(), options),
    () => Collider.box(1, 1, 1, options),
    () => Collider.box(1, 1, 1),
    () => Collider.ball(size() / 2, options),
    () => Collider.hull([-0.5, 0, -0.4, 0.5, 0, -0.4, 0, 0, 0.6, 0, size(), 0], options),
    () => Collider.capsule(0.25, 0.6 + size(), options),
    () => Collider.cylinder(0.4, size(), options),
    () =>
      Collider.compound([Collider.ball(0.3), Collider.box(1, 0.3, 0.3, { position: [0, 0.3, 0] })]),
  ])();
}

function spawnCrate(world: World, random: GameRandom): Entity {
  const [x, y, z] = place(world, random, random.range(0.6, 1.8));
  const scale = random.pick<Vec3>([[1, 1, 1], [1, 1, 1], [1.3, 0.7, 1], [
    -1,
    1,
    1,
  ]]);
  const body = RigidBody.dynamic({
    canSleep: random.chance(0.97),
    angularDamping: random.pick([0, 8, 8]),
  });
  return world.spawn([
    Crate,
    Transform.from({ x, y, z, scale }),
    body,
    someCollider(random),
    CullState,
  ]);
}

function attachCollider(world: World, random: GameRandom, parent: Entity): void {
  const lifetime = despawnAfter(random.range(0.4, 1.5));
  world.spawn([Attachment, at(vector(random, 0.6)), someCollider(random), lifetime], { parent });
}

function pickDynamic(world: World, random: GameRandom): Entity | undefined {
  const physics = world.resource(Physics);
  const bodies = living(world, world.query(RigidBody)).filter((body) => physics.isDynamic(body));
  return bodies.length === 0 ? undefined : random.pick(bodies);
}

function onCrate(change: (world: World, random: GameRandom, crate: Entity) => false | void): Act {
  return (world, random) => {
    const crate = pick(world, random, world.query(Crate));
    return crate !== undefined && change(world, random, crate);
  };
}

function onDynamic(push: (physics: Physics, random: GameRandom, body: Entity) => void): Act {
  return (world, random) => {
    const body = pickDynamic(world, random);
    return body !== undefined && push(world.resource(Physics), random, body);
  };
}

function spawnFirstBodies(world: World): void {
  const { random } = world;
  for (let crate = 0; crate < 5; crate++) spawnCrate(world, random);
  attachCollider(world, random, spawnCrate(world, random));
  const sensor = Collider.box(3, 1, 3, { sensor: true });
  world.spawn([at(place(world, random, 1)), sensor, despawnAfter(0.5)]);
}

function readContacts(world: World): void {
  const physics = world.resource(Physics);
  for (const { a, b } of world.events(CollisionStarted)) {
    const has = (type: typeof Crate) => world.has(a, type) || world.has(b, type);
    count(world, has(VoxelGround) ? "a body hits the blocks" : "two bodies collide");
    const isFar = [a, b].some((entity) =>
      world.has(entity, Transform) && positionOf(world, entity)[0] > FAR_X
    );
    if (isFar && has(VoxelGround)) count(world, "a body hits blocks far from the yard");
    if (has(Attachment)) count(world, "a child collider is hit");
    remember(world, a, b);
  }
  for (const { a, b } of world.events(CollisionEnded)) remember(world, a, b);
  for (const { sensor, other } of world.events(SensorExited)) remember(world, sensor, other);
  for (const { other } of world.events(SensorEntered)) {
    if (!world.isAlive(other) || !physics.isDynamic(other)) continue;
    count(world, "a sensor pushes what enters it");
    physics.applyImpulse(other, [0, physics.massOf(other), 0]);
  }
}

function checkBodies(world: World): void {
  const physics = world.resource(Physics);
  for (const body of world.query(RigidBody).entities()) {
    if (!physics.isDynamic(body)) continue;
    if (positionOf(world, body)[1] < 0) world.despawn(body);
    if (world.tryGet(body, CullState)?.isActive === false || !physics.isSleeping(body)) continue;
    count(world, "a body sleeps");
    // Falling asleep a tick late may leave no other trace.
    remember(world, body);
  }
}

export const bodies: Exercise = {
  install(game) {
    game.addSystem(Schedules.startup, spawnFirstBodies)
      .addSystem(Schedules.postPhysics, readContacts)
      .addSystem(Schedules.postPhysics, checkBodies);
  },
  acts: {
    "spawn a body"(world, random) {
      if (living(world, world.query(Crate)).length >= MOST) return false;
      spawnCrate(world, random);
    },
    "fire a ccd body"(world, random) {
      const [x, y, z] = place(world, random, 0.7);
      const speed = random.range(40, 200);
      // Two, head on.
      for (const side of [-1, 1]) {
        const body = RigidBody.dynamic({ ccd: true, velocity: [-side * speed, 0, 0] });
        world.spawn([at([x + 4 * side, y, z]), body, Collider.ball(0.15), despawnAfter(0.2)]);
      }
    },
    "throw a body far away"(world, random) {
      const body = RigidBody.dynamic({ velocity: [random.range(60, 150), -20, 0] });
      const position = at([FAR_X - 10, YARD.y + 4, random.range(8, 24)]);
      world.spawn([position, body, someCollider(random), despawnAfter(0.3)]);
    },
    "spawn a fixed collider"(world, random) {
      const collider = random.chance(0.7)
        ? Collider.box(1.5, 0.4, 1.5, { sensor: random.chance(0.3) })
        : Collider.mesh([-1, 0, -1, 0, 0.3, 1, 1, 0, -1], [0, 1, 2]);
      world.spawn([at(place(world, random, 0.3)), collider, despawnAfter(random.range(0.1, 1))]);
    },
    "sweep a kinematic wall"(world, random) {
      const [x, y, z] = place(world, random, 1);
      const wall = [
        RigidBody.kinematic({ shoves: random.chance(0.8) }),
        Collider.box(0.1, 2, 3),
        Velocity({ vx: random.range(3, 30) }),
      ];
      world.spawn([at([x - 2, y, z]), wall, CullState, despawnAfter(0.3)]);
    },
    "despawn a body": onCrate((world, _random, crate) => world.despawn(crate)),
    "replace a collider": onCrate((world, random, crate) => world.add(crate, someCollider(random))),
    "change a body's kind": onCrate((world, random, crate) => {
      const dynamic = RigidBody.dynamic({ velocity: vector(random, 2) });
      world.add(crate, random.pick([dynamic, dynamic, RigidBody.kinematic(), RigidBody.fixed()]));
    }),
    "remove a body's RigidBody": onCrate((world, _random, crate) => world.remove(crate, RigidBody)),
    "reparent a body": onCrate((world, random, crate) => {
      const parent = random.chance(0.7) ? pick(world, random, world.query(RigidBody)) : undefined;
      if (!world.has(crate, RigidBody) || wouldCycle(world, crate, parent)) return false;
      world.setParent(crate, parent);
    }),
    "add a child collider": onCrate(attachCollider),
    "move a child collider to another body": onCrate((world, random, crate) => {
      const attachment = pick(world, random, world.query(Attachment));
      if (attachment === undefined || wouldCycle(world, attachment, crate)) return false;
      world.setParent(attachment, crate);
    }),
    "add a child body": onCrate((world, random, parent) => {
      const body = random.pick([RigidBody.dynamic(), RigidBody.kinematic()]);
      world.spawn([at([0, 1.5, 0]), body, Collider.ball(0.25), despawnAfter(1)], { parent });
    }),
    "teleport a body": onCrate((world, random, crate) => {
      // Without a RigidBody, it may have become part of its parent's.
      if (world.resource(Physics).bodyOf(crate) !== crate) return false;
      const turn = random.chance(0.5) ? rotation(random) : undefined;
      world.resource(Physics).teleport(crate, place(world, random, 1), turn);
    }),
    "apply an impulse": onDynamic((physics, random, body) => {
      physics.applyImpulse(body, vector(random, 3 * physics.massOf(body)));
      physics.applyTorqueImpulse(body, vector(random, 0.1 * physics.massOf(body)));
    }),
    "apply a force": onDynamic((physics, random, body) => {
      physics.applyForce(body, vector(random, 90 * physics.massOf(body)));
      physics.applyTorque(body, vector(random, 5 * physics.massOf(body)));
    }),
    "set a velocity": onDynamic((physics, random, body) => {
      physics.setVelocity(body, vector(random, random.pick([0, 4, 60])));
      physics.setAngularVelocity(body, vector(random, 4));
    }),
    "change gravity"(world, random) {
      world.resource(Physics).gravity = [0, random.range(-20, -8), 0];
    },
  },
  outcomes: [
    "a body hits the blocks",
    "a body hits blocks far from the yard",
    "two bodies collide",
    "a child collider is hit",
    "a sensor pushes what enters it",
    "a body sleeps",
  ],
};
