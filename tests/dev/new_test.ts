import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { resolve } from "node:path";
import { assertRefused, deno, dev, Folder, ROOT, succeeding } from "./harness.ts";

Deno.test("a new game links this clone, and passes its test and Deno's checks", async () => {
  using folder = new Folder();
  await dev(folder, "new", "games/<b> & co");
  const game = folder.path("games/<b> & co");
  const { links } = JSON.parse(folder.read("games/<b> & co/deno.json"));
  assertEquals(links.map((link: string) => resolve(game, link)), [resolve(ROOT)]);
  assertStringIncludes(folder.read("games/<b> & co/index.html"), "<title>&#60;b&#62; &#38; co<");

  // `deno check` covers the test's types too.
  const commands = [["task", "test", "--no-check"], ["check"], ["lint"], ["fmt", "--check"]];
  const outcomes = await Promise.all(commands.map((args) => deno(game, ...args)));
  for (const { code, out, err } of outcomes) assertEquals(code, 0, out + err);
  assertStringIncludes(outcomes[0].out, "3 passed | 0 failed");
});

Deno.test("a new game has the headless command line", async () => {
  using folder = new Folder();
  await dev(folder, "new", ".");
  const headless = async (...args: string[]) =>
    (await succeeding(deno(folder.root, "task", "--quiet", "headless", ...args))).out;

  const played = await headless(
    "--record",
    folder.path("a.rec"),
    "--screenshot",
    folder.path("a.png"),
  );
  const [, score, digest] = /^Gems, seed 1: scored (\d+)\ndigest (\w{16})\n/.exec(played)!;
  assert(Number(score) > 10, played);
  assertStringIncludes(folder.read("a.png"), "PNG");
  assertEquals(
    await headless("--replay", folder.path("a.rec")),
    `Gems, replayed: scored ${score}\ndigest ${digest}\n`,
  );
  assertStringIncludes(
    await headless("--seeds", "2"),
    `Seed 1: scored ${score}, digest ${digest}\n`,
  );
});

Deno.test("new replaces no file, and writes none if one is in its way", async () => {
  using folder = new Folder({ "a/play.tsx": "mine", "b/notes.txt": "mine" });
  await assertRefused(folder, ["new", "a"], "it already has play.tsx");
  assertEquals([folder.list("a"), folder.read("a/play.tsx")], [["play.tsx"], "mine"]);
  await assertRefused(folder, ["new", "b/notes.txt/game"], "a file is in the way");

  folder.write("c/assets", "mine");
  await assertRefused(folder, ["new", "c"], "it already has a file named assets");

  await dev(folder, "new", "b");
  assertEquals(folder.read("b/notes.txt"), "mine");
  assertStringIncludes(folder.read("b/rules.ts"), "installRules");
});
