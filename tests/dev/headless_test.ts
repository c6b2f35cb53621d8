/** Runs a small game's command line as its user does. The examples' own tests cover bad files. */
import { runHeadless } from "@basalt/dev/headless";
import {
  assert,
  assertEquals,
  assertFalse,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { join } from "node:path";
import { deno, Folder, type Outcome, ROOT, succeeding } from "./harness.ts";

/** A die is rolled at each step, until the total reaches `--goal`. A press doubles a roll. */
function diceGame(more = "", guard = ""): Folder {
  return new Folder({
    "main.ts": `
      import { actions, Schedules } from "@basalt/core";
      import { runHeadless } from "@basalt/dev/headless";
      const Action = actions("Action", ["double"]);
      class Dice { total = 0; constructor(public goal = 0) {} }
      class Rolled { constructor(readonly pips: number) {} }
      const installDice = (goal) => (game) => {
        game.register({ Dice, Rolled });
        game.world.insert(new Dice(goal));
        game.addSystem(Schedules.fixedUpdate, function roll(world) {
          const pips = world.random.int(1, 7);
          world.resource(Dice).total += world.buttons(Action).justPressed("double") ? 2 * pips : pips;
          world.emit(new Rolled(pips));
        });
      };
      const check = (goal) => { if (goal < 1) throw new Error("--goal must be at least 1"); };
      ${guard} await runHeadless(import.meta, {
        name: ({ flags }) => flags.loud ? flags.title.toUpperCase() : flags.title,
        flags: {
          goal: { default: 100, help: "the total to reach", check },
          title: { default: "Dice", help: "what to call it" },
          loud: { default: false, help: "shout the title", needs: "title" },
        },
        features: ({ flags }) => [installDice(flags.goal)],
        input: (world) => world.tick % 3 === 0 && world.buttons(Action).tap("double"),
        outcome(world) {
          const { total, goal } = world.resource(Dice);
          return total >= goal ? "reached " + total + "\\nat tick " + world.tick : undefined;
        },
        isWon: (world) => world.resource(Dice).total % 2 === 0,
        count: (world) => world.events(Rolled).map(({ pips }) => pips > 3 ? "high" : "low"),
        ${more}
      });`,
  });
}

/** With no permission but those that `line` starts with. */
function run(folder: Folder, line = ""): Promise<Outcome> {
  const words = line.split(" ").filter(Boolean);
  const allowed = words.filter((word) => word.startsWith("--allow"));
  const config = ["--quiet", "--no-lock", "--config", join(ROOT, "deno.json")];
  return deno(folder.root, "run", ...config, ...allowed, "main.ts", ...words.slice(allowed.length));
}

const FILES = "--allow-read --allow-write";
const output = async (folder: Folder, line = "") => (await succeeding(run(folder, line))).out;
const digestOf = (out: string) => /digest (\w{16})/.exec(out)![1];

Deno.test("it plays to the outcome with no permission, and counts what happened", async () => {
  using folder = diceGame();
  const out = await output(folder, "--seed 4");
  const report =
    /^Dice, seed 4: reached (\d+)\nat tick (\d+)\n +(\d+) high\n +(\d+) low\ndigest \w+\n$/;
  const [total, tick, high, low] = report.exec(out)!.slice(1).map(Number);
  assert(total >= 100 && total < 112);
  assertEquals(high + low, tick);
});

Deno.test("--ticks stops it early, --profile adds the systems, and own flags arrive", async () => {
  using folder = diceGame("ticks: 500,");
  const out = await output(folder, "--ticks 7 --profile --title bones --loud");
  assert(/^BONES, seed 1, 7 ticks\n[^]*digest \w+\n\n[^]*\broll\b/.test(out), out);
  assertStringIncludes(await output(folder, "--goal 1000000"), "Dice, seed 1, 500 ticks\n");
});

Deno.test("a replay has the recorded input and length, whatever the default of --ticks", async () => {
  using folder = diceGame("ticks: 5,");
  const played = await output(folder, `${FILES} --seed 9 --ticks 15 --record a.rec`);
  assertEquals(
    await output(folder, "--allow-read --replay a.rec"),
    played.replace("seed 9", "replayed"),
  );
  assertEquals(
    digestOf(await output(folder, "--allow-read --replay a.rec --ticks 6")),
    digestOf(await output(folder, "--seed 9 --ticks 6")),
  );
  folder.edit("main.ts", "2 * pips", "3 * pips");
  const diverged = await run(folder, "--allow-read --replay a.rec");
  assertEquals([diverged.code, diverged.err.slice(0, 19)], [3, "The replay diverged"]);
});

Deno.test("--seeds gives each seed the flags, and the result of a single run", async () => {
  using folder = diceGame();
  const lines = (await output(folder, "--allow-read --seed 5 --seeds 3 --goal 40")).split("\n");
  const single = await output(folder, "--seed 6 --goal 40");
  const [, total, tick] = /reached (\d+)\nat tick (\d+)/.exec(single)!;
  assertEquals(lines[1], `Seed 6: reached ${total}, at tick ${tick}, digest ${digestOf(single)}`);
  const wins = lines.filter((line) => /reached \d*[02468],/.test(line)).length;
  assertStringIncludes(lines[3], `Dice: won ${wins} of 3, a win rate of `);
});

Deno.test("--seeds explains why a call under import.meta.main cannot work", async () => {
  using folder = diceGame("", "if (import.meta.main)");
  const { code, err } = await run(folder, "--allow-read --seeds 1");
  assertEquals(code, 1);
  assertStringIncludes(err, "did not call runHeadless. Call it at the top level");
});

Deno.test("--screenshot takes the best tick, or the one asked for if the game reached it", async () => {
  using folder = diceGame(`
    screenshotScore: (world) => -Math.abs(world.tick - 11),
    async presentation() {
      const { installRender } = await import("@basalt/render");
      const { Camera, Transform } = await import("@basalt/scene");
      return [installRender(), ({ world }) => void world.spawn([Transform, Camera], { transient: true })];
    },`);
  assertStringIncludes(
    await output(folder, `${FILES} --screenshot a.png`),
    "screenshot of tick 11\n",
  );
  assertStringIncludes(folder.read("a.png"), "PNG");
  assertStringIncludes(await output(folder, `${FILES} --screenshot a.png --at 3`), "of tick 3\n");
  const { code, err } = await run(folder, `${FILES} --ticks 5 --screenshot b.png --at 6`);
  assertEquals([code, err], [
    2,
    "Cannot take a screenshot at tick 6: the game ran from tick 0 to 5\n",
  ]);
});

Deno.test("--help lists the flags that this game has, and boots nothing", async () => {
  using folder = diceGame('ticks: 50, features() { throw new Error("booted"); },');
  const out = await output(folder, "-h");
  const phrases = [
    "Usage: deno run main.ts [OPTIONS]",
    "(default: 50)",
    "--goal N",
    "(default: 100)",
  ];
  for (const phrase of phrases) assertStringIncludes(out, phrase);
  assertFalse(out.includes("--screenshot"));
});

Deno.test("bad arguments get one line and exit code 2", async () => {
  using folder = diceGame();
  const causes = {
    "--goal many": '--goal must be a number, not "many"',
    "--goal 0": "--goal must be at least 1",
    "--loud": "--loud needs --title",
    "--screenshot a.png": "--screenshot",
    "level.json": "level.json",
    "--seeds 2 --profile": "--seeds does not go with --profile",
  };
  for (const [line, cause] of Object.entries(causes)) {
    const { code, out, err } = await run(folder, line);
    assertEquals([code, out, err.trimEnd().split("\n").length], [2, "", 1], line);
    assertStringIncludes(err, cause);
  }
});

Deno.test("a game whose clock has stopped for good fails, and does not hang", async () => {
  using folder = diceGame("input: (world) => world.clock.paused = world.tick >= 3,");
  const { code, err } = await run(folder);
  assertEquals(code, 1);
  assertStringIncludes(err, "the clock has stopped at tick 3");
});

Deno.test("a mistake in the call is refused, and a module that is not the main one plays nothing", async () => {
  const meta = { url: import.meta.url, main: false };
  const features = () => assert(false, "it was booted");
  const good = { name: "Game", ticks: 1, features };
  await runHeadless(meta, good);
  const flag = { default: 1, help: "" };
  const mistakes = {
    "it would never end": { ticks: undefined },
    'there is no option "tick"': { tick: 1 },
    "features must be a function": { features: [] },
    "--seed is built in": { flags: { seed: flag } },
    "a flag's name must be": { flags: { "--fast": flag } },
    "the default of --fast must be false, a number or a string": {
      flags: { fast: { ...flag, default: true } },
    },
    "what --fast needs must be the name of another flag": {
      flags: { fast: { ...flag, needs: "x" } },
    },
    "file.default must be a URL": { file: { noun: "level", default: "a.json" } },
  };
  for (const [cause, change] of Object.entries(mistakes)) {
    await assertRejects(() => runHeadless(meta, { ...good, ...change }), Error, cause);
  }
  await assertRejects(() => runHeadless(good), Error, "the first argument must be import.meta");
});
