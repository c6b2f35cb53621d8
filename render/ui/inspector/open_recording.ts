/** Puts a recording in place of a running game, and the game back again. */
import type { Game } from "@basalt/core";

/** A timeline does not tell its limits, so a history that comes back has the usual length. */
const HISTORY_SECONDS = 60;

/** A game that a recording has displaced. */
export interface StoredGame {
  readonly save: Uint8Array;
  readonly tick: number;
  readonly digest: string;
  readonly paused: boolean;
  readonly timeScale: number;
  readonly keepsHistory: boolean;
  /** A recording of its history. */
  readonly past: Uint8Array | undefined;
}

/** Throws the reason, if the game cannot have a timeline. */
export function checkCanOpen(game: Game): void {
  if (!game.timeline) game.keepHistory().stop();
}

/** Leaves the game paused at the recording's start. If it throws, the game is as it was. */
export function openRecording(game: Game, bytes: Uint8Array, check: boolean): StoredGame {
  const stored = store(game);
  game.openTimeline(bytes, { check });
  game.pause();
  return stored;
}

export function returnTo(game: Game, stored: StoredGame): void {
  if (!reopenPast(game, stored)) game.load(stored.save);
  if (stored.keepsHistory) game.keepHistory({ seconds: HISTORY_SECONDS });
  else game.timeline?.stop();
  game.world.clock.paused = stored.paused;
  game.world.clock.timeScale = stored.timeScale;
}

function store(game: Game): StoredGame {
  const { tick, clock: { paused, timeScale } } = game.world;
  const save = game.save();
  const keepsHistory = game.timeline !== undefined;
  return { save, tick, digest: game.digest(), paused, timeScale, keepsHistory, past: pastOf(game) };
}

function pastOf({ timeline }: Game): Uint8Array | undefined {
  try {
    return timeline?.recording();
  } catch {
    // The past does not replay, but the present can still be kept.
    return undefined;
  }
}

/** Returns whether the game is now in the stored state. After a code edit, its past may not lead there. */
function reopenPast(game: Game, { past, tick, digest, paused, timeScale }: StoredGame): boolean {
  if (!past) return false;
  try {
    game.openTimeline(past).seek(tick);
    Object.assign(game.world.clock, { paused, timeScale });
    return game.digest() === digest;
  } catch {
    return false;
  }
}
