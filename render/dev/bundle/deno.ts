/** Runs Deno's own tools, so that imports resolve just as they do under `deno run`. */
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { cleanUp } from "../support/exit.ts";
import { pathFrom, readText } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { findCommonJsExports } from "./syntax.ts";

/** Runs `deno` in a game's folder, and gives what it printed. */
export async function runDeno(folder: string, args: string[]): Promise<string> {
  const stop = new AbortController();
  using _child = cleanUp(() => stop.abort());
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    cwd: folder,
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" },
    signal: stop.signal,
  }).output();
  if (success) return new TextDecoder().decode(stdout);
  const message = new TextDecoder().decode(stderr)
    .replace(/^(error: bundling failed|Stack backtrace:)[^]*/m, "")
    .replace(/^ *note: You can mark the path.*\n/gm, "")
    .replace(/^error: /gm, "");
  throw new UserError(`Cannot bundle the game: ${shortenUrls(message.trim(), folder)}`);
}

/** Writes each file URL in a text as a path from the game's folder. */
export function shortenUrls(text: string, folder: string): string {
  return text.replace(/file:\/\/\/[^\s"]+/g, (url) => pathFrom(folder, fileURLToPath(url)));
}

/** A temporary folder outside the game's, for the bundler's input and output. */
export class TempFolder implements Disposable {
  readonly folder: string = realpathSync(mkdtempSync(join(tmpdir(), "basalt-")));
  readonly #removal = cleanUp(() => rmSync(this.folder, { recursive: true, maxRetries: 3 }));

  /** Gives the file's URL. */
  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return pathToFileURL(join(this.folder, name)).href;
  }

  [Symbol.dispose](): void {
    this.#removal[Symbol.dispose]();
  }
}

/** For each module's URL, where its imports lead: the `scopes` of an import map. */
export type Scopes = Record<string, Record<string, string>>;

/** The flag that puts `scopes` in place of the game's own import map. */
export function importMapFlag(temp: TempFolder, scopes: Scopes): string {
  return `--import-map=${temp.write("import_map.json", JSON.stringify({ scopes }))}`;
}

/** A script as the bundler wrote it. */
export interface BundledFile {
  readonly code: string;
  /** Its source map. */
  readonly map: string;
}

/** Bundles for a browser, with a chunk for each dynamic import, and gives each script by name. */
export async function bundle(
  folder: string,
  temp: TempFolder,
  args: string[],
): Promise<Map<string, BundledFile>> {
  const out = join(temp.folder, "out");
  await runDeno(folder, [
    "bundle",
    "--quiet",
    "--platform=browser",
    // Saves know systems by function name, and the bundler renames those that collide.
    "--keep-names",
    "--code-splitting",
    "--sourcemap=external",
    `--outdir=${out}`,
    ...args,
  ]);
  const names = readdirSync(out).filter((name) => name.endsWith(".js")).sort();
  return new Map(names.map((name) => [name, {
    code: withNamedExports(readText(join(out, name))),
    map: withSourcesFrom(folder, out, readText(join(out, `${name}.map`))),
  }]));
}

/**
 * The chunk of a CommonJS package has only a default export, whereas under Deno `import()` gives its
 * names too. A module that exports `then` chooses what its `import()` resolves to.
 */
function withNamedExports(code: string): string {
  const exports = findCommonJsExports(code);
  if (exports === undefined) return code;
  return `${code}
const __basaltExports = { ...${exports}, default: ${exports} };
const __basaltThen = (resolve) => resolve(__basaltExports);
export { __basaltThen as then };
`;
}

/** A source map whose paths start at the game's folder instead of the temporary one. */
function withSourcesFrom(folder: string, out: string, text: string): string {
  const map: { sources: string[] } = JSON.parse(text);
  const base = pathToFileURL(`${out}/`);
  const sources = map.sources.map((source) => {
    const url = new URL(source, base);
    return url.protocol === "file:" ? pathFrom(folder, fileURLToPath(url)) : source;
  });
  return JSON.stringify({ ...map, sources });
}
