import { every, type GameBuilder, Schedules } from "@basalt/core";
import { BuildTower, UpgradeTower } from "../shared/commands.ts";
import { Spot } from "../shared/components.ts";
import { CurrentLevel } from "../shared/level.ts";
import { Sets } from "../shared/sets.ts";
import { Standing } from "../shared/standing.ts";
import { THINK_SECONDS } from "./data/config.ts";
import { Wish } from "./data/wish.ts";
import { shop } from "./systems/shop.ts";

/** A player that sees what a person would, and acts through the same commands. */
export function installBot(game: GameBuilder): void {
  game.register({ Wish });
  game.world.insert(new Wish());

  game.addSystem(Schedules.fixedUpdate, shop, {
    inSet: Sets.planning,
    runIf: every(THINK_SECONDS, { keepEvents: false }),
    reads: [CurrentLevel, Standing, Spot],
    writes: [Wish, BuildTower, UpgradeTower],
  });
}
