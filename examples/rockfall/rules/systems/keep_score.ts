import type { Vec3, World } from "@basalt/core";
import { PickupCollected, RockBroken, Scored } from "../../shared/events.ts";
import { Standing } from "../../shared/standing.ts";
import { GEM_POINTS, ROCK_POINTS } from "../data/config.ts";

export function keepScore(world: World): void {
  for (const { cause, size, position } of world.events(RockBroken)) {
    if (cause === "shot") award(world, position, ROCK_POINTS[size]);
  }
  for (const { kind, position } of world.events(PickupCollected)) {
    if (kind === "gem") award(world, position, GEM_POINTS);
  }
}

export function award(world: World, position: Vec3, points: number): void {
  world.resource(Standing).score += points;
  world.emit(new Scored(position, points));
}
