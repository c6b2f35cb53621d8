/**
 * Plays a seed plainly and with interruptions, and compares the two runs.
 *
 * @module
 */
import { diff, Game, type Snapshot } from "@basalt/core";
import { type Interruption, interruptionsOf } from "./interruptions.ts";
import { type Move, movesOf } from "./moves.ts";
import { installPresentation } from "./presentation.ts";
import { featuresOf } from "./random_game.ts";
import { Tally } from "./tally.ts";

/** Moves between digests. A digest costs several steps, and a difference seldom passes. */
const COMPARE_EVERY = 50;

interface Run {
  /** By the index of the move that each follows. */
  readonly snapshots: Map<number, Snapshot>;
  readonly counts: ReadonlyMap<string, number>;
}

/** A run with no `interruptions` given has no presentation either. One with them has a tiny cache. */
function play(
  seed: number,
  moves: readonly Move[],
  every: number,
  interruptions?: readonly Interruption[],
): Run {
  const features = interruptions ? [featuresOf(seed, 2), installPresentation] : featuresOf(seed);
  const snapshots = new Map<number, Snapshot>();
  let game = Game.boot({ features, seed });
  try {
    moves.forEach((move, index) => {
      move.play(game);
      for (const { after, run } of interruptions ?? []) if (after === index) game = run(game);
      if ((moves.length - 1 - index) % every === 0) snapshots.set(index, game.snapshot());
    });
    return { snapshots, counts: game.world.resource(Tally).counts };
  } finally {
    game.dispose();
  }
}

/** The index of the first move after which the runs were found to differ. */
function firstDifference(one: Run, other: Run): number | undefined {
  return [...one.snapshots.keys()].find((index) =>
    one.snapshots.get(index)!.digest() !== other.snapshots.get(index)!.digest()
  );
}

/** Throws if the runs differ. Otherwise it gives what happened in them, and how often. */
export function compareRuns(seed: number): ReadonlyMap<string, number> {
  const moves = movesOf(seed);
  const interruptions = interruptionsOf(seed, moves);
  const plain = play(seed, moves, COMPARE_EVERY);
  const differs = (some: readonly Interruption[]) =>
    firstDifference(plain, play(seed, moves, COMPARE_EVERY, some)) !== undefined;
  if (!differs(interruptions)) return plain.counts;
  throw new Error(explain(seed, moves, shrink(interruptions, differs)));
}

/** Drops ever smaller runs of items, for as long as the rest still `fails`. */
function shrink<T>(items: readonly T[], fails: (items: readonly T[]) => boolean): readonly T[] {
  for (let size = items.length; size > 0; size >>= 1) {
    for (let start = 0; start < items.length;) {
      const rest = items.toSpliced(start, size);
      if (fails(rest)) items = rest;
      else start += size;
    }
  }
  return items;
}

function explain(
  seed: number,
  moves: readonly Move[],
  interruptions: readonly Interruption[],
): string {
  const plain = play(seed, moves, 1);
  const interrupted = play(seed, moves, 1, interruptions);
  const describe = (index: number) =>
    `move ${index} (${moves[index].name}, at tick ${plain.snapshots.get(index)!.tick})`;
  const causes = interruptions.map(({ kind, after }) => `${kind} after ${describe(after)}`);
  const heading = `It goes differently with ${
    causes.join(" and ") || "presentation and a tiny cache alone"
  }`;
  const index = firstDifference(plain, interrupted);
  if (index === undefined) return `${heading}, unless both runs take a snapshot after every move`;
  const differences = diff(plain.snapshots.get(index)!, interrupted.snapshots.get(index)!);
  const lines = differences.slice(0, 5).map(({ message }) => `  ${message}`);
  return [`${heading}. After ${describe(index)}:`, ...lines].join("\n");
}
