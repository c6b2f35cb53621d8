/** Finds the stored rooms that today's rules cannot open, without changing the store. */
import { messageOf } from "../errors/checks.ts";
import { Schema } from "../net/protocol/schema.ts";
import { bootGame } from "./boot.ts";
import { oneLine, quote } from "./log.ts";
import type { Settings } from "./settings.ts";
import { readStore, type Store, StoreError } from "./store/mod.ts";

/** Does `--check`: logs every problem, and throws if there was one. */
export async function checkStore(settings: Settings): Promise<void> {
  const log = (line: string): void => settings.log(oneLine(line));
  using store = await readStore(settings.store!);
  if (store.isInUse) log("A server is using the store, so only saves are checked. Stop it cleanly");
  const { roomNames, label } = store;
  let badCount = 0;
  for (const name of roomNames) {
    try {
      using game = await bootGame(settings, name, false);
      Schema.of("start a server", game, settings.protocol);
      store.checkRoom(name, game, settings.dropUnreplayable);
    } catch (error) {
      badCount++;
      const prefix = error instanceof StoreError ? "" : `Cannot open the room ${quote(name)}: `;
      log(prefix + messageOf(error));
    }
  }
  const result = `${roomNames.length - badCount} of ${roomNames.length} rooms can be opened`;
  if (badCount > 0) throw new Error(`Checked ${label}: only ${result}`);
  log(`Checked ${label}: ${result}`);
}

/** Throws one `StoreError`, with a line for each of these rooms that the store would refuse. */
export async function refuseUnopenableRooms(
  settings: Settings,
  store: Store,
  names: Iterable<string>,
): Promise<void> {
  const errors: StoreError[] = [];
  for (const name of names) {
    try {
      using game = await bootGame(settings, name, false);
      store.checkRoom(name, game);
    } catch (error) {
      // Any other error is the room's own failure, and is reported when the room starts.
      if (error instanceof StoreError) errors.push(error);
    }
  }
  if (errors.length === 1) throw errors[0];
  if (errors.length === 0) return;
  const lines = errors.map(({ message }) => oneLine(message));
  throw new StoreError(errors[0].kind, lines.join("\n"), { cause: new AggregateError(errors) });
}
