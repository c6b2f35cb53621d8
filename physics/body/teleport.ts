import { placeInWorld, type Placement } from "@basalt/scene";
import type { BodyRecord, Space } from "../space/space.ts";
import { placeBody } from "./placing.ts";

export function teleport(space: Space, record: BodyRecord, placement: Placement): void {
  placeInWorld(space.world, record.entity, placement);
  placeBody(space, record, placement);
}
