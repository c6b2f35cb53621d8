/** A page pays for sound and effects only if it imports them. */
import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import { deno, Folder, ROOT } from "../dev/harness.ts";

const OPTIONAL = {
  "@basalt/audio": "render/audio/",
  "@basalt/render/effects": "render/bridge/effects/",
};

/** Everything else that a page may import. */
const OTHERS = [
  "@basalt/backend/cpu",
  "@basalt/backend/web-gpu",
  "@basalt/backend/web",
  "@basalt/core/net",
  "@basalt/core",
  "@basalt/culling",
  "@basalt/render/gltf",
  "@basalt/render/voxel",
  "@basalt/render",
  "@basalt/scene",
  "@basalt/ui",
  "@basalt/voxel",
];

/** The optional entries that have code in the bundle of a page which uses all of `entries`. */
async function optionalEntriesIn(entries: string[]): Promise<string[]> {
  const lines = entries.map((entry, index) => `export * as entry${index} from "${entry}";`);
  using folder = new Folder({ "page.ts": lines.join("\n") });
  const page = join(folder.root, "page.ts");
  const flags = ["--quiet", "--platform=browser", "--config", join(ROOT, "deno.json")];
  const { code, out, err } = await deno(ROOT, "bundle", ...flags, page);
  assert(code === 0, err);
  // Unless it is minified, a bundle names each of its modules in a comment.
  return Object.entries(OPTIONAL).filter(([, path]) => out.includes(`\n// ${path}`))
    .map(([entry]) => entry);
}

Deno.test("a page that imports neither sound nor effects has none of their code", async () => {
  assertEquals(await optionalEntriesIn(OTHERS), []);
});

Deno.test("a page that imports one of them has none of the other's code", async () => {
  for (const entry of Object.keys(OPTIONAL)) {
    assertEquals(await optionalEntriesIn([entry]), [entry]);
  }
});
