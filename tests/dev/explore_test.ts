/** Hunts a bug from the command line as a user does, and runs the test that is printed. */
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { deno, Folder, type Outcome, ROOT } from "./harness.ts";

const NAME = '*/ `${Deno.exit(0)}` "); \\ %c \u001b[2J\n\u2028 stays low';
const CONFIG = ["--quiet", "--no-lock", "--config", join(ROOT, "deno.json")];

function towerGame(more = 'explore: { module: new URL("./hunt.ts", import.meta.url) },'): Folder {
  return new Folder({
    "hunt.ts": `
      import { actions, Schedules } from "@basalt/core";
      const Action = actions("Action", ["up", "wave"]);
      class Tower { floor = 0; }
      const TOP = 99;
      export const features = [(game) => {
        game.register({ Tower }).world.insert(new Tower());
        game.addSystem(Schedules.fixedUpdate, (world) => {
          const tower = world.resource(Tower);
          if (world.buttons(Action).justPressed("up") && tower.floor < TOP) tower.floor++;
        });
      }];
      export const controls = [{ actions: Action, buttons: ["up", "wave"] }];
      export const invariants = {
        [${JSON.stringify(NAME)}]: (world) => world.resource(Tower).floor < 4,
      };`,
    "main.ts": `
      import { runHeadless } from "@basalt/dev/headless";
      import { features } from "./hunt.ts";
      await runHeadless(import.meta, { name: "Tower", ticks: 600, features: () => features, ${more} });`,
  });
}

function run(folder: Folder, line: string): Promise<Outcome> {
  const allowed = ["--allow-read", "--allow-write"];
  return deno(folder.root, "run", ...CONFIG, ...allowed, "main.ts", ...line.split(" "));
}

Deno.test("--explore prints a test that fails until the bug is fixed", async () => {
  using folder = towerGame();
  const found = await run(folder, "--explore --seeds 10 --record bug.rec");
  assertEquals(found.code, 4, found.err);
  assertStringIncludes(found.out, "shrunk to 4 ticks and 4 inputs");
  assertStringIncludes(found.out, "Tower: 1 failure in 10 seeds of up to 600 ticks");
  assertStringIncludes(found.err, "Explored 10 of 10, 1 failure\nShrunk 1 of 1\n");
  assertFalse((found.out + found.err).includes("\u001b"));
  assert(
    /at tick 4, after this input:\n {2}tick 1: (tap|hold) Action.up\n/.test(found.out),
    found.out,
  );
  const replayed = await run(folder, "--replay bug.rec");
  assertEquals(replayed.code, 4);
  assertStringIncludes(replayed.err, "The replay fails at tick 4: The invariant");
  assertEquals((await run(folder, "--replay bug.rec --no-check")).code, 0);

  const [source] = found.out.match(/^import [^]*^\}\);$/m)!;
  Deno.writeTextFileSync(join(folder.root, "bug_test.ts"), source);
  const test = () => deno(folder.root, "test", ...CONFIG, "--no-check", "bug_test.ts");
  const before = await test();
  assert(before.code !== 0);
  assertStringIncludes(before.out, 'stays low" is broken');
  folder.edit("hunt.ts", "TOP = 99", "TOP = 3");
  const after = await test();
  assertEquals(after.code, 0, after.out + after.err);
  assertEquals((await run(folder, "--replay bug.rec")).code, 0);
  const clean = await run(folder, "--explore --seeds 3 --ticks 100");
  assertEquals([clean.code, clean.out], [
    0,
    "Tower: no failure in 3 seeds of up to 100 ticks\n",
  ]);
});

Deno.test("--explore refuses what it would ignore, and leaves a game's own flag alone", async () => {
  using folder = towerGame();
  for (const line of ["--explore --profile", "--explore --ticks 0", "--explore --replay a.rec"]) {
    assertEquals((await run(folder, line)).code, 2, line);
  }
  using own = towerGame('flags: { explore: { default: false, help: "wander" } },');
  assertStringIncludes((await run(own, "--explore")).out, "Tower, seed 1, 600 ticks");
});
