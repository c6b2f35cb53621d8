import { assertDeterministic, TestGame } from "@basalt/core/testing";
import { loadRapier } from "@basalt/physics";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import {
  Build,
  CommandObeyed,
  CommandRefused,
  Dig,
  Join,
  Leave,
  WalkerArrived,
  WalkerLanded,
  WalkerRerouted,
} from "../../examples/sandbox/events.ts";
import { sandbox } from "../../examples/sandbox/game.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { assertClear, placeOf, rapier } from "./fixtures.ts";

function boot(seed: number): TestGame {
  return TestGame.headless({
    features: sandbox({ rapier, players: 0, bot: true }),
    seed,
    onConflict: "throw",
  });
}

// The digest changes with the rules, the physics and the paths that navigation finds.
Deno.test("a whole run is pinned", () => {
  using game = boot(1);
  game.step(600);
  assertEquals(game.digest(), "ca56a823b3d086ff");
});

for (const seed of [1, 2]) {
  Deno.test(`seed ${seed}: every walker arrives, and none is ever in a block`, () => {
    using game = boot(seed);
    const arrived = game.collect(WalkerArrived);
    const obeyed = game.collect(CommandObeyed);
    const mishaps = [
      game.collect(WalkerLanded),
      game.collect(WalkerRerouted),
      game.collect(CommandRefused),
    ];
    const walkers = game.world.query(Walker).entities();
    for (let tick = 0; tick < 1800; tick++) {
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
      assert(obeyed.filter(({ command }) => command instanceof kind).length > 25);
    }
    assert(mishaps.every((log) => log.length > 0));
  });
}

Deno.test("the game is deterministic, with the host's commands and input too", () => {
  assertDeterministic({
    features: sandbox({ rapier, bot: true }),
    seed: 4,
    ticks: 200,
    compareEvery: 100,
    input(game, tick) {
      if (tick % 40 === 0) game.send(new Dig([tick / 20, 12, 20]));
      if (tick === 50) game.send(new Join(5, "Ada"));
      if (tick === 170) game.send(new Leave(5));
      if (tick % 45 === 0) game.world.buttons(Action).tap("drop");
      game.world.axes(Action).setValue("moveX", tick % 200 < 100 ? 1 : -1);
      game.world.axes(Action, 5).addDelta("lookY", -0.01);
      game.world.buttons(Action, 5).setPressed("dig", tick % 30 < 5);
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
  const [code, output] = await runMain("--seed", "1", "--ticks", "120");
  const features = sandbox({ rapier: await loadRapier(), players: 0, bot: true });
  using game = TestGame.headless({ features, seed: 1 });
  game.step(120);
  assertEquals(code, 0);
  assertStringIncludes(output, "blocks dug");
  assertStringIncludes(output, `digest ${game.digest()}`);
});

Deno.test("the command line refuses a bad number in one line", async () => {
  assertEquals(await runMain("--ticks", "1.5"), [
    2,
    '--ticks must be a whole number, 0 or more, not "1.5"\n',
  ]);
});
