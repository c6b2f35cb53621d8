/** Takes a game's state from one version of its code to the next. */
import type { Game } from "@basalt/core";
import {
  findSaveProblems,
  loadAfterReload,
  messageOf,
  type ReloadSave,
  saveForReload,
  type SaveProblem,
} from "@basalt/core/support";
import { releaseInput } from "../input/attach_input.ts";

/** It is plain data, so that it can wait out a reload of the page. */
export interface CarriedState {
  readonly save: ReloadSave;
  /** The classes that could not be saved even when the game had only just booted. */
  readonly unsavedAtBoot: readonly string[];
}

const unsavedAtBoot = new WeakMap<Game, readonly string[]>();

/** What would keep a game from being saved now. */
export function checkSaving(game: Game): SaveProblem[] {
  try {
    return findSaveProblems(game);
  } catch (error) {
    // No one class is at fault, as when two tags have the same name.
    return [{ typeName: "", message: messageOf(error) }];
  }
}

/** Call it before a game is given any other game's state. */
export function noteBoot(game: Game): void {
  if (unsavedAtBoot.has(game)) return;
  unsavedAtBoot.set(game, checkSaving(game).map(({ typeName }) => typeName));
}

export function takeState(game: Game): CarriedState {
  // The next game's bindings may lack the source that would let go.
  releaseInput(game);
  return { save: saveForReload(game), unsavedAtBoot: unsavedAtBoot.get(game) ?? [] };
}

/**
 * Loads the state, or else lists the types, other than those in `mayDrop`, that it would lose.
 *
 * An older save can bring a dropped tag or component back. So `droppedBefore` remembers each one until
 * the code defines it again, and those are dropped without a question.
 */
export function giveState(
  game: Game,
  state: CarriedState,
  mayDrop: readonly string[],
  droppedBefore: Set<string>,
): SaveProblem[] {
  // An unregistered class that boot no longer makes was deleted, as by an undo, or made transient.
  const deleted = state.unsavedAtBoot.filter((name) =>
    !unsavedAtBoot.get(game)?.includes(name) &&
    !state.save.leftOut.some(({ typeName }) => typeName === name)
  );
  const allowed = [...mayDrop, ...deleted];
  const problems = loadAfterReload(game, state.save, allowed);
  const missing = problems.map(({ typeName }) => typeName);
  for (const name of state.save.components) {
    if (mayDrop.includes(name)) droppedBefore.add(name);
    else if (!missing.includes(name)) droppedBefore.delete(name);
  }
  const undecided = problems.filter(({ typeName }) => !droppedBefore.has(typeName));
  if (problems.length === 0 || undecided.length > 0) return undecided;
  return loadAfterReload(game, state.save, [...allowed, ...missing]);
}
