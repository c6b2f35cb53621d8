import { assertDeterministic, type TestGame } from "@basalt/core/testing";
import { assert, assertEquals } from "@std/assert";
import { type Outcome, outcome, rockfall } from "../../examples/rockfall/game.ts";
import { boot, rapier } from "./fixtures.ts";

function playOut(game: TestGame): [Outcome | undefined, digest: string] {
  game.pumpUntil((world) => outcome(world) !== undefined, { maxFrames: 3000 });
  return [outcome(game.world), game.digest()];
}

Deno.test("the bot's win is pinned", () => {
  using game = boot(3, true);
  assertEquals(playOut(game), [
    { result: "won", tick: 2880, wave: 4, health: 95, score: 1530 },
    "d3f3c9ec26fd7176",
  ]);
});

Deno.test("the loss of a player who stands still is pinned", () => {
  using game = boot(1);
  assertEquals(playOut(game), [
    { result: "lost", tick: 2121, wave: 3, health: 0, score: 0 },
    "2608559e32eeca6b",
  ]);
});

Deno.test("the game is deterministic", () => {
  const features = rockfall({ rapier, bot: true });
  assertDeterministic({ features, seed: 2, ticks: 480, compareEvery: 60 });
});

async function runMain(...args: string[]): Promise<[code: number, output: string]> {
  const main = import.meta.resolve("../../examples/rockfall/main.ts");
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", main, ...args],
  }).output();
  return [code, new TextDecoder().decode(code === 0 ? stdout : stderr)];
}

Deno.test("the command line plays to the end, with no permissions", async () => {
  const [code, output] = await runMain("--seed", "3");
  assertEquals(code, 0);
  assert(/^Rockfall, seed 3\nwave 2: [^]*\n(won|lost) at tick \d+/.test(output), output);
});

Deno.test("the command line refuses a bad seed in one line", async () => {
  assertEquals(await runMain("--seed", "x"), [
    2,
    '--seed must be a whole number below 2^53 in size, not "x"\n',
  ]);
});
