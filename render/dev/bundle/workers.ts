/** Finds the module of each `new Worker(new URL("./worker.ts", import.meta.url))`. */
import { join, posix } from "node:path";
import { unescape } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isAsset } from "../site/public_files.ts";
import { hashOf, tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { type BundledFile, shortenUrls } from "./deno.ts";
import type { Graph } from "./graph.ts";
import { originOf, safeName, type WorkerResolver } from "./scripts.ts";
import { findImportMetaMain } from "./syntax.ts";

/** A place where a worker is started. */
export interface WorkerStart {
  /** The URL of the worker's module. */
  readonly url: string;
  /** The name of its entry script. */
  readonly name: string;
  readonly written: string;
  /** Such as `world/mesher.ts:12`. */
  readonly location: string;
}

/** A resolver that adds each worker that it meets to `found`. */
export function collectWorkers(folder: string, graph: Graph, found: WorkerStart[]): WorkerResolver {
  return (file, reference) => {
    const written = reference.specifier;
    if (needsNoBundling(folder, written)) return undefined;
    const { source, line } = originOf(file, reference);
    if (source === null) return undefined;
    const from = /^https?:/.test(source) ? source : pathToFileURL(join(folder, source)).href;
    // An npm package's files are not in the graph, and its source maps may name files that it lacks.
    if (!graph.modules.has(from)) return undefined;
    const url = new URL(written.replace(/[?#].*/s, ""), from);
    const stem = safeName(posix.parse(url.pathname).name);
    const name = `${stem}-${hashOf(shortenUrls(url.href, folder)).slice(0, 8)}.js`;
    found.push({ url: url.href, name, written, location: `${source}:${line}` });
    return name;
  };
}

/** Whether a worker's script is at a URL of its own, or is an asset. */
function needsNoBundling(folder: string, written: string): boolean {
  if (URL.canParse(written) || written.startsWith("/")) return true;
  return isAsset(folder, posix.normalize(unescape(written.replace(/[?#].*/s, ""))));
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
