import { and, every, type GameBuilder, inState, Schedules } from "@basalt/core";
import { SensorEntered } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Pickup } from "../shared/components.ts";
import { PickupCollected } from "../shared/events.ts";
import { Sets } from "../shared/sets.ts";
import { Status } from "../shared/standing.ts";
import { DROP_SECONDS } from "./data/config.ts";
import { collectPickups } from "./systems/collect_pickups.ts";
import { dropPickup } from "./systems/drop_pickup.ts";

/** Things to run for. What each is worth is up to the features that hear of it. */
export function installPickups(game: GameBuilder): void {
  game
    .addSystem(Schedules.fixedUpdate, dropPickup, {
      inSet: Sets.supplies,
      runIf: and(inState(Status.playing), every(DROP_SECONDS, { keepEvents: false })),
      writes: [Pickup, Transform],
    })
    .addSystem(Schedules.postPhysics, collectPickups, {
      inSet: Sets.contacts,
      reads: [SensorEntered],
      writes: [Pickup, PickupCollected],
    });
}
