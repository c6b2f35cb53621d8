/**
 * An **interruption** comes between two moves, and must leave the game to go on as if it had not.
 *
 * @module
 */
import { Game, GameRandom } from "@basalt/core";
import type { Move } from "./moves.ts";
import { installPresentation, present } from "./presentation.ts";
import { featuresOf } from "./random_game.ts";

interface Context {
  readonly seed: number;
  readonly moves: readonly Move[];
  /** The index of the move that comes next. */
  readonly next: number;
  readonly random: GameRandom;
}

/** Each gives the game that goes on. */
const KINDS = {
  "a restore"(game: Game): Game {
    game.restore(game.snapshot());
    return game;
  },
  "a rollback"(game: Game, { moves, next, random }: Context): Game {
    const snapshot = game.snapshot();
    // Either the future that will be played again, or another, as after a wrong prediction.
    const start = random.chance(0.5) ? next : random.int(0, moves.length);
    for (const move of moves.slice(start, start + random.int(1, 14))) move.play(game);
    game.restore(snapshot);
    return game;
  },
  "a load"(game: Game, { seed, random }: Context): Game {
    const features = [featuresOf(seed, 1), random.chance(0.5) ? [installPresentation] : []];
    // Of another seed, so that nothing is right by having been there from the start.
    const fresh = Game.boot({ features, seed: "fresh" });
    fresh.load(game.save());
    game.dispose();
    return fresh;
  },
  "a digest"(game: Game): Game {
    game.digest();
    return game;
  },
  "presentation"(game: Game, { random }: Context): Game {
    for (let round = 0; round < 3; round++) present(game.world, random);
    return game;
  },
};

/** How many of each a run gets. Restores are cheap, and most faults need one at just the right move. */
const COUNTS: Record<keyof typeof KINDS, number> = {
  "a restore": 16,
  "a rollback": 2,
  "a load": 1,
  "a digest": 1,
  "presentation": 8,
};

export interface Interruption {
  readonly kind: string;
  /** The index of the move that it follows. */
  readonly after: number;
  readonly run: (game: Game) => Game;
}

export function interruptionsOf(seed: number, moves: readonly Move[]): Interruption[] {
  const random = new GameRandom(`interruptions ${seed}`);
  const anywhere = [...moves.keys()];
  // Most go where the engine has been told of a change, but has not yet stepped with it.
  const afterActs = anywhere.filter((index) => !moves[index].isFrame);
  return (Object.keys(KINDS) as (keyof typeof KINDS)[]).flatMap((kind) =>
    Array.from({ length: COUNTS[kind] }, () => {
      const after = random.pick(random.chance(0.75) ? afterActs : anywhere);
      const ownSeed = random.int(0, 1e9);
      const run = (game: Game) =>
        KINDS[kind](game, { seed, moves, next: after + 1, random: new GameRandom(ownSeed) });
      return { kind, after, run };
    })
  );
}
