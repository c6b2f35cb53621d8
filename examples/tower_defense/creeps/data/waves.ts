import { type Plan, repeat, Routine, sequence } from "@basalt/core";
import { type CreepKind, findKind, type Level, type Wave } from "../../shared/level.ts";

export type WaveStep =
  | { readonly do: "wait"; readonly seconds: number }
  | { readonly do: "announce"; readonly number: number }
  | { readonly do: "spawn"; readonly kind: CreepKind; readonly toughness: number }
  | { readonly do: "waitUntilClear" }
  | { readonly do: "end" };

/** The level's waves, and how far through them the game is. */
export class Waves {
  constructor(readonly routine: Routine<WaveStep>) {}
}

export function planWaves(level: Level): Routine<WaveStep> {
  const waves = level.waves.map((wave, index) => planWave(level, wave, index + 1));
  return new Routine(sequence<WaveStep>(...waves, { do: "end" }));
}

function planWave(level: Level, wave: Wave, number: number): Plan<WaveStep> {
  const groups = wave.groups.map(({ creep, count, interval }) =>
    repeat<WaveStep>(
      count,
      { do: "spawn", kind: findKind(level.creeps, creep)!, toughness: wave.toughness },
      // Waiting after the last one too lets its spawn apply before anyone counts the creeps.
      { do: "wait", seconds: interval },
    )
  );
  return sequence<WaveStep>(
    { do: "wait", seconds: wave.delay },
    { do: "announce", number },
    ...groups,
    { do: "waitUntilClear" },
  );
}
