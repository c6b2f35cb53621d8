import { TestGame } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import { TowerBought } from "../../examples/tower_defense/events.ts";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { checkLevel } from "../../examples/tower_defense/parse_level.ts";
import { BuildTower, CommandRefused, Standing } from "../../examples/tower_defense/shared.ts";
import { record, waveOf, yardFile } from "./fixtures.ts";

/** A game with archers only, and no creep for a minute. */
function bootWithBot(changes: object): TestGame {
  const waves = [waveOf("grunt", 1, { delay: 60 })];
  const level = checkLevel(yardFile({ waves, ...changes }));
  const features = towerDefense({ ...level, towers: level.towers.slice(0, 1) }, { bot: true });
  return TestGame.headless({ features });
}

Deno.test("the bot builds and upgrades, but not where the path is out of range", () => {
  using game = bootWithBot({ gold: 1000, spots: [{ x: 0, z: 1 }, { x: -4, z: 0 }] });
  assertEquals(record(game, TowerBought, 600).map(([tick, { tier }]) => [tick, tier]), [[31, 0], [
    61,
    1,
  ]]);
  assertEquals(game.world.resource(Standing).gold, 910);
});

Deno.test("the bot asks only once it can pay", () => {
  using game = bootWithBot({ gold: 39 });
  assertEquals(record(game, BuildTower, 120), []);
  game.world.resource(Standing).gold++;
  assertEquals(record(game, BuildTower, 120).length, 1);
});

Deno.test("the bot plays on when a person takes the spot that it was saving for", () => {
  using game = bootWithBot({ gold: 0, spots: [{ x: 0, z: 1 }] });
  game.pumpFixed(30);
  game.world.resource(Standing).gold = 90;
  game.send(new BuildTower(0, "archer"));
  assertEquals(record(game, CommandRefused, 120).map(([, { reason }]) => reason), ["spot taken"]);
  assertEquals(game.world.resource(Standing).gold, 0);
});
