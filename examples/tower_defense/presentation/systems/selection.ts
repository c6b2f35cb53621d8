import type { World } from "@basalt/core";
import { Renderable, Transform } from "@basalt/scene";
import { Spot, spotAt } from "../../shared/components.ts";
import { findKind, levelOf } from "../../shared/level.ts";
import { Mark, Selection } from "../data/components.ts";
import { GOLD } from "../data/config.ts";
import { Field } from "../data/field.ts";

export function spawnSelection(world: World): void {
  for (
    const { ranged, ...look } of [
      { mesh: "ring", material: "glow", color: GOLD, ranged: false },
      { mesh: "hoop", material: "glow", ranged: true },
      { mesh: "disc", material: "wash", ranged: true },
    ]
  ) world.spawn([Transform, Renderable.from(look), Mark({ ranged })], { transient: true });
}

/** A spot that the level lacks, as after a load, shows nothing. */
export function poseSelection(world: World): void {
  const selection = world.resource(Selection);
  const { scale } = world.resource(Field);
  const entity = spotAt(world, selection.spot);
  world.query(Mark, Transform, Renderable).each((_entity, { ranged }, at, look) => {
    look.visible = entity !== undefined;
    if (entity === undefined) return;
    const { x, z } = world.get(entity, Transform);
    at.x = x;
    // Below the top of a pad, so that picking finds the pads within the range.
    at.y = (ranged ? 0.08 : 0.11) * scale;
    at.z = z;
    at.scaleX = at.scaleZ = ranged ? rangeOf(world, world.get(entity, Spot)) : 1.12 * scale;
  });
}

function rangeOf(world: World, { tower, tier }: Spot): number {
  const { towers } = levelOf(world);
  const name = tower ?? world.resource(Selection).tower ?? "";
  return (findKind(towers, name) ?? towers[0]).tiers[tier].range;
}
