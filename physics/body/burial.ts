/**
 * Takes buried dynamic bodies out to free space. Rapier would push one out of each collider and into the next.
 *
 * @module
 */
import { add, locate, placementOf, type Vector } from "../math/isometry.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import { escapeFromBlocks } from "./buried_in_blocks.ts";
import { FixedColliders } from "./buried_in_colliders.ts";
import { awakeBodies, jointedGroupOf } from "./movable_bodies.ts";
import { placeBody, writePose } from "./placing.ts";

/** Call it before each step. Gives the awake bodies, which it needs only where there are blocks. */
export function freeBuriedBodies(space: Space): BodyRecord[] {
  if (space.dynamicCount === 0) return [];
  if (space.dirty.size > 0) {
    const fixedColliders = new FixedColliders(space);
    for (const body of fixedColliders.candidates()) {
      shift(space, body, fixedColliders.escapeOffsetFor(body));
    }
  }
  const grounds = [space.blockGround ?? [], ...space.manualGrounds.values()].flat();
  let awake = grounds.length > 0 ? awakeBodies(space) : [];
  for (const ground of grounds) {
    let hasMoved = false;
    for (const body of awake) {
      const offset = escapeFromBlocks(space, ground, body);
      shift(space, body, offset);
      hasMoved ||= offset !== undefined;
    }
    // What was jointed to a buried body has become awake too.
    if (hasMoved) awake = awakeBodies(space);
  }
  return awake;
}

function shift(space: Space, body: BodyRecord, offset: Vector | undefined): void {
  if (!offset) return;
  for (const member of jointedGroupOf(space, body) ?? []) {
    const { position, rotation } = locate(member.body);
    placeBody(space, member, placementOf({ position: add(position, offset), rotation }));
    writePose(space, member);
  }
}
