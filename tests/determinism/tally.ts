import type { World } from "@basalt/core";

/** What has happened in a game. It is state, so a difference that would soon pass stays in the digest. */
export class Tally {
  readonly counts = new Map<string, number>();
  /** Over all the bits that `remember` was given, in order. */
  hash = 0;
}

export function count(world: World, outcome: string): void {
  const { counts } = world.resource(Tally);
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
}

/** Feeds answers, such as a query's, back into the state. */
export function remember(world: World, ...answers: readonly number[]): void {
  const tally = world.resource(Tally);
  for (const word of new Int32Array(Float64Array.from(answers).buffer)) {
    tally.hash = Math.imul(tally.hash ^ word, 0x01000193) ^ tally.hash >>> 15;
  }
}
