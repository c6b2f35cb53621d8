import type { Game } from "@basalt/core";
import { checkSaving } from "./carry_over.ts";

const LEAST_INTERVAL_MS = 500;
/** A large state is checked less often, so that checks take at most this share of the time. */
const TIME_SHARE = 0.005;

/**
 * Reports each class that would keep a game from being saved, once, soon after it enters the state.
 * It gives the function that stops it.
 */
export function monitorSaving(game: Game, report: (messages: string[]) => void): () => void {
  const reported = new Set<string>();
  let dueAt = 0;

  function check(): void {
    const start = performance.now();
    if (start < dueAt) return;
    const problems = checkSaving(game).filter(({ typeName }) => !reported.has(typeName));
    dueAt = start + Math.max(LEAST_INTERVAL_MS, (performance.now() - start) / TIME_SHARE);
    for (const { typeName } of problems) reported.add(typeName);
    if (problems.length > 0) report(problems.map(({ message }) => message));
  }

  check();
  return game.watch(check);
}
