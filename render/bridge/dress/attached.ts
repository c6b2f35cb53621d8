import { type Entity, isTransient, NO_ROW, type Row, type World } from "@basalt/core";
import { Renderable } from "@basalt/scene";

/** Marks what `dress` attached, which counts as a part of its parent. */
export class Attached {
  static readonly transient = true;
}

/** The nearest simulation entity at or above one that is drawn; or else the one that it dresses, or itself. */
export function ownerOf(world: World, drawn: Entity): Entity {
  let above: Entity | undefined = drawn;
  while (above !== undefined && isTransient(above)) above = world.parentOf(above);
  if (above !== undefined) return above;
  const parent = world.has(drawn, Attached) ? world.parentOf(drawn) : undefined;
  return parent === undefined ? drawn : ownerOf(world, parent);
}

/** An entity and its transient descendants, the nearest first. */
export function withPresentation(world: World, entity: Entity): Entity[] {
  const all = [entity];
  for (const each of all) {
    for (const child of world.childrenOf(each)) if (isTransient(child)) all.push(child);
  }
  return all;
}

/** Makes the test of whether a row is attached to an entity whose `Renderable` is not visible. */
export function hiddenByOwner(world: World): (row: Row) => boolean {
  const { hierarchy } = world;
  const { visible } = world.columns(Renderable);
  const attached = world.query(Attached);
  const renderable = world.query(Renderable);
  return (row) => {
    while (attached.includes(row)) {
      row = hierarchy.parentRow(row);
      if (row === NO_ROW) break;
      if (visible[row] === 0 && renderable.includes(row)) return true;
    }
    return false;
  };
}
