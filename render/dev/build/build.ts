import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { checkImports } from "../bundle/check_imports.ts";
import { bundle, importMapFlag, Scratch } from "../bundle/deno.ts";
import { readGraph } from "../bundle/graph.ts";
import { readPage } from "../site/page.ts";
import { findGame, listAssets } from "../site/public_files.ts";
import { hashOf } from "../support/files.ts";
import { Refusal } from "../support/refusal.ts";
import { Output, type Site } from "./output.ts";

export interface BuildOptions {
  readonly out: string | undefined;
  readonly webGpu: boolean;
}

export async function build(given: string, options: BuildOptions): Promise<void> {
  const folder = findGame(given, "build"), out = options.out ?? join(given, "dist");
  const output = new Output(out, folder), page = readPage(folder), assets = listAssets(folder);
  if (page.problems.length > 0) {
    throw new Refusal(`Cannot build ${given}: ${page.problems.join("\n")}`);
  }
  const code = await bundleGame(folder, page.entry!, options.webGpu);
  // A new name for new code, so that no cache serves the old.
  const script = `game-${hashOf(code).slice(0, 8)}.js`;
  const html = page.withScript(`<script type="module" src="./${script}"></script>`);

  const site = new Map<string, Uint8Array>([[script, new TextEncoder().encode(code)]]);
  for (const name of [...page.linked, ...assets.names]) {
    if (name !== "index.html") site.set(name, readFileSync(join(folder, name)));
  }
  // Last, so that it never names a file that is not there yet. Its mark says that it is UTF-8.
  site.set("index.html", new TextEncoder().encode(`\uFEFF${html}`));
  output.replaceWith(site);

  for (const objection of assets.leftOut) console.error(`Left out: ${objection}`);
  console.log(`Built ${out} for ${options.webGpu ? "WebGPU, or else WebGL2" : "WebGL2"}`);
  console.log(sizesOf(site));
}

async function bundleGame(folder: string, entry: string, webGpu: boolean): Promise<string> {
  const graph = await readGraph(folder, entry, webGpu);
  using scratch = new Scratch();
  const args = ["--minify", importMapFlag(scratch, graph.scopes), entry];
  const files = await bundle(folder, scratch, args);
  checkImports(graph, folder);
  return [...files].find(([name]) => name.endsWith(".js"))![1];
}

/** A line for each file, but one for all of assets/, and a total. */
function sizesOf(site: Site): string {
  const rows = new Map<string, { plain: number; zipped: number }>();
  const files = [...site].map(([name, bytes]) => ({
    name: name.startsWith("assets/") ? "assets/" : name,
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
    `  ${name.padEnd(width)} ${kilobytes(plain)} ${kilobytes(zipped)} gzipped`
  ).join("\n");
}
