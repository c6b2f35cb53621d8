import { Game } from "@basalt/core";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { rewrite } from "../formats/rewrite.ts";
import { shippedLevel, yardFile } from "./fixtures.ts";

const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));

interface Run {
  readonly code: number;
  readonly out: string;
  readonly error: string;
}

/** Runs the real task from a folder outside the project, which holds `level.json` if one is given. */
async function start(args: string[], level?: string): Promise<Run> {
  const cwd = await Deno.makeTempDir();
  try {
    if (level !== undefined) await Deno.writeTextFile(join(cwd, "level.json"), level);
    // An outer `deno task test` has set INIT_CWD, and the inner task would keep that value.
    const { INIT_CWD: _, ...env } = Deno.env.toObject();
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["task", "--quiet", "--config", CONFIG, "start", ...args],
      cwd,
      clearEnv: true,
      env,
    }).output();
    const decoder = new TextDecoder();
    return { code, out: decoder.decode(stdout), error: decoder.decode(stderr) };
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

Deno.test("with no arguments it prints each wave, a win and the speed", async () => {
  const { code, out, error } = await start([]);
  const lines = out.trimEnd().split("\n");
  assertEquals([code, error, lines.length], [0, "", 14]);
  assertEquals(lines[0], "Meadow, seed 1");
  assertEquals(lines[2], "Wave  2/10  lives 20  gold 20   8 grunt, 5 runner");
  assertEquals(lines[11], "Won at tick 18675: lives 15, gold 18, kills 220");
  assert(/^[\d,]+ ticks per second$/.test(lines[12]));
  assertEquals(lines[13], "Digest 474a3c0711d9388b");
});

Deno.test("it takes a relative path, a seed and --profile, and a loss exits with 0", async () => {
  const level = `\ufeff${JSON.stringify(yardFile({ gold: 0, lives: 1 }))}\r\n`;
  const { code, out } = await start(["level.json", "--seed", "7", "--profile"], level);
  assertEquals(code, 0);
  for (const part of ["Yard, seed 7", "Lost in wave 1", "fireTowers"]) {
    assertStringIncludes(out, part);
  }
});

Deno.test("a recording replays with its own level, and a damaged or divergent one says so", async () => {
  const folder = await Deno.makeTempDir();
  const file = join(folder, "game.basalt");
  const digestOf = ({ code, out }: Run) => [code, /^Digest \w{16}$/m.exec(out)![0]];
  try {
    const played = await start(
      ["level.json", "--seed", "4", "--record", file],
      JSON.stringify(yardFile()),
    );
    assertEquals(digestOf(await start(["--replay", file])), digestOf(played));
    const wrongLevel = await start(
      ["level.json", "--replay", file],
      JSON.stringify(yardFile({ gold: 1 })),
    );
    assertStringIncludes(wrongLevel.error, "it holds another level, Yard");

    await Deno.truncate(file, 500);
    const damaged = await start(["--replay", file]);
    assertEquals([damaged.code, damaged.out], [1, ""]);
    assertStringIncludes(damaged.error, "it is truncated");

    using game = Game.boot({ features: towerDefense(shippedLevel("meadow"), { bot: true }) });
    const recorder = game.record();
    game.step(70);
    game.world.random.next();
    game.step(200);
    await Deno.writeFile(file, recorder.stop());
    const diverged = await start(["--replay", file]);
    assertEquals([diverged.code, diverged.error.slice(0, 32)], [
      3,
      "The replay diverged at tick 120:",
    ]);

    await Deno.writeFile(file, rewrite(recorder.stop(), 1));
    const earlier = await start(["--replay", file]);
    assertEquals(earlier.code, 3);
    for (const part of ["An earlier version", "{ check: false }", "--no-check"]) {
      assertStringIncludes(earlier.error, part);
    }
    const unchecked = await start(["--replay", file, "--no-check"]);
    assertEquals([unchecked.code, unchecked.error], [0, ""]);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("--seeds prints each seed and the win rate", async () => {
  const { code, out, error } = await start(["--seed", "2", "--seeds", "2"]);
  const lines = out.trimEnd().split("\n");
  assertEquals([code, lines.length, lines[2]], [0, 3, "Meadow: won 1 of 2, a win rate of 50.0%"]);
  assertStringIncludes(lines[1], "Seed 3: Lost in wave 10");
  assertStringIncludes(error, "Played 2 of 2");
});

Deno.test("--help prints the usage", async () => {
  const { code, out } = await start(["--help"]);
  assertEquals(code, 0);
  assertStringIncludes(out, "Usage: deno task start");
});

const failures: [args: string[], level: string | undefined, code: number, says: string][] = [
  [["--no-check"], undefined, 2, "--no-check needs --replay"],
  [["--sead", "1"], undefined, 2, "--sead"],
  [["--seed"], undefined, 2, "--seed"],
  [["--seed", "--profile"], undefined, 2, "--seed"],
  [["--seed", "1.5"], undefined, 2, "whole number"],
  [["--seeds", "0"], undefined, 2, "from 1 to 100000"],
  [["--replay", "a", "--record", "b"], undefined, 2, "--replay does not go with --record"],
  [["--replay", "level.json"], "{}", 1, "it is not a Basalt recording"],
  [["--record", "level.json"], "{}", 1, "it exists, and is not a recording"],
  [["--record", "nowhere/game"], undefined, 1, "there is no such file or folder"],
  [["--screenshot", "level.json"], "{}", 1, "it exists, and is not a PNG"],
  [["--screenshot", "nowhere/a.png"], undefined, 1, "there is no such file or folder"],
  [["--at", "5"], undefined, 2, "--at needs --screenshot"],
  [["--screenshot", "a.png", "--at", "soon"], undefined, 2, "--at must be a whole number"],
  [["a.json", "b.json"], undefined, 2, "one level file"],
  [["level.json"], undefined, 1, "level.json: there is no such file"],
  [["."], undefined, 1, "it is not a file"],
  [["level.json"], " ".repeat(256 * 1024 + 1), 1, "the limit is 262144"],
  [["level.json"], "\x1b[2J\n", 1, "not JSON"],
  [["level.json"], JSON.stringify(yardFile({ "\x1b[2J": 1 })), 1, "\\u{1b}[2J is not a known"],
  [["level.json"], JSON.stringify(yardFile({ gold: "9".repeat(9999) })), 1, "gold must be"],
];

for (const [args, level, code, says] of failures) {
  Deno.test(`${args.join(" ")} fails with one clean line: ${says}`, async () => {
    const run = await start(args, level);
    assertEquals([run.code, run.out], [code, ""]);
    assertStringIncludes(run.error, says);
    assertFalse(/\p{Cc}/u.test(run.error.trimEnd()));
    assert(run.error.length < 500);
  });
}
