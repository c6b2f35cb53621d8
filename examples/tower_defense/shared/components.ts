import { columns, type Entity, type World } from "@basalt/core";

/** A creep as towers see it: something on the path, `travelled` metres from its start. */
export const Target = columns("Target", { travelled: "f64" });

/** A build spot, and what has been bought for it. Only the rules write it. */
export class Spot {
  /** The name of a tower kind, or undefined while the spot is empty. */
  tower: string | undefined = undefined;
  tier = 0;

  constructor(readonly index: number) {}
}

export function spotAt(world: World, index: number | undefined): Entity | undefined {
  return world.query(Spot).eachUntil((_entity, spot) => spot.index === index);
}
