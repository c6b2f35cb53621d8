import type { Entity, World } from "@basalt/core";
import { Player } from "./data/components.ts";

export function playerAt(world: World, seat: number | undefined): Entity | undefined {
  return world.query(Player).eachUntil((_entity, player) => player.seat === seat);
}
