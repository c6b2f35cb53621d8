/**
 * Takes buried dynamic bodies out to free space. Rapier would push one out of each collider and into the next.
 *
 * @module
 */
import { add, locate, placementOf, type Vector } from "../math/isometry.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import { wayOutOfBlocks } from "./buried_in_blocks.ts";
import { Scenery } from "./buried_in_scenery.ts";
import { jointedGroupOf, restlessBodies } from "./free_bodies.ts";
import { placeBody, writePose } from "./placing.ts";

/** Call it before each step. */
export function freeBuriedBodies(space: Space): void {
  if (space.dynamicCount === 0) return;
  if (space.fresh.size > 0) {
    const scenery = new Scenery(space);
    for (const body of scenery.suspects()) shift(space, body, scenery.wayOutFor(body));
  }
  for (const ground of [space.blockGround ?? [], ...space.manualGrounds.values()].flat()) {
    for (const body of restlessBodies(space)) {
      shift(space, body, wayOutOfBlocks(space, ground, body));
    }
  }
}

function shift(space: Space, body: BodyRecord, way: Vector | undefined): void {
  if (!way) return;
  for (const member of jointedGroupOf(space, body) ?? []) {
    const { position, rotation } = locate(member.body);
    placeBody(space, member, placementOf({ position: add(position, way), rotation }));
    writePose(space, member);
  }
}
