/** Runs Deno's own tools, so that imports resolve just as they do under `deno run`. */
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { cleanUp } from "../support/exit.ts";
import { pathFrom, readText } from "../support/files.ts";
import { Refusal } from "../support/refusal.ts";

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
  const complaint = new TextDecoder().decode(stderr)
    .replace(/^(error: bundling failed|Stack backtrace:)[^]*/m, "")
    .replace(/^ *note: You can mark the path.*\n/gm, "")
    .replace(/^error: /gm, "");
  throw new Refusal(`Cannot bundle the game: ${shortenUrls(complaint.trim(), folder)}`);
}

/** Writes each file URL in a text as a path from the game's folder. */
export function shortenUrls(text: string, folder: string): string {
  return text.replace(/file:\/\/\/[^\s"]+/g, (url) => pathFrom(folder, fileURLToPath(url)));
}

/** A temporary folder outside the game's, for the bundler's input and output. */
export class Scratch implements Disposable {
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
export function importMapFlag(scratch: Scratch, scopes: Scopes): string {
  return `--import-map=${scratch.write("import_map.json", JSON.stringify({ scopes }))}`;
}

/** Bundles for a browser, and gives each file of the result by name. */
export async function bundle(
  folder: string,
  scratch: Scratch,
  args: string[],
): Promise<Map<string, string>> {
  const out = join(scratch.folder, "out");
  // Saves know systems by function name, and the bundler renames those that collide.
  const flags = ["--quiet", "--platform=browser", "--keep-names", `--outdir=${out}`];
  await runDeno(folder, ["bundle", ...flags, ...args]);
  return new Map(
    readdirSync(out).map((name) => {
      const text = readText(join(out, name));
      return [name, name.endsWith(".map") ? withSourcesFrom(folder, out, text) : text];
    }),
  );
}

/** A source map whose paths start at the game's folder instead of the temporary one. */
function withSourcesFrom(folder: string, out: string, text: string): string {
  const map: { sources: string[] } = JSON.parse(text), base = pathToFileURL(`${out}/`);
  const sources = map.sources.map((source) => {
    const url = new URL(source, base);
    return url.protocol === "file:" ? pathFrom(folder, fileURLToPath(url)) : source;
  });
  return JSON.stringify({ ...map, sources });
}
