import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Gun } from "../shared/components.ts";
import { PickupCollected, ShotFired } from "../shared/events.ts";
import { Sets } from "../shared/sets.ts";
import { Status } from "../shared/standing.ts";
import { START_AMMO } from "./data/config.ts";
import { fire } from "./systems/fire.ts";
import { restock } from "./systems/restock.ts";

/** Aiming, firing and ammunition. What a shot does is up to what it hits. */
export function installGun(game: GameBuilder): void {
  const runIf = inState(Status.playing);
  game.world.insert(new Gun(START_AMMO));
  game
    .addSystem(Schedules.fixedUpdate, fire, {
      inSet: Sets.shooting,
      runIf,
      reads: [Physics, Transform],
      writes: [Gun, ShotFired],
    })
    .addSystem(Schedules.postPhysics, restock, {
      inSet: Sets.judging,
      runIf,
      reads: [PickupCollected],
      writes: [Gun],
    });
}
