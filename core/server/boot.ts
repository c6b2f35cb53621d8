/** Calls the game's `boot`. */
import { show } from "../errors/checks.ts";
import { Game } from "../game/game.ts";
import type { Settings } from "./settings.ts";
import { TimeoutError, withTimeout } from "./timeout.ts";

const BOOT_SECONDS = 60;

/** It gives up after a minute, or when `signal` aborts. */
export async function bootGame(
  { boot, seed, folder }: Settings,
  room: string,
  isNew: boolean,
  signal: AbortSignal = new AbortController().signal,
): Promise<Game> {
  const booting = Promise.resolve().then(() => boot(room, { seed, folder, isNew }));
  try {
    const game: unknown = await withTimeout(booting, BOOT_SECONDS, signal);
    if (game instanceof Game) return game;
    throw new TypeError(`Cannot start a room: boot must return a Game, but returned ${show(game)}`);
  } catch (error) {
    // A boot that was given up on may still finish.
    booting.then((game) => game.dispose()).catch(() => {});
    if (!(error instanceof TimeoutError)) throw error;
    throw new Error(`Cannot start a room: boot did not finish in ${BOOT_SECONDS} s`);
  }
}
