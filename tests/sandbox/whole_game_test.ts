import { assertDeterministic, TestGame } from "@basalt/core/testing";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { sandbox } from "../../examples/sandbox/game.ts";
import {
  Build,
  CommandObeyed,
  CommandRefused,
  Dig,
} from "../../examples/sandbox/shared/commands.ts";
import {
  WalkerArrived,
  WalkerLanded,
  WalkerRerouted,
} from "../../examples/sandbox/shared/events.ts";
import { Figure } from "../../examples/sandbox/shared/figure.ts";
import { assertClear, placeOf } from "./fixtures.ts";

/** Of seed 1, after 3600 ticks. It changes with the rules, and with the paths that navigation finds. */
const DIGEST = "aa2437ec2f21f720";

function boot(seed: number): TestGame {
  return TestGame.headless({ features: sandbox({ bot: true }), seed, onConflict: "throw" });
}

Deno.test("a whole run is pinned", () => {
  using game = boot(1);
  game.step(3600);
  assertEquals(game.digest(), DIGEST);
});

for (const seed of [1, 2, 3]) {
  Deno.test(`seed ${seed}: every walker arrives, and none is ever in a block`, () => {
    using game = boot(seed);
    const arrived = game.collect(WalkerArrived), obeyed = game.collect(CommandObeyed);
    const mishaps = [
      game.collect(WalkerLanded),
      game.collect(WalkerRerouted),
      game.collect(CommandRefused),
    ];
    const walkers = game.world.query(Figure).entities();
    for (let tick = 0; tick < 3600; tick++) {
      const before = walkers.map((walker) => placeOf(game, walker));
      game.step();
      walkers.forEach((walker, index) => {
        assertClear(game, walker);
        // A leap would mean that it had been lifted out of a block.
        assert(placeOf(game, walker)[1] - before[index][1] < 0.05, `a leap at tick ${tick}`);
      });
    }
    assertEquals(new Set(arrived.map(({ walker }) => walker)), new Set(walkers));
    for (const kind of [Dig, Build]) {
      assert(obeyed.filter(({ command }) => command instanceof kind).length > 50);
    }
    assert(mishaps.every((log) => log.length > 0));
  });
}

Deno.test("the game is deterministic, with the host's commands too", () => {
  assertDeterministic({
    features: sandbox({ bot: true }),
    seed: 4,
    ticks: 900,
    compareEvery: 15,
    input(game, tick) {
      if (tick % 40 === 0) game.send(new Dig([tick / 20, 12, 20]));
    },
  });
});

async function runMain(...args: string[]): Promise<[code: number, output: string]> {
  const main = import.meta.resolve("../../examples/sandbox/main.ts");
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", main, ...args],
  }).output();
  return [code, new TextDecoder().decode(code === 0 ? stdout : stderr)];
}

Deno.test("the command line plays the same game, with no permissions", async () => {
  const [code, output] = await runMain("--seed", "1", "--ticks", "3600");
  assertEquals(code, 0);
  assertStringIncludes(output, "goals reached");
  assertStringIncludes(output, `digest ${DIGEST}`);
});

Deno.test("the command line refuses a bad number in one line", async () => {
  assertEquals(await runMain("--ticks", "1.5"), [
    2,
    '--ticks must be a whole number, 0 or more, not "1.5"\n',
  ]);
});
