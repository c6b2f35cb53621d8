/**
 * Keeps the solo world, saved or not, while the tab is on a server. It is apart from the menu's save,
 * which it never replaces.
 *
 * @module
 */
import type { Game } from "@basalt/core";
import { readFromTab, writeToTab } from "./tab_storage.ts";

const WORLD_KEY = "sandbox solo world";
const WAS_ONLINE_KEY = "sandbox was online";

/** Says whether the browser had room for it. */
export function storeSoloWorld(game: Game): boolean {
  const characters = Array.from(game.save(), (byte) => String.fromCharCode(byte));
  // An older world must not come back in place of one that did not fit.
  writeToTab(WORLD_KEY, undefined);
  return writeToTab(WORLD_KEY, btoa(characters.join("")));
}

/** Notes which kind of page this is. The world comes back after an online one, not after a reload. */
export function noteOnline(isOnline: boolean): void {
  writeToTab(WAS_ONLINE_KEY, isOnline ? "yes" : undefined);
}

/** Loads the stored world if the tab is back from a server. Gives the reason if that fails. */
export function restoreSoloWorld(game: Game): string | undefined {
  const stored = readFromTab(WAS_ONLINE_KEY) && readFromTab(WORLD_KEY);
  if (!stored) return undefined;
  try {
    game.load(Uint8Array.from(atob(stored), (character) => character.charCodeAt(0)));
  } catch (error) {
    return (error as Error).message;
  }
  // It was stored from the pause menu.
  game.resume();
  return undefined;
}
