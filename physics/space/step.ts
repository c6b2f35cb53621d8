import { followActivity } from "../body/activity.ts";
import { freeBuriedBodies } from "../body/burial.ts";
import { readDrivenPoses } from "../body/driven_poses.ts";
import { endLookahead, lookAheadForFastPairs } from "../body/fast_pairs.ts";
import { distributeMass } from "../body/mass.ts";
import { writeDynamicPoses } from "../body/stepped_poses.ts";
import { findMovedColliders, wakeOverlapped } from "../body/waking.ts";
import { moveCharacters } from "../character/move_character.ts";
import { ageTraffic } from "../character/traffic.ts";
import { prepareJoints } from "../joint/prepare_joints.ts";
import type { Space } from "./space.ts";

/** Runs one fixed step. If a `Transform` held NaN, it restores the old pose, and throws once the step is complete. */
export function step(space: Space): void {
  const { world, raw } = space;
  for (const record of space.staleMass) distributeMass(space, record);
  followActivity(space);
  prepareJoints(space);
  const invalid = readDrivenPoses(space);
  moveCharacters(space);
  space.traffic &&= ageTraffic(space.traffic, world.dt);
  const awake = freeBuriedBodies(space);
  space.blockGround?.prepareStep(awake);
  space.fluids?.prepareStep(awake);
  const fastBodies = lookAheadForFastPairs(space);
  const movedColliders = findMovedColliders(space);

  // Not `raw.step`, which goes on to visit every body and collider, asleep or not, for soft bodies' sake.
  raw.physicsPipeline.step(
    raw.gravity,
    raw.integrationParameters,
    raw.islands,
    raw.broadPhase,
    raw.narrowPhase,
    raw.bodies,
    raw.colliders,
    raw.softBodies,
    raw.impulseJoints,
    raw.multibodyJoints,
    raw.ccdSolver,
    space.events,
  );
  endLookahead(fastBodies);
  if (movedColliders) wakeOverlapped(space, movedColliders);
  for (const { body } of space.forced) {
    body.resetForces(false);
    body.resetTorques(false);
  }
  writeDynamicPoses(space);
  space.fluids?.finishStep();

  const { colliders, removed, contacts } = space;
  space.events.drainCollisionEvents((one, other, started) => {
    const first = colliders.get(one) ?? removed.get(one);
    const second = colliders.get(other) ?? removed.get(other);
    if (first && second) contacts.note(first, second, started);
  });
  contacts.emit(world);
  for (const table of [space.forced, space.dirty, removed]) if (table.size > 0) table.clear();

  if (invalid.length === 0) return;
  throw new RangeError(
    `Cannot move ${
      invalid.map(({ entity }) => space.label(entity)).join(", ")
    }: its Transform, or an ancestor's, ` +
      "held NaN or a number out of range. It was put back",
  );
}
