import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { NextPickup } from "./data/components.ts";
import { collectPickups, expirePickups } from "./systems/end_pickups.ts";
import { placePickups } from "./systems/place_pickups.ts";

/** Pickups appear on the strip for a while. What each one gives is up to the other features. */
export function installPickups(game: GameBuilder): void {
  game.register({ NextPickup });
  game.world.insert(new NextPickup());

  game
    .addSystem(Schedules.fixedUpdate, placePickups, { inSet: Sets.arrivals })
    .addSystem(Schedules.postPhysics, collectPickups, { inSet: Sets.contacts })
    .addSystem(Schedules.postPhysics, expirePickups, { inSet: Sets.cleanup });
}
