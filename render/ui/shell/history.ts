/** Keeps the history of a game on a page, without ever getting in the game's way. */
import type { Game } from "@basalt/core";
import { checkOptions, checkPositive, messageOf, refuse } from "@basalt/core/support";
import { isServedForDevelopment } from "./dev_server.ts";
import type { PlayOptions } from "./play_options.ts";

type HistoryOption = PlayOptions<unknown>["history"];

export function checkHistoryOption(action: string, history: HistoryOption): void {
  if (history === undefined || typeof history === "boolean") return;
  if (typeof history !== "object" || history === null) {
    refuse(action, "history", "true, false or limits such as { seconds: 60 }", history);
  }
  checkOptions(action, history, ["seconds", "maxBytes"]);
  for (const [name, limit] of Object.entries(history)) {
    if (limit !== undefined) checkPositive(action, `history.${name}`, limit);
  }
}

/** A game that cannot keep history, such as a network client, runs without. */
export function startHistory(game: Game, history: HistoryOption): void {
  if (!(history ?? isServedForDevelopment())) return;
  const limits = typeof history === "object" ? history : undefined;
  // The game's own call of `keepHistory` has chosen its limits.
  if (game.timeline && !limits) return;
  try {
    game.keepHistory(limits);
  } catch (error) {
    if (history) console.warn(`The game runs without history. ${messageOf(error)}`);
  }
}

/** Returns whether the last frame threw in a step, and the game is now back at that step's start. */
export function undoFailedStep(game: Game): boolean {
  if (game.disposed) return false;
  try {
    return game.timeline?.undoFailedStep() ?? false;
  } catch (error) {
    // The error of the step itself is the one to show.
    console.warn(`The step that threw could not be undone. ${messageOf(error)}`);
    return false;
  }
}

/** Says where an error has left a game that has history. */
export function describeStop(
  game: Game,
  { wasUndone, wasReplaying }: { readonly wasUndone: boolean; readonly wasReplaying: boolean },
): string | undefined {
  if (!game.timeline) return undefined;
  const { tick } = game.world;
  const place = wasUndone
    ? `The game went back to the start of the step that threw, just after tick ${tick}.`
    : `The game stopped at tick ${tick}.`;
  if (!wasReplaying) return place;
  return `This happened in the replay. ${place} ` +
    "The next edit continues from before the replay, and offers the same replay again.";
}
