import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { isSoundName } from "../bundle/syntax.ts";
import { readPage } from "../site/page.ts";
import { findGame, listAssets } from "../site/public_files.ts";
import { hashOf } from "../support/files.ts";
import { UserError } from "../support/user_error.ts";
import { loadingScript } from "./loading/loading_screen.ts";
import { Output, type Site } from "./output.ts";
import { buildScripts, type BuiltScripts } from "./scripts.ts";

export interface BuildOptions {
  readonly out: string | undefined;
  readonly webGpu: boolean;
}

export async function build(given: string, options: BuildOptions): Promise<void> {
  const folder = findGame(given, "build");
  const out = options.out ?? join(given, "dist");
  const output = new Output(out, folder);
  const page = readPage(folder);
  const assets = listAssets(folder);
  if (page.problems.length > 0) {
    throw new UserError(`Cannot build ${given}: ${page.problems.join("\n")}`);
  }
  const scripts = await buildScripts(folder, page.entry!, options.webGpu);
  const site = new Map(scripts.files);
  for (const name of [...page.linked, ...assets.names]) {
    if (name !== "index.html") site.set(name, readFileSync(join(folder, name)));
  }
  const loading = addLoadingScreen(site, scripts);
  const html = page.withScript(
    `${loading}<script type="module" src="./${scripts.entry}"></script>`,
  );
  // Last, so that it never names a file that is not there yet. The byte order mark declares UTF-8.
  site.set("index.html", new TextEncoder().encode(`\uFEFF${html}`));
  output.replaceWith(site);

  for (const reason of assets.excluded) console.error(`Left out: ${reason}`);
  console.log(`Built ${out} for ${options.webGpu ? "WebGPU, or else WebGL2" : "WebGL2"}`);
  console.log(sizesOf(site, scripts.onDemand));
}

/** Gives its element. It has a file of its own, which a strict policy allows, unless the game is tiny. */
function addLoadingScreen(site: Map<string, Uint8Array>, { entry, preload }: BuiltScripts): string {
  const code = loadingScript(entry, preload, site);
  if (preload.length === 0) return `<script>${code}</script>`;
  const name = `game.loading-${hashOf(code).slice(0, 8)}.js`;
  site.set(name, new TextEncoder().encode(code));
  return `<script src="./${name}"></script>`;
}

/** A line for each file, but one for all of assets/, one for the other sounds, and a total. */
function sizesOf(site: Site, onDemand: ReadonlySet<string>): string {
  const rows = new Map<string, { plain: number; zipped: number }>();
  const files = [...site].map(([name, bytes]) => ({
    name: name.startsWith("assets/") ? "assets/" : isSoundName(name) ? "sounds" : name,
    plain: bytes.length,
    zipped: gzipSync(bytes).length,
  }));
  for (const file of [...files, ...files.map((file) => ({ ...file, name: "in all" }))]) {
    const { plain = 0, zipped = 0 } = rows.get(file.name) ?? {};
    rows.set(file.name, { plain: plain + file.plain, zipped: zipped + file.zipped });
  }
  const width = Math.max(...[...rows.keys()].map((name) => name.length));
  const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1).padStart(8)} kB`;
  return [...rows].map(([name, { plain, zipped }]) =>
    `  ${name.padEnd(width)} ${kilobytes(plain)} ${kilobytes(zipped)} gzipped` +
    (onDemand.has(name) ? ", on demand" : "")
  ).join("\n");
}
