import type { Game } from "../../game/game.ts";
import { checkExists, isInUse, realPathOf, sizeOf } from "./files.ts";
import { checkRoom } from "./recovery.ts";
import type { RoomData } from "./storage.ts";
import { storeErrorOf, withStoreErrors } from "./store_error.ts";
import { Tables } from "./tables.ts";
import { checkWal } from "./wal_check.ts";

/** A store's file as it was at one commit, which this cannot change. A server may be running on it. */
export class StoreReader implements Disposable {
  readonly label: string;
  /** Whether a server has it open. Logs are then left out, since a clean stop leaves none. */
  readonly isInUse: boolean;
  readonly #tables: Tables;

  constructor(path: string) {
    this.label = `the store ${JSON.stringify(path)}`;
    const action = `check ${this.label}`;
    let tables: Tables | undefined;
    try {
      const realPath = realPathOf(path);
      checkExists(action, realPath);
      this.isInUse = isInUse(realPath);
      if (!this.isInUse && sizeOf(`${realPath}-wal`) > 0) checkWal(action, realPath);
      this.#tables = tables = new Tables(realPath, "read");
      tables.database.exec("BEGIN");
      tables.verify(action);
    } catch (cause) {
      tables?.close();
      throw storeErrorOf(action, cause);
    }
  }

  get roomNames(): readonly string[] {
    return [...this.#tables.listRooms()];
  }

  read(name: string): RoomData {
    const action = `read ${this.label}`;
    const data = withStoreErrors(action, () => this.#tables.read(action, name));
    return this.isInUse ? { ...data, entries: [] } : data;
  }

  /** Throws if the room would not open in this freshly booted game. */
  checkRoom(name: string, game: Game, dropUnreplayable: boolean): void {
    checkRoom(this, name, game, dropUnreplayable);
  }

  [Symbol.dispose](): void {
    this.#tables.close();
  }
}
