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
 * A game's one save in the browser, and how the present run stands to it. A **run** lasts from a
 * boot, a restart or a load until the next.
 */
export class SaveSlot {
  /** Whether the player has been asked to continue from the save, or has no need to be. */
  hasOffered: boolean;
  readonly #game: Game;
  readonly #key: string;
  #known: KnownSave | undefined;

  /** `previous` is the slot of the game that this one replaces, whose state it may have taken over. */
  constructor(game: Game, name: string, previous: SaveSlot | undefined) {
    this.#game = game;
    this.#key = `basalt save ${name}`;
    this.hasOffered = game.world.tick > 0;
    if (previous && game.world.tick > 0) this.#known = previous.#known;
    // It outlasts the menu, which is not shown while a result's button restarts the game.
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

  /** Whether saving would replace what another run, or another tab, has saved. */
  async holdsAnotherRun(): Promise<boolean> {
    const stored = await this.read();
    if (!stored) return false;
    return !this.#known || indexedDB.cmp(stored, this.#known.bytes) !== 0;
  }

  async save(): Promise<void> {
    const saved = { bytes: this.#game.save(), tick: this.#game.world.tick };
    await set(this.#key, saved.bytes);
    this.#known = saved;
  }

  /** Leaves the game paused or running, as it was. */
  load(bytes: Uint8Array): void {
    const { world } = this.#game;
    const { paused } = world.clock;
    this.#game.load(bytes);
    world.clock.paused = paused;
    this.#known = { bytes, tick: world.tick };
  }
}

const slotsOfGames = new WeakMap<Game, Map<string, SaveSlot>>();
/** The last slot of each name on each page, for the game that an edit puts in place of its own. */
const latestSlots = new WeakMap<Document, Map<string, SaveSlot>>();

function mapIn<K extends object>(
  maps: WeakMap<K, Map<string, SaveSlot>>,
  key: K,
): Map<string, SaveSlot> {
  if (!maps.has(key)) maps.set(key, new Map());
  return maps.get(key)!;
}

/** The game's slot of that name, which is the same one each time that a menu appears. */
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
