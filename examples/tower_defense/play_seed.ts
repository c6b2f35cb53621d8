/**
 * The module that a batch's workers load.
 *
 * @module
 */
import { Game } from "@basalt/core";
import { type Outcome, outcome, towerDefense } from "./game.ts";
import type { Level } from "./level.ts";

export interface SeedResult extends Outcome {
  readonly digest: string;
}

/** Has the bot play a level to its end. */
export default function playSeed(seed: number, level: Level): SeedResult {
  const game = Game.boot({ features: towerDefense(level, { bot: true }), seed });
  while (outcome(game.world) === undefined) game.step();
  const result = { ...outcome(game.world)!, digest: game.digest() };
  game.dispose();
  return result;
}
