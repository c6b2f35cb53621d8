import { assertDeterministic, TestGame } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import { BuySkill, LeaveShop } from "../../examples/arena/events.ts";
import { Fighter, Foe, heroOf } from "../../examples/arena/fighter.ts";
import { arena, outcome } from "../../examples/arena/game.ts";
import { Phase, Progress } from "../../examples/arena/shared.ts";
import { parts } from "./fixtures.ts";

Deno.test("the bot's fight on seed 1 is pinned", () => {
  using game = TestGame.headless({ features: arena({ ...parts, bot: true }), seed: 1 });
  game.pumpUntil((world) => outcome(world) !== undefined, { maxFrames: 10_000 });
  assertEquals(outcome(game.world), { result: "won", wave: 5, kills: 24 });
  assertEquals([game.world.tick, game.digest()], [3749, "7bba3605759b0863"]);
});

Deno.test("a hero who does nothing falls in the first wave, and the game runs on", () => {
  using game = TestGame.headless({ features: arena(parts) });
  game.pumpUntil((world) => outcome(world) !== undefined, { maxFrames: 3000 });
  game.pumpFixed(60);
  assertEquals(outcome(game.world), { result: "lost", wave: 1, kills: 0 });
});

Deno.test("skills are sold only in a break and for their price, and the break lasts until it is left", () => {
  using game = TestGame.headless({ features: arena(parts) });
  const { world } = game;
  const progress = world.resource(Progress);
  const hero = world.get(heroOf(world)!, Fighter);
  const ask = (...events: object[]) => {
    events.forEach((event) => game.send(event));
    game.pumpFixed(1);
    return [progress.gold, hero.damage, world.state(Phase).name];
  };
  progress.gold = 100;
  hero.health = 10;
  assertEquals(ask(new BuySkill("Might"), new LeaveShop()), [100, 20, "fighting"]);
  game.pumpUntil(() => {
    for (const foe of world.query(Foe).entities()) world.despawn(foe);
    return world.state(Phase) === Phase.shopping;
  });
  game.pumpFixed(120);
  assertEquals(hero.health, 40);
  assertEquals(ask(...["Might", "Might", "Might", "Flight"].map((name) => new BuySkill(name))), [
    20,
    36,
    "shopping",
  ]);
  assertEquals([...ask(new LeaveShop()), progress.wave], [20, 36, "fighting", 2]);
});

Deno.test("a fight is deterministic, through hit-stops, ragdolls and a break", () => {
  assertDeterministic({
    features: arena({ ...parts, bot: true }),
    seed: 1,
    ticks: 700,
    saveAt: [330],
    compareEvery: 35,
  });
});
