import { Name, type World } from "@basalt/core";
import { TowerBought } from "../../shared/events.ts";
import { findKind, levelOf } from "../../shared/level.ts";
import { Tower } from "../data/components.ts";

/** Adding a component replaces the old one, so an upgrade is just another build. */
export function raiseTowers(world: World): void {
  for (const { spot, tower, tier } of world.events(TowerBought)) {
    const kind = findKind(levelOf(world).towers, tower)!;
    world.add(spot, [new Tower(kind.tiers[tier]), new Name(kind.name)]);
  }
}
