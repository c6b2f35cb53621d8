/**
 * Saves the last commit of rooms that threw. Their logs replay only under the rules that wrote them,
 * so a log that outlived the server would keep the corrected game from starting.
 *
 * @module
 */
import { messageOf } from "../errors/checks.ts";
import { bootGame } from "./boot.ts";
import { quote } from "./log.ts";
import type { RoomContext } from "./room.ts";
import { type Store, StoreError } from "./store/mod.ts";

export class FailedRooms {
  /** The rooms that have thrown since the server started. */
  readonly names = new Set<string>();
  readonly #saving = new Map<string, Promise<void>>();
  readonly #context: RoomContext;
  readonly #store: Store;
  readonly #onStoreFailure: (error: StoreError) => void;

  constructor(context: RoomContext, store: Store, onStoreFailure: (error: StoreError) => void) {
    this.#context = context;
    this.#store = store;
    this.#onStoreFailure = onStoreFailure;
  }

  /** The rooms that are not running and have a log on disk. */
  get unsaved(): ReadonlySet<string> {
    return this.#context.settings.store === undefined ? new Set() : this.#store.unfinishedRooms;
  }

  /** Begins to save a room that has been abandoned. */
  add(name: string): void {
    this.names.add(name);
    if (!this.unsaved.has(name)) return;
    this.#saving.set(name, this.#save(name).finally(() => this.#saving.delete(name)));
  }

  /** The save that must end before the room starts again, if there is one. */
  savingOf(name: string): Promise<void> | undefined {
    return this.#saving.get(name);
  }

  async waitForSaves(): Promise<void> {
    await Promise.all(this.#saving.values());
  }

  /** Tries once more to save each room that has a log. No room may be running or starting. */
  async saveRest(): Promise<void> {
    for (const name of this.unsaved) await this.#save(name);
  }

  async #save(name: string): Promise<void> {
    const { settings, reporter } = this.#context;
    try {
      using game = await bootGame(settings, name, false);
      this.#store.finishRoom(name, game);
      reporter.log.write(`Saved room ${quote(name)} as it was at its last commit`);
    } catch (error) {
      let problem = messageOf(error);
      if (error instanceof StoreError && error.kind === "rulesChanged") {
        // The rules have not changed, so the error's own advice does not apply.
        problem = error.cause === undefined
          ? "its log replays to another state, so the game is not deterministic"
          : messageOf(error.cause);
      } else if (error instanceof StoreError && error.kind !== "unsaveable") {
        return this.#onStoreFailure(error);
      }
      reporter.log.write(`Cannot save room ${quote(name)}, which keeps its log: ${problem}`);
    }
  }
}
