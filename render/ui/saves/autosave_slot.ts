import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import { createStore, get, promisifyRequest, type UseStore } from "idb-keyval";

/** What a slot is doing. It writes only while it is "saving". */
export type AutosaveState =
  | { readonly kind: "loading" | "saving" | "in another tab" | "off" }
  | { readonly kind: "unloadable"; readonly problem: string; readonly bytes: Uint8Array };

/**
 * One page's use of an automatic save. It outlasts the game, which a code edit replaces.
 *
 * The tab that last loaded the save is its **owner**, and only the owner writes. The owner's id is
 * in `localStorage`, because a page that is closing can check that without waiting.
 */
export class AutosaveSlot {
  state: AutosaveState = { kind: "loading" };
  /** Why the save could not be read, or why the last write failed. */
  problem: string | undefined;
  onChange = (): void => {};
  readonly #key: string;
  readonly #id = String(Math.random());
  readonly #page = document.defaultView!;
  #store: UseStore | undefined;
  #loadCount = 0;

  constructor(name: string) {
    this.#key = `basalt autosave ${name}`;
  }

  /** Becomes the owner, and continues from the save if there is one. The game waits, paused. */
  async load(game: Game): Promise<void> {
    const count = ++this.#loadCount;
    const isCurrent = (): boolean => count === this.#loadCount && !game.disposed;
    this.#change({ kind: "loading" });
    game.pause();
    let bytes: Uint8Array | undefined;
    try {
      this.#page.localStorage.setItem(this.#key, this.#id);
      this.#store ??= createStore("keyval-store", "keyval");
      bytes = await get<Uint8Array>(this.#key, this.#store);
    } catch (error) {
      // There may be a save, so nothing is written during this visit.
      if (isCurrent()) this.play(game, "off", messageOf(error));
      return;
    }
    if (!isCurrent()) return;
    try {
      if (bytes !== undefined) game.load(bytes);
    } catch (error) {
      return this.#change({ kind: "unloadable", problem: messageOf(error), bytes: bytes! });
    }
    this.play(game, "saving");
  }

  play(game: Game, kind: "saving" | "off", problem?: string): void {
    game.resume();
    this.#change({ kind }, problem);
  }

  /** Stops saving, and pauses the game, if another tab has become the owner. */
  checkOwner(game: Game): void {
    if (this.state.kind !== "saving") return;
    const owner = this.#page.localStorage.getItem(this.#key);
    if (owner === null || owner === this.#id) return;
    game.pause();
    this.#change({ kind: "in another tab" });
  }

  /** Never rejects. A failure sets `problem`, and leaves the previous save as it is. */
  async save(game: Game): Promise<void> {
    let problem: string | undefined;
    try {
      this.checkOwner(game);
      if (this.state.kind !== "saving") return;
      const bytes = game.save();
      await this.#store!("readwrite", (store) => {
        store.put(bytes, this.#key);
        // Otherwise the browser would wait to hear from the page again, which may have closed.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
    } catch (error) {
      problem = messageOf(error);
    }
    if (problem !== this.problem) this.#change(this.state, problem);
  }

  #change(state: AutosaveState, problem?: string): void {
    this.state = state;
    this.problem = problem;
    this.onChange();
  }
}

const slotsOfPages = new WeakMap<Document, Map<string, AutosaveSlot>>();

export function autosaveSlot(name: string): AutosaveSlot {
  if (!slotsOfPages.has(document)) slotsOfPages.set(document, new Map());
  const slots = slotsOfPages.get(document)!;
  if (!slots.has(name)) slots.set(name, new AutosaveSlot(name));
  return slots.get(name)!;
}
