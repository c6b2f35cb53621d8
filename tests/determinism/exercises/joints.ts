/** Joints that come and go between bodies, motors and ragdolls. */
import {
  despawnAfter,
  type Entity,
  type GameRandom,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import {
  Collider,
  Joint,
  type Motor,
  Physics,
  type RagdollBone,
  RigidBody,
  spawnRagdoll,
} from "@basalt/physics";
import { CullState } from "@basalt/scene";
import { at, living, pick, place, rotation, vector, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count } from "../tally.ts";
import { Crate } from "./bodies.ts";

const Bone = tag("Bone");
/** Cubes that lie apart, away from the yard. A joint decides which of them fall asleep together. */
const Weight = tag("Weight");

const SKELETON: RagdollBone[] = [
  { name: "trunk", from: [0, 0.8, 0], to: [0, 1.4, 0], radius: 0.2 },
  {
    name: "arm",
    parent: "trunk",
    from: [0.25, 1.3, 0],
    to: [0.8, 1.3, 0],
    radius: 0.1,
    ball: { swing: 1 },
  },
  {
    name: "leg",
    parent: "trunk",
    from: [0, 0.8, 0],
    to: [0, 0.1, 0],
    radius: 0.12,
    hinge: { limits: [-1, 1] },
  },
];

function someMotor(random: GameRandom): Motor {
  return random.pick([{ velocity: random.range(-4, 4) }, { velocity: 0.02 }, {
    angle: random.range(-1, 1),
  }]);
}

function someJoint(random: GameRandom, other: Entity, body?: Entity): Joint {
  const options = { body, anchor: vector(random, 0.5), collide: random.chance(0.3) };
  return random.pick([
    () => Joint.ball(other, options),
    () => Joint.ball(other, { ...options, swing: 0.6, twist: [-0.3, 0.4] }),
    () => Joint.fixed(other, options),
    () => Joint.hinge(other, { ...options, limits: [-3.1, 3.1], motor: { velocity: 20 } }),
    () => Joint.hinge(other, { ...options, axis: [0, 1, 0], limits: [-1, 1.5] }),
    () => Joint.hinge(other, { ...options, motor: someMotor(random) }),
  ])();
}

function spawnWeight(world: World, index: number): Entity {
  const position = at([29 + 2 * (index % 4), YARD.y + 0.5, YARD.z + 8 + 3 * (index >> 2)]);
  return world.spawn([
    Weight,
    position,
    RigidBody.dynamic({ angularDamping: 8 }),
    Collider.box(1, 1, 1),
  ]);
}

function spawnWeights(world: World): void {
  for (let index = 0; index < 8; index += 2) {
    world.add(spawnWeight(world, index), Joint.ball(spawnWeight(world, index + 1)));
  }
}

/** So that it comes to rest later than the body that it is, or was, joined to. */
function toss(world: World, random: GameRandom, entity: Entity): void {
  const physics = world.resource(Physics);
  if (physics.isDynamic(entity)) physics.setVelocity(entity, [0, random.range(0.3, 1), 0]);
}

function pickPair(world: World, random: GameRandom): [Entity, Entity] | undefined {
  const bodies = living(world, world.query(random.pick([Crate, Weight])));
  if (bodies.length < 2) return undefined;
  const one = random.pick(bodies);
  return [one, random.pick(bodies.filter((body) => body !== one))];
}

/** The entities whose joint still has both of its bodies. */
function holdingJoints(world: World): Entity[] {
  return living(world, world.query(Joint)).filter((entity) => {
    const { other, options } = world.get(entity, Joint);
    return [other, options.body ?? entity].every((end) =>
      world.isAlive(end) && world.has(end, RigidBody)
    );
  });
}

function countJoints(world: World): void {
  if (world.resource(Physics).counts().joints > 0) count(world, "a step solves a joint");
}

export const joints: Exercise = {
  install: (game) =>
    game.addSystem(Schedules.startup, spawnWeights).addSystem(Schedules.postPhysics, countJoints),
  acts: {
    "add a joint"(world, random) {
      const pair = pickPair(world, random);
      if (!pair) return false;
      world.add(pair[0], someJoint(random, pair[1]));
      toss(world, random, pair[0]);
    },
    "spawn a joint of its own"(world, random) {
      const pair = pickPair(world, random);
      if (!pair) return false;
      world.spawn([someJoint(random, ...pair), despawnAfter(random.range(0.1, 1))]);
    },
    "remove a joint"(world, random) {
      const entity = pick(world, random, world.query(Joint));
      if (entity === undefined) return false;
      world.remove(entity, Joint);
      toss(world, random, entity);
    },
    "despawn an end of a joint"(world, random) {
      const entity = random.pick([undefined, ...holdingJoints(world)]);
      if (entity === undefined) return false;
      world.despawn(random.chance(0.5) ? entity : world.get(entity, Joint).other);
    },
    "set a motor"(world, random) {
      const hinges = holdingJoints(world).filter((entity) =>
        world.get(entity, Joint).kind === "hinge"
      );
      if (hinges.length === 0) return false;
      world.resource(Physics).setMotor(
        random.pick(hinges),
        random.chance(0.8) ? someMotor(random) : undefined,
      );
    },
    "spawn a ragdoll"(world, random) {
      if (living(world, world.query(Bone)).length > SKELETON.length) return false;
      const [x, y, z] = place(world, random, 0.5);
      const [qx, qy, qz, qw] = rotation(random);
      const [trunk] = spawnRagdoll(world, SKELETON, {
        pose: { x, y, z, qx, qy, qz, qw },
        rotations: { arm: rotation(random) },
        blow: vector(random, 3),
        partsFor: () => [Bone, CullState],
      });
      world.add(trunk, despawnAfter(random.range(0.3, 1.5)));
    },
  },
  outcomes: ["a step solves a joint"],
};
