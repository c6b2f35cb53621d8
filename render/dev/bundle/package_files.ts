/**
 * A **package file** is a file of an npm package that is not a script, such as WebAssembly or a font.
 * Code names it as `import.meta.resolve("npm:package@1.0.0/file.wasm")`, which Deno understands and a
 * browser does not, so the file goes beside the page and the string becomes its URL.
 */
import { unescape } from "node:querystring";
import { fileURLToPath } from "node:url";
import { tryStat } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { type CopiedFile, type CopiedFiles, readCopiedFile } from "./copied_files.ts";
import { runDeno } from "./deno.ts";
import { originOf, type Script } from "./scripts.ts";

/** What `import.meta.resolve` gave, or why it threw. */
interface Resolution {
  readonly url?: string;
  readonly error?: string;
}

/** The files that some scripts name. Those in `known` are not read again. */
export async function readPackageFiles(
  folder: string,
  scripts: Iterable<Script>,
  known: CopiedFiles = new Map(),
): Promise<CopiedFiles> {
  const uses = [...scripts].flatMap((script) =>
    script.links.filter(({ kind }) => kind === "package file").map((link) => ({ script, link }))
  );
  const unknown = uses.map(({ link }) => link.specifier).filter((name) => !known.has(name));
  const resolutions = await resolveWithDeno(folder, [...new Set(unknown)]);
  const files = new Map<string, CopiedFile>();
  for (const { script, link } of uses) {
    const { specifier } = link;
    if (files.has(specifier)) continue;
    const file = known.get(specifier) ?? readResolved(specifier, resolutions[specifier]);
    if (typeof file === "string") {
      const { source, line } = originOf(script, link);
      throw new UserError(`Cannot bundle the game: ${source}:${line} names ${specifier}, ${file}`);
    }
    files.set(specifier, file);
  }
  return files;
}

/** The file, or the end of a sentence that says why there is none. */
function readResolved(specifier: string, { url, error }: Resolution): CopiedFile | string {
  if (unescape(specifier).split(/[\\/]/).includes("..")) return "which leads out of its package";
  if (error !== undefined) return `which Deno cannot find: ${error.split("\n")[0]}`;
  if (!url?.startsWith("file:")) {
    return "but Deno cannot install that package. Check its name and version";
  }
  const path = fileURLToPath(url);
  if (!tryStat(path)?.isFile()) {
    return "but that package has no such file. Give the file's path from the top of the package";
  }
  return readCopiedFile(path);
}

/** `deno eval` takes the configuration, lock file and node_modules of the folder that it runs in. */
async function resolveWithDeno(
  folder: string,
  specifiers: readonly string[],
): Promise<Record<string, Resolution>> {
  if (specifiers.length === 0) return {};
  const imports = specifiers.map((specifier) => `import(${JSON.stringify(specifier)})`);
  // Deno resolves only into the packages of its module graph, which an import that never runs joins.
  const script = `const neverCalled = () => [${imports}];
    const resolutions = {};
    for (const specifier of ${JSON.stringify(specifiers)}) {
      try {
        resolutions[specifier] = { url: import.meta.resolve(specifier) };
      } catch (error) {
        resolutions[specifier] = { error: error.message };
      }
    }
    console.log(JSON.stringify(resolutions));`;
  return JSON.parse(await runDeno(folder, ["eval", "--quiet", script]));
}
