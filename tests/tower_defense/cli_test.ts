import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { yardFile } from "./fixtures.ts";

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
  const { code, out, error } = await start([]), lines = out.trimEnd().split("\n");
  assertEquals([code, error, lines.length], [0, "", 13]);
  assertEquals(lines[0], "Meadow, seed 1");
  assertEquals(lines[2], "Wave  2/10  lives 20  gold 20   8 grunt, 5 runner");
  assertEquals(lines[11], "Won at tick 18675: lives 15, gold 18, kills 220");
  assert(/^[\d,]+ ticks per second$/.test(lines[12]));
});

Deno.test("it takes a relative path, a seed and --profile, and a loss exits with 0", async () => {
  const level = `\ufeff${JSON.stringify(yardFile({ gold: 0, lives: 1 }))}\r\n`;
  const { code, out } = await start(["level.json", "--seed", "7", "--profile"], level);
  assertEquals(code, 0);
  for (const part of ["Yard, seed 7", "Lost in wave 1", "fireTowers"]) {
    assertStringIncludes(out, part);
  }
});

Deno.test("--help prints the usage", async () => {
  const { code, out } = await start(["--help"]);
  assertEquals(code, 0);
  assertStringIncludes(out, "Usage: deno task start");
});

const failures: [args: string[], level: string | undefined, code: number, says: string][] = [
  [["--sead", "1"], undefined, 2, "--sead"],
  [["--seed"], undefined, 2, "--seed"],
  [["--seed", "--profile"], undefined, 2, "--seed"],
  [["--seed", "1.5"], undefined, 2, "whole number"],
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
