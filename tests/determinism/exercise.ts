/**
 * An **exercise** is one feature's share of the random game. To cover a new feature, write one in
 * `exercises/` and list it in `random_game.ts`.
 *
 * @module
 */
import type { GameBuilder, GameRandom, World } from "@basalt/core";

/**
 * One random change. Systems and the host both make it, so it cannot count on a structural change
 * having applied. It gives false if it found nothing to change.
 */
export type Act = (world: World, random: GameRandom) => false | void;

export interface Exercise {
  /** Adds its types, its systems and what a game starts with. */
  readonly install?: (game: GameBuilder) => void;
  readonly acts: Readonly<Record<string, Act>>;
  /** What it passes to `count`. The test fails unless each has happened. */
  readonly outcomes: readonly string[];
}
