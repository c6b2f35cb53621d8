import { type Entity, NO_ROW, type Row, rowOf, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { compose, IDENTITY, newPose } from "./pose.ts";
import { readLocal, readWorld } from "./pose_columns.ts";
import { WorldTransform } from "./world_transform.ts";

/** Past this many ancestors a stored world pose is trusted, so that a chain builds in linear time. */
const MAX_RECOMPUTED_LEVELS = 32;

// Scratch space, which holds nothing from one call to the next.
const ancestorStack: Row[] = [];
const local = newPose();

/** Composes an entity's world pose from the present `Transform` of itself and its ancestors. */
export function currentPose(world: World, entity: Entity, out: Float64Array): void {
  const { hierarchy } = world;
  let depth = 0;
  out.set(IDENTITY);
  // `has`, since during a fixed step a query would deny that a transient entity has anything.
  for (let row = rowOf(entity); row !== NO_ROW; row = hierarchy.parentRow(row)) {
    if (depth > MAX_RECOMPUTED_LEVELS && world.has(world.entityAt(row), WorldTransform)) {
      readWorld(world.columns(WorldTransform), row, out);
      break;
    }
    ancestorStack[depth++] = row;
  }
  const columns = world.columns(Transform);
  while (depth > 0) {
    const row = ancestorStack[--depth];
    if (!world.has(world.entityAt(row), Transform)) continue;
    readLocal(columns, row, local);
    compose(out, local, out);
  }
}
