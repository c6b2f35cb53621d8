import { checkOptions, messageOf, refuse } from "@basalt/core/support";
import { BUILT_IN_GENERATORS } from "../../terrain/built_in.ts";
import type { TerrainGenerator } from "../../terrain/generator.ts";
import type { JobResult, Reply, Request } from "./messages.ts";
import { ServedWorld } from "./served_world.ts";

/** Options for {@linkcode serveChunks}. */
export interface ServeChunksOptions {
  /** The game's own generators of endless worlds. The built-in one is always there. */
  readonly generators?: readonly TerrainGenerator[];
}

/** The part of a worker's global scope that this uses. */
interface WorkerScope {
  addEventListener(type: "message", listener: (event: { data: Request | undefined }) => void): void;
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
}

let isServing = false;

/**
 * Makes this worker generate, light and mesh chunks for the `ChunkStreamer` that started it. Call it
 * once, in the worker's module.
 *
 * ```ts ignore
 * // chunk_worker.ts
 * import { serveChunks } from "@basalt/voxel";
 * import { islands } from "./islands.ts";
 *
 * serveChunks({ generators: [islands] });
 * ```
 */
export function serveChunks(options: ServeChunksOptions = {}): void {
  const action = "serve chunks";
  checkOptions(action, options, ["generators"]);
  const { generators = [] } = options;
  if (!Array.isArray(generators) || !generators.every((each) => typeof each?.name === "string")) {
    refuse(action, "generators", "a list of generators", generators);
  }
  if (!("WorkerGlobalScope" in globalThis)) {
    throw new Error(`Cannot ${action}: this is not a worker. Call it in the worker's own module`);
  }
  if (isServing) throw new Error(`Cannot ${action}: this worker already does`);
  isServing = true;

  const scope = globalThis as unknown as WorkerScope;
  let world: ServedWorld | undefined;
  scope.addEventListener("message", ({ data: request }) => {
    try {
      if (request?.kind === "basalt.open") {
        world = new ServedWorld(request, [...generators, ...BUILT_IN_GENERATORS]);
      } else if (request?.kind === "basalt.jobs" && world) {
        const results = request.jobs.map((job) => world!.run(job));
        scope.postMessage({ kind: "basalt.done", results }, results.flatMap(buffersOf));
      }
    } catch (error) {
      world = undefined;
      scope.postMessage({ kind: "basalt.failed", cause: messageOf(error) });
    }
  });
  scope.postMessage({ kind: "basalt.ready" });
}

function buffersOf({ meshes, column, light }: JobResult): ArrayBuffer[] {
  return [meshes, column?.buffer, light?.buffer].filter((buffer) => buffer !== undefined);
}
