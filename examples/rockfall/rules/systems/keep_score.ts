import type { World } from "@basalt/core";
import { PickupCollected, RockBroken } from "../../shared/events.ts";
import { Standing } from "../../shared/standing.ts";
import { GEM_POINTS, ROCK_POINTS } from "../data/config.ts";

export function keepScore(world: World): void {
  const standing = world.resource(Standing);
  for (const { size } of world.events(RockBroken)) standing.score += ROCK_POINTS[size];
  for (const { kind } of world.events(PickupCollected)) {
    if (kind === "gem") standing.score += GEM_POINTS;
  }
}
