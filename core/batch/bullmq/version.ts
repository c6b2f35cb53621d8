/** A module's version: a hash of its code, of everything that it imports, and of Basalt's worker. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { messageOf } from "../../errors/checks.ts";

/** The part of the output of `deno info --json` that is used here. */
interface Graph {
  readonly roots: readonly string[];
  readonly modules: readonly GraphModule[];
  readonly redirects: Readonly<Record<string, string>>;
  readonly npmPackages?: Readonly<Record<string, { name: string; version: string }>>;
}

interface GraphModule {
  readonly specifier: string;
  readonly error?: string;
  readonly local?: string;
  readonly mediaType?: string;
  readonly npmPackage?: string;
  readonly dependencies?: readonly {
    readonly isDynamic?: boolean;
    readonly code?: { readonly specifier?: string; readonly error?: string };
  }[];
}

export interface ModuleVersion {
  readonly hash: string;
  /** Whether the files on disk are still those that were hashed. */
  isCurrent(): boolean;
}

const ENTRY_POINT = new URL("./mod.ts", import.meta.url).href;
/** Deno adds this to its cached copy of a remote module. It holds the time of the download. */
const CACHE_FOOTER = /\n\/\/ denoCacheMetadata=[^\n]*$/;

export async function versionOf(module: string): Promise<ModuleVersion> {
  // Deno finds the import map from its working folder. That of the module is tried first.
  const folders = [...module.startsWith("file:") ? [new URL(".", module)] : [], Deno.cwd()];
  let failure: unknown;
  for (const folder of folders) {
    try {
      const graph = await readGraph(module, folder);
      const hash = hashGraph(graph);
      return { hash, isCurrent: () => hashGraph(graph) === hash };
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`Cannot read the module and its imports: ${messageOf(failure)}`, {
    cause: failure,
  });
}

async function readGraph(module: string, cwd: string | URL): Promise<Graph> {
  const source = [module, ENTRY_POINT].map((url) => `import ${JSON.stringify(url)};`).join("");
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", `data:text/javascript,${encodeURIComponent(source)}`],
    cwd,
    env: { NO_COLOR: "1" },
  }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(decoder.decode(stderr).trim());
  return JSON.parse(decoder.decode(stdout));
}

/** Modules are numbered in the order of their imports, so that no path affects the hash. */
function hashGraph(graph: Graph): string {
  const modules = new Map(graph.modules.map((module) => [module.specifier, module]));
  const numbers = new Map<string, number>();
  const hash = createHash("sha256");
  function visit(specifier: string, isOptional: boolean): number {
    while (!modules.has(specifier) && graph.redirects[specifier]) {
      specifier = graph.redirects[specifier];
    }
    if (numbers.has(specifier)) return numbers.get(specifier)!;
    const number = numbers.size;
    numbers.set(specifier, number);
    const module = modules.get(specifier) ?? { specifier };
    if (module.error && !isOptional) throw new Error(module.error);
    const imports: number[] = [];
    for (const { code, isDynamic = false } of module.dependencies ?? []) {
      if (code?.specifier) imports.push(visit(code.specifier, isOptional || isDynamic));
      else if (code?.error && !isOptional && !isDynamic) throw new Error(code.error);
    }
    // The root is the list of imports from `readGraph`, which holds paths.
    hash.update(JSON.stringify([number === 0 ? "" : contentOf(module, graph), imports]));
    return number;
  }
  visit(graph.roots[0], false);
  return hash.digest("hex").slice(0, 16);
}

function contentOf(module: GraphModule, graph: Graph): string {
  const { specifier, error, local, mediaType, npmPackage } = module;
  if (error) return "missing";
  const installed = npmPackage && graph.npmPackages?.[npmPackage];
  if (installed) return `${installed.name}@${installed.version}`;
  if (!local || specifier.startsWith("data:")) return specifier.replace(/^.*\/node_modules\//, "");
  const content = readFileSync(local, "latin1").replace(CACHE_FOOTER, "");
  return mediaType === "Wasm" ? content : content.replaceAll("\r\n", "\n");
}
