import type { Layout } from "../../ecs/component/layout.ts";

const TRANSFORM_FIELDS = "x,y,z,qx,qy,qz,qw,scaleX,scaleY,scaleZ";

/**
 * Finds `Transform` in a type or among a prefab's members. Core cannot import it, so it is recognised
 * by its name and fields. No other type is relative to the parent.
 */
export function findTransform(layout: Layout): Layout | undefined {
  if (layout.kind === "prefab") return layout.members.map(findTransform).find(Boolean);
  const names = layout.fields.map(({ name }) => name);
  return layout.name === "Transform" && names.join() === TRANSFORM_FIELDS ? layout : undefined;
}
