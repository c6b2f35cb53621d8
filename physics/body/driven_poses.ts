import { placeInWorld } from "@basalt/scene";
import type { BodyRecord, Space } from "../space/space.ts";
import { isSound, newPlacementOf, placeBody, targetOf } from "./placing.ts";

/** A kinematic body moves to its `Transform`, and a character jumps there. Gives those that could not. */
export function readDrivenPoses(space: Space): BodyRecord[] {
  const spoilt: BodyRecord[] = [];
  for (const record of space.driven) {
    const placement = newPlacementOf(space, record), { body, placed } = record;
    if (!placement) continue;
    if (!isSound(placement)) {
      spoilt.push(record);
      placeInWorld(space.world, record.entity, placed);
    } else if (record.role === "character") {
      const hasMoved = Math.abs(placement.x - placed.x) + Math.abs(placement.y - placed.y) +
          Math.abs(placement.z - placed.z) > 1e-9;
      if (hasMoved) placeBody(space, record, placement);
      record.placed = placement;
    } else {
      const { position, rotation } = targetOf(record, record.placed = placement);
      body.setNextKinematicTranslation(position);
      body.setNextKinematicRotation(rotation);
    }
  }
  return spoilt;
}
