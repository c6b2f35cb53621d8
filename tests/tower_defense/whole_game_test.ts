import { type Feature, Game } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { type Outcome, outcome, towerDefense } from "../../examples/tower_defense/game.ts";
import {
  BuildTower,
  type Command,
  CommandRefused,
  UpgradeTower,
} from "../../examples/tower_defense/shared.ts";
import { shippedLevel } from "./fixtures.ts";

const meadow = towerDefense(shippedLevel("meadow"), { bot: true });
const gauntlet = towerDefense(shippedLevel("gauntlet"), { bot: true });

const WIN: Outcome = { result: "won", tick: 18675, wave: 10, lives: 15, gold: 18, kills: 220 };
const LOSS: Outcome = { result: "lost", tick: 4340, wave: 3, lives: 0, gold: 126, kills: 39 };

function finish(features: Feature[], seed: number, framesPerSecond = 60): Outcome {
  using game = TestGame.headless({ features, seed, onConflict: "throw" });
  game.pumpUntil((world) => outcome(world) !== undefined, {
    dt: 1 / framesPerSecond,
    maxFrames: 100_000,
  });
  return outcome(game.world)!;
}

for (const rate of [15, 60, 144]) {
  Deno.test(`the bot wins the meadow at ${rate} frames a second`, () => {
    assertEquals(finish(meadow, 1, rate), WIN);
  });

  Deno.test(`the bot loses the gauntlet at ${rate} frames a second`, () => {
    assertEquals(finish(gauntlet, 1, rate), LOSS);
  });
}

Deno.test("the seed decides the game, and the meadow can be lost", () => {
  assertNotEquals(finish(gauntlet, 2), LOSS);
  assertEquals(finish(meadow, 3).result, "lost");
});

Deno.test("after the shared feature, the order of the list does not matter", () => {
  const [shared, ...rest] = gauntlet;
  assertEquals(finish([shared, ...rest.reverse()], 1), LOSS);
});

Deno.test("games that share features share no state, and a restart keeps none", () => {
  using first = Game.boot({ features: gauntlet, seed: 1 });
  using second = Game.boot({ features: gauntlet, seed: 2 });
  second.step(1000);
  second.restart({ seed: 1 });
  for (let tick = 0; tick < LOSS.tick; tick++) {
    first.step();
    second.step();
  }
  assertEquals([outcome(first.world), outcome(second.world)], [LOSS, LOSS]);
});

Deno.test("the outcome is undefined until the end, and does not change after it", () => {
  using game = Game.boot({ features: gauntlet, seed: 1 });
  game.step(LOSS.tick - 1);
  assertEquals(outcome(game.world), undefined);
  game.step(1000);
  assertEquals(outcome(game.world), LOSS);
});

Deno.test("a person who sends the bot's commands plays the bot's game", () => {
  using bot = Game.boot({ features: gauntlet, seed: 1 });
  using person = Game.boot({ features: towerDefense(shippedLevel("gauntlet")) });
  let sent = 0;
  for (let tick = 0; tick < LOSS.tick; tick++) {
    bot.step();
    person.step();
    assertEquals(bot.world.events(CommandRefused).length, 0);
    const commands: Command[] = [
      ...bot.world.events(BuildTower),
      ...bot.world.events(UpgradeTower),
    ];
    for (const command of commands) person.send(command);
    sent += commands.length;
  }
  assert(sent > 0);
  assertEquals(outcome(person.world), LOSS);
});
