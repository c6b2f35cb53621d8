import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { sellSkills } from "./systems/sell_skills.ts";

/** Skills for gold, between waves. */
export function installShop(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, sellSkills, { inSet: Sets.scoring });
}
