/** A camera that drifts over the yard, so that part of a pile freezes one by one, and thaws at once. */
import {
  despawnAfter,
  type Entity,
  type GameRandom,
  rowOf,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { Camera, CullState, Transform, Velocity } from "@basalt/scene";
import { at, vector, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count } from "../tally.ts";

/** The camera keeps bodies active up to this far away, along x and z. */
const REACH = 12;

const Piled = tag("Piled");

class Frozen {
  bodies: Entity[] = [];
}

function spawnCamera(world: World): void {
  const above = Transform.from({ x: YARD.x, y: 40, z: YARD.z, pitch: -Math.PI / 2 });
  world.spawn([above, Camera.orthographic({ viewHeight: REACH, aspect: 1 })]);
}

function watchFreezing(world: World): void {
  const frozen = world.resource(Frozen);
  const isActive = (body: Entity) => world.tryGet(body, CullState)?.isActive;
  const still = frozen.bodies.filter((body) => isActive(body) === false);
  const now = world.query(RigidBody, CullState).entities().filter((body) => !isActive(body));
  if (
    now.some((body) => !still.includes(body) && still.some((other) => rowOf(other) > rowOf(body)))
  ) {
    count(world, "bodies freeze out of order");
  }
  if (frozen.bodies.filter(isActive).length > 1) count(world, "bodies thaw together");
  frozen.bodies = now;
}

function returnCamera(world: World): void {
  world.query(Transform).having(Camera).without(Velocity).each((_camera, transform) => {
    transform.x = YARD.x;
    transform.z = YARD.z;
  });
}

/** Puts the edge of the active area near the middle of the yard, and draws it part of the way across a pile. */
function sweepYard(world: World, random: GameRandom): false | void {
  const camera = world.query(Camera).single();
  if (world.has(camera, Velocity)) return false;
  const axis = random.pick(["x", "z"] as const);
  const side = random.pick([-1, 1]);
  const seconds = random.range(0.1, 0.3);
  const distance = random.range(0.7, 1.4);
  world.get(camera, Transform)[axis] = YARD[axis] + side * (REACH - 0.2);
  world.add(camera, Velocity({ [`v${axis}`]: side * distance / seconds }), {
    removeAfter: seconds,
  });
}

function dropPile(world: World, random: GameRandom): false | void {
  if (world.query(Piled).count() > 0) return false;
  for (let cube = 0; cube < 5; cube++) {
    const [x, y, z] = vector(random, 0.7);
    const body = [RigidBody.dynamic(), Collider.box(1, 1, 1), CullState];
    world.spawn([Piled, at([YARD.x + x, YARD.y + y + 0.2, YARD.z + z]), body, despawnAfter(0.8)]);
  }
}

export const culling: Exercise = {
  install(game) {
    game.register({ Frozen }).world.insert(new Frozen());
    game.addSystem(Schedules.startup, spawnCamera).addSystem(Schedules.fixedUpdate, returnCamera)
      .addSystem(Schedules.postPhysics, watchFreezing);
  },
  acts: {
    "drop a pile": dropPile,
    "sweep the camera over the yard": sweepYard,
    "look away"(world, random) {
      const camera = world.query(Camera).single();
      if (world.has(camera, Velocity)) return false;
      world.get(camera, Transform).x = YARD.x + 2 * REACH;
      world.add(camera, Velocity, { removeAfter: random.range(0, 0.08) });
    },
  },
  outcomes: ["bodies freeze out of order", "bodies thaw together"],
};
