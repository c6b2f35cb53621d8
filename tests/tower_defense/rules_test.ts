import type { TestGame } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import {
  CreepEscaped,
  CreepKilled,
  TowerBought,
  WavesEnded,
  WaveStarted,
} from "../../examples/tower_defense/events.ts";
import { outcome } from "../../examples/tower_defense/game.ts";
import { installRules } from "../../examples/tower_defense/rules.ts";
import {
  BuildTower,
  type Command,
  CommandRefused,
  type Refusal,
  Spot,
  Standing,
  UpgradeTower,
} from "../../examples/tower_defense/shared.ts";
import { bootAlone } from "./fixtures.ts";

function stepWith(game: TestGame, ...events: object[]): void {
  for (const event of events) game.send(event);
  game.pumpFixed(1);
}

Deno.test("a build and its upgrade are paid for, even in one step and down to the last coin", () => {
  using game = bootAlone(installRules, { gold: 90 });
  stepWith(game, new UpgradeTower(1), new BuildTower(1, "archer"));
  const spot = game.world.query(Spot).entities()[1];
  assertEquals(
    game.world.events(TowerBought),
    [0, 1].map((tier) => new TowerBought(spot, "archer", tier)),
  );
  assertEquals(game.world.resource(Standing).gold, 0);
});

const refusals: [Command, Refusal][] = [
  [new BuildTower(2, "archer"), "no such spot"],
  [new BuildTower(0.5, "archer"), "no such spot"],
  [new UpgradeTower(NaN), "no such spot"],
  [new BuildTower(1, "constructor"), "no such tower"],
  [new BuildTower(0, "archer"), "spot taken"],
  [new UpgradeTower(1), "spot empty"],
  [new UpgradeTower(0), "fully upgraded"],
  [new BuildTower(1, "mortar"), "not enough gold"],
];

for (const [command, reason] of refusals) {
  Deno.test(`${Deno.inspect(command)} is refused: ${reason}`, () => {
    using game = bootAlone(installRules, { gold: 99 });
    stepWith(game, new BuildTower(0, "frost"), command);
    assertEquals(game.world.events(CommandRefused), [new CommandRefused(command, reason)]);
    assertEquals(game.world.events(TowerBought).length, 1);
    assertEquals(game.world.resource(Standing).gold, 69);
  });
}

Deno.test("a command after the end is refused", () => {
  using game = bootAlone(installRules);
  stepWith(game, new WavesEnded());
  stepWith(game, new BuildTower(0, "archer"));
  assertEquals(game.world.events(CommandRefused).map(({ reason }) => reason), ["game over"]);
});

Deno.test("kills earn gold, escapes cost lives, and outlasting the waves wins", () => {
  using game = bootAlone(installRules);
  stepWith(game, new WaveStarted(1), new CreepKilled(5), new CreepKilled(20), new CreepEscaped(2));
  assertEquals(outcome(game.world), undefined);
  stepWith(game, new WavesEnded());
  assertEquals(outcome(game.world), {
    result: "won",
    tick: 2,
    wave: 1,
    lives: 1,
    gold: 125,
    kills: 2,
  });
});

Deno.test("the last life loses the game, even as the waves end, and lives stop at 0", () => {
  using game = bootAlone(installRules);
  stepWith(game, new CreepEscaped(5), new WavesEnded());
  assertEquals(outcome(game.world), {
    result: "lost",
    tick: 1,
    wave: 0,
    lives: 0,
    gold: 100,
    kills: 0,
  });
});
