import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { actions, type Feature, Game, Schedules } from "../../mod.ts";
import { explore } from "./explore.ts";
import type { ExploreModule } from "./explore_module.ts";
import { exploreSeed } from "./explore_seed.ts";
import { replayFailure } from "./replay_failure.ts";

const Action = actions("Action", ["buy"]);

class Purse {
  gold = 25;
}
class Stall {}
class Coupon {
  worth = 2;
}

function shop(price: (purchases: number) => number, more = {}): ExploreModule {
  const install: Feature = (game) => {
    let purchases = 0;
    game.register({ Purse, Coupon, ...more }).world.insert(new Purse());
    game.addSystem(Schedules.fixedUpdate, (world) => {
      const buys = world.buttons(Action).justPressed("buy") || world.events(Coupon).length > 0;
      if (buys) world.resource(Purse).gold -= price(purchases++);
    });
  };
  return { features: [install], controls: [{ actions: Action, buttons: ["buy"] }] };
}

async function failureOf(module: ExploreModule) {
  const job = { ticks: 300, saves: 4, shrinkRuns: 60 };
  return (await exploreSeed({ ...module }, 2, job)).shrunk!;
}

Deno.test("a failure's recording replays with its checks until the bug is fixed", async () => {
  const bugs = { nan: () => NaN, desync: (purchases: number) => purchases };
  for (const [kind, price] of Object.entries(bugs)) {
    const { recording, size } = await failureOf(shop(price, { Stall }));
    const result = await replayFailure(shop(price), recording);
    assertEquals([result?.kind, result && "tick" in result && result.tick], [kind, size.ticks]);
    assertEquals(await replayFailure(shop(() => 1), recording), { kind: "fixed" });
  }
  using game = Game.boot();
  assertEquals(await replayFailure({ features: [] }, game.record().stop()), undefined);
});

Deno.test("another game refuses a failure's recording, and stays as it was", async () => {
  const { recording } = await failureOf(shop(() => NaN));
  using game = Game.boot({ features: [(game) => game.register({ Stall })] });
  game.step(7);
  assertThrows(() => game.openTimeline(recording), Error, "another game");
  assertThrows(() => game.replay(recording), Error, '"Purse"');
  assertEquals(game.world.tick, 7);
  assertEquals(game.openTimeline(recording, { check: false }).firstTick, 0);
});

Deno.test("the report has the failing tick, the inputs and the way to the timeline", async () => {
  const events = { coupon: () => new Coupon() };
  const sent = await failureOf({ ...shop(() => NaN), controls: [], events });
  assertEquals(sent.inputLines, ["tick 1: send Coupon { worth: 2 }"]);
  const module = `data:text/javascript,export const features = [];
    export const invariants = { "it is early": (world) => world.tick < 5 };`;
  const { report } = (await explore({ module, seeds: 1, ticks: 9, workers: 0 }))!;
  assertStringIncludes(report, "It fails at tick 5, with no input.\nTo see it in the timeline");
});
