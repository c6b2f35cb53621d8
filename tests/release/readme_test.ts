/** What the README promises a newcomer. `markdown_test.ts` checks that its links resolve. */
import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { join } from "node:path";
import { Folder, ROOT } from "../dev/harness.ts";
import { anchorsOf, relativeLinksOf } from "./markdown.ts";

const README = Deno.readTextFileSync(join(ROOT, "README.md"));

/** Runs a script with no permissions, and returns what it prints. */
async function outputOf(code: string): Promise<string> {
  using folder = new Folder({ "game.ts": code });
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--config", join(ROOT, "deno.json"), join(folder.root, "game.ts")],
  }).output();
  assert(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

Deno.test("the README's game fits in 15 lines, and its seed decides the race", async () => {
  const [, code] = README.match(/^```ts\n([^]*?)\n```/m)!;
  assert(code.split("\n").length <= 15);
  const race = await outputOf(code);
  assertEquals(race.match(/^Lane \d: [1-9]\.\d+ m$/gm)?.length, 3, race);
  assertEquals(await outputOf(code), race);
  assertNotEquals(await outputOf(code.replace("seed: 7", "seed: 8")), race);
});

Deno.test("the README links to the long example", () => {
  assert(relativeLinksOf(README).some((link) => link.startsWith("examples/cubes")));
});

Deno.test("the README lists each page of the manual once, in four groups", () => {
  const manual = README.split(/^## /m).find((section) => section.startsWith("Manual"))!;
  const pages = [...Deno.readDirSync(join(ROOT, "docs"))]
    .map(({ name }) => `docs/${name}`)
    .filter((path) => path.endsWith(".md"));
  assertEquals(anchorsOf(manual), ["start", "guides", "reference", "internals"]);
  assertEquals(relativeLinksOf(manual).sort(), pages.sort());
});
