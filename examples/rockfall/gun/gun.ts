import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { fire } from "./systems/fire.ts";
import { guideShots } from "./systems/guide_shots.ts";
import { landShots } from "./systems/land_shots.ts";
import { powerUp } from "./systems/power_up.ts";

/** Shots skim the ground up the slope, and strike the first rock in their way. */
export function installGun(game: GameBuilder): void {
  game
    .addSystem(Schedules.fixedUpdate, fire, { inSet: Sets.control })
    .addSystem(Schedules.fixedUpdate, guideShots, { inSet: Sets.control, after: fire })
    .addSystem(Schedules.postPhysics, landShots, { inSet: Sets.contacts })
    .addSystem(Schedules.postPhysics, powerUp, { inSet: Sets.effects });
}
