import { dirname } from "node:path";
import { backup } from "node:sqlite";
import { checkExists, DraftFile, realPathOf, SIDE_SUFFIXES, statOf } from "./files.ts";
import { StoreError, storeErrorOf } from "./store_error.ts";
import { Tables } from "./tables.ts";

/** More pages than a file can have. A copy in several steps would start again after each commit. */
const ALL_PAGES = 2 ** 31 - 1;

export async function copyStore(path: string, destination: string): Promise<void> {
  const action = `back up the store ${JSON.stringify(path)} to ${JSON.stringify(destination)}`;
  try {
    const source = realPathOf(path);
    checkExists(action, source);
    Deno.mkdirSync(dirname(destination), { recursive: true });
    const target = realPathOf(destination);
    checkTarget(action, source, target);
    const draft = new DraftFile(target, `${crypto.randomUUID()}.partial`);
    try {
      await copyPages(action, source, draft.path);
      finishCopy(action, draft.path);
      draft.publish();
    } finally {
      draft.discard();
    }
  } catch (cause) {
    throw storeErrorOf(action, cause);
  }
}

function checkTarget(action: string, source: string, target: string): void {
  const refusal = (kind: "inUse" | "inaccessible", problem: string): StoreError =>
    new StoreError(kind, `Cannot ${action}: the destination ${problem}. Give another`);
  if (["", ...SIDE_SUFFIXES].some((suffix) => target === source + suffix)) {
    throw refusal("inUse", "is the store itself");
  }
  if (statOf(target)?.isFile === false) throw refusal("inaccessible", "is not an ordinary file");
  // SQLite would apply that write-ahead log to the backup.
  if (statOf(`${target}-wal`)) {
    throw refusal("inUse", "has a -wal file, so it is a store that is in use or was not closed");
  }
}

async function copyPages(action: string, source: string, target: string): Promise<void> {
  const tables = new Tables(source, "read");
  try {
    tables.checkFormat(action);
    await backup(tables.database, target, { rate: ALL_PAGES });
  } finally {
    tables.close();
  }
}

/** Checks the copy, so that a damaged store never replaces a good backup. */
function finishCopy(action: string, path: string): void {
  const tables = new Tables(path, "write");
  try {
    // In this mode, reading the backup makes no files beside it.
    tables.database.exec("PRAGMA journal_mode = DELETE");
    tables.verify(action);
  } finally {
    tables.close();
  }
}
