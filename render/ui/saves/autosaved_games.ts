/** Lets the menu and the inspector deal with a game's `Autosave`, if it has one. */
import type { Game } from "@basalt/core";

const savers = new WeakMap<Game, () => void>();
const suspended = new WeakSet<Game>();

/** Returns a function that removes the saver. */
export function addAutosave(game: Game, save: () => void): () => void {
  savers.set(game, save);
  return () => void (savers.get(game) === save && savers.delete(game));
}

export function hasAutosave(game: Game): boolean {
  return savers.has(game);
}

export function autosaveNow(game: Game): void {
  if (!suspended.has(game) && !game.disposed) savers.get(game)?.();
}

/** For as long as the state is not the player's own. Returns a function that ends the suspension. */
export function suspendAutosave(game: Game): () => void {
  suspended.add(game);
  return () => void suspended.delete(game);
}
