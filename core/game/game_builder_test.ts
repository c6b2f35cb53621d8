import { assertEquals, assertThrows } from "@std/assert";
import { boot, testRefusals, wrong } from "../fixtures_test.ts";
import { type Feature, Game, type GameBuilder, Schedules } from "../mod.ts";
import { checkOptions } from "../support.ts";

function installThing(): Feature {
  return () => {};
}

Deno.test("features install in order, and all of them before startup runs", () => {
  const log: string[] = [];
  Game.boot({
    features: ["a", "b"].map((name) => (game: GameBuilder) => {
      log.push(`install ${name}`);
      game.addSystem(Schedules.startup, () => log.push(`start ${name}`));
    }),
  });
  assertEquals(log, ["install a", "install b", "start a", "start b"]);
});

testRefusals({
  "a feature that is no function": [
    () => boot(wrong(undefined)),
    "Cannot boot: the feature undefined is not a function",
  ],
  "a feature maker that was not called": [
    () => boot(installThing),
    "Cannot boot: installThing makes a feature, but is not one. List installThing() instead",
  ],
  "an async feature": [
    () => boot(async function installLevel() {}),
    "Cannot boot: the feature installLevel is async",
  ],
  "a builder that was kept past boot": [() => {
    const kept: GameBuilder[] = [];
    boot((game) => kept.push(game));
    kept[0].addSystem(Schedules.update, () => {});
  }, "Cannot add a system: the game has booted"],
});

Deno.test("a function that checks its options says so when it is listed without being called", () => {
  const installWind = (options = {}) => checkOptions("install wind", options, ["speed"]);
  assertThrows(
    () => Game.boot({ features: [installWind] }),
    Error,
    "Cannot install wind: the function",
  );
});
