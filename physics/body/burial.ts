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

/** Call it before each step. Gives the restless bodies, which it needs only where there are blocks. */
export function freeBuriedBodies(space: Space): BodyRecord[] {
  if (space.dynamicCount === 0) return [];
  if (space.fresh.size > 0) {
    const scenery = new Scenery(space);
    for (const body of scenery.suspects()) shift(space, body, scenery.wayOutFor(body));
  }
  const grounds = [space.blockGround ?? [], ...space.manualGrounds.values()].flat();
  let restless = grounds.length > 0 ? restlessBodies(space) : [];
  for (const ground of grounds) {
    let hasMoved = false;
    for (const body of restless) {
      const way = wayOutOfBlocks(space, ground, body);
      shift(space, body, way);
      hasMoved ||= way !== undefined;
    }
    // What was jointed to a buried body has become restless too.
    if (hasMoved) restless = restlessBodies(space);
  }
  return restless;
}

function shift(space: Space, body: BodyRecord, way: Vector | undefined): void {
  if (!way) return;
  for (const member of jointedGroupOf(space, body) ?? []) {
    const { position, rotation } = locate(member.body);
    placeBody(space, member, placementOf({ position: add(position, way), rotation }));
    writePose(space, member);
  }
}
