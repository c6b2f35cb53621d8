import type { Game } from "@basalt/core";
import { checkSaving } from "./carry_over.ts";

const MIN_INTERVAL_MS = 500;
/** A large state is checked less often, so that checks take at most this fraction of the time. */
const MAX_TIME_FRACTION = 0.005;

/**
 * Reports each class that would prevent saving a game, once, soon after it enters the state.
 * Returns a function that stops the monitoring.
 */
export function monitorSaving(game: Game, report: (messages: string[]) => void): () => void {
  const reported = new Set<string>();
  let dueAt = 0;

  function check(): void {
    const start = performance.now();
    if (start < dueAt) return;
    const problems = checkSaving(game).filter(({ typeName }) => !reported.has(typeName));
    dueAt = start + Math.max(MIN_INTERVAL_MS, (performance.now() - start) / MAX_TIME_FRACTION);
    for (const { typeName } of problems) reported.add(typeName);
    if (problems.length > 0) report(problems.map(({ message }) => message));
  }

  check();
  return game.watch(check);
}
