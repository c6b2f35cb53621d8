import type { Game } from "@basalt/core";
import { get, set } from "idb-keyval";
import { useMemo } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";

/** The save that a run last wrote or loaded, and the tick that it holds. */
interface KnownSave {
  readonly bytes: Uint8Array;
  readonly tick: number;
}

/**
 * A game's single save in the browser, and its relation to the current run. A **run** lasts from a
 * boot, a restart or a load until the next one.
 */
export class SaveSlot {
  /** Whether the offer to continue from the save has been made, or is not needed. */
  hasOffered: boolean;
  readonly #game: Game;
  readonly #key: string;
  #known: KnownSave | undefined;

  /** `previous` is the slot of the replaced game, whose state this game may have carried over. */
  constructor(game: Game, name: string, previous: SaveSlot | undefined) {
    this.#game = game;
    this.#key = `basalt save ${name}`;
    this.hasOffered = game.world.tick > 0;
    if (previous && game.world.tick > 0) this.#known = previous.#known;
    // Watch here rather than in the menu, which may be unmounted when a result dialog restarts the
    // game.
    game.watch(({ jumped }) => {
      if (jumped) this.#known = undefined;
    });
  }

  get hasUnsavedProgress(): boolean {
    return this.#game.world.tick !== (this.#known?.tick ?? 0);
  }

  async read(): Promise<Uint8Array | undefined> {
    return await get<Uint8Array>(this.#key);
  }

  /** Whether saving would overwrite a save from another run or another tab. */
  async containsOtherRun(): Promise<boolean> {
    const stored = await this.read();
    if (!stored) return false;
    return !this.#known || indexedDB.cmp(stored, this.#known.bytes) !== 0;
  }

  async save(): Promise<void> {
    const saved = { bytes: this.#game.save(), tick: this.#game.world.tick };
    await set(this.#key, saved.bytes);
    this.#known = saved;
  }

  /** Loads a save, without changing whether the game is paused. */
  load(bytes: Uint8Array): void {
    const { world } = this.#game;
    const { paused } = world.clock;
    this.#game.load(bytes);
    world.clock.paused = paused;
    this.#known = { bytes, tick: world.tick };
  }
}

const slotsOfGames = new WeakMap<Game, Map<string, SaveSlot>>();
/** The latest slot of each name on each page, for the game that replaces it after an edit. */
const latestSlots = new WeakMap<Document, Map<string, SaveSlot>>();

function mapIn<K extends object>(
  maps: WeakMap<K, Map<string, SaveSlot>>,
  key: K,
): Map<string, SaveSlot> {
  if (!maps.has(key)) maps.set(key, new Map());
  return maps.get(key)!;
}

/** Returns the game's slot with that name. It is the same object each time a menu mounts. */
export function useSaveSlot(name: string | undefined): SaveSlot | undefined {
  const game = useGame();
  return useMemo(() => {
    if (name === undefined) return undefined;
    const own = mapIn(slotsOfGames, game);
    const latest = mapIn(latestSlots, document);
    const slot = own.get(name) ?? new SaveSlot(game, name, latest.get(name));
    own.set(name, slot);
    latest.set(name, slot);
    return slot;
  }, [game, name]);
}
