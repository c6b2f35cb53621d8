import type { Game } from "@basalt/core";
import type { HeadlessReport, Options, Run } from "./options.ts";

export function nameOf({ name }: Options, run: Run): string {
  return typeof name === "function" ? name(run) : name;
}

/** How the game ended, how often each thing happened, and the digest. */
export function defaultReport(game: Game, options: Options, run: Run): HeadlessReport {
  const { world } = game;
  const firstTick = world.tick;
  const counts = new Map<string, number>();
  return {
    afterFrame() {
      for (const label of options.count?.(world) ?? []) {
        counts.set(label, (counts.get(label) ?? 0) + 1);
      }
    },
    end() {
      const title = `${nameOf(options, run)}, ${run.recording ? "replayed" : `seed ${run.seed}`}`;
      const outcome = options.outcome?.(world);
      const ticks = world.tick - firstTick;
      console.log(outcome === undefined ? `${title}, ${ticks} ticks` : `${title}: ${outcome}`);
      for (const label of [...counts.keys()].sort()) {
        console.log(`${String(counts.get(label)).padStart(6)} ${label}`);
      }
      console.log(`digest ${game.digest()}`);
    },
  };
}
