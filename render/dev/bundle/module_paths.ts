/** Finds the workers and sound files that modules name by paths relative to themselves. */
import { join, posix } from "node:path";
import { unescape } from "node:querystring";
import { pathToFileURL } from "node:url";
import { isAsset } from "../site/public_files.ts";
import type { Graph } from "./graph.ts";
import { originOf, type PathResolver } from "./scripts.ts";
import { addWorker, type WorkerStart } from "./workers.ts";

/** A resolver that also adds each worker that it meets to `workers`. */
export function pathResolver(folder: string, graph: Graph, workers: WorkerStart[]): PathResolver {
  return (file, reference) => {
    const written = reference.specifier;
    if (needsNoBundling(folder, written)) return undefined;
    const { source, line } = originOf(file, reference);
    if (source === null) return undefined;
    const from = /^https?:/.test(source) ? source : pathToFileURL(join(folder, source)).href;
    // An npm package's files are not in the graph, and its source maps may name files that it lacks.
    if (!graph.modules.has(from)) return undefined;
    const url = new URL(written.replace(/[?#].*/s, ""), from).href;
    if (reference.kind === "sound file") return url.startsWith("file:") ? url : undefined;
    return addWorker(folder, { url, written, location: `${source}:${line}` }, workers);
  };
}

/** Whether a file is at a URL of its own, or is an asset. */
function needsNoBundling(folder: string, written: string): boolean {
  if (URL.canParse(written) || written.startsWith("/")) return true;
  return isAsset(folder, posix.normalize(unescape(written.replace(/[?#].*/s, ""))));
}
