/** Names and checks the module of each `new Worker(new URL("./worker.ts", import.meta.url))`. */
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { hashOf, tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { type BundledFile, shortenUrls } from "./deno.ts";
import { safeName } from "./scripts.ts";
import { findImportMetaMain } from "./syntax.ts";

/** A path that a module gives relative to itself. */
export interface ModulePath {
  /** Where it leads. */
  readonly url: string;
  readonly written: string;
  /** Such as `world/mesher.ts:12`. */
  readonly location: string;
}

/** A place where a worker is started. */
export interface WorkerStart extends ModulePath {
  /** The name of its entry script. */
  readonly name: string;
}

/** Adds the worker at `path` to `found`, and gives the name of its entry script. */
export function addWorker(folder: string, path: ModulePath, found: WorkerStart[]): string {
  const stem = safeName(posix.parse(new URL(path.url).pathname).name);
  const name = `${stem}-${hashOf(shortenUrls(path.url, folder)).slice(0, 8)}.js`;
  found.push({ ...path, name });
  return name;
}

/** Under Deno `import.meta.main` is true in a worker's own module, but a browser does not set it. */
export function withImportMetaMain({ code, map }: BundledFile): BundledFile {
  for (const { start, end } of findImportMetaMain(code)) {
    // The padding keeps every column where the source map has it.
    code = code.slice(0, start) + "true".padEnd(end - start) + code.slice(end);
  }
  return { code, map };
}

export function checkWorkerExists({ url, written, location }: WorkerStart): void {
  if (!url.startsWith("file:") || tryStat(fileURLToPath(url))?.isFile()) return;
  throw new UserError(
    `Cannot bundle the game: ${location} starts a worker from ${written}, which is not a file. ` +
      "Give its whole name, as a path from that module",
  );
}
