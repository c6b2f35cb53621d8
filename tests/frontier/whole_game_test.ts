import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";
import { installBot } from "../../examples/frontier/bot.ts";
import { Drop } from "../../examples/frontier/drops.ts";
import { BlockBroken, Crafted, Hurt, NightEnded } from "../../examples/frontier/events.ts";
import { frontier } from "../../examples/frontier/game.ts";
import { MAX_HORDE, SAFE_RADIUS, Zombie } from "../../examples/frontier/horde.ts";
import { Calendar } from "../../examples/frontier/nights.ts";
import { Player } from "../../examples/frontier/players.ts";
import { Dead, Health } from "../../examples/frontier/shared.ts";
import { flat, FLOOR, rapier } from "./fixtures.ts";

const NIGHT = { startHour: 19, nightSeconds: 40 };
const LONG = { maxFrames: 20_000 };

Deno.test("the bot survives a night, and the horde is gone by day", () => {
  const features = [...frontier({ rapier, startHour: 18, nightSeconds: 60 }), installBot(0)];
  using game = TestGame.headless({ features, seed: 1 });
  const [ends, crafted] = [game.collect(NightEnded), game.collect(Crafted)];
  game.pumpUntil(() => ends.length > 0, LONG);
  game.step(10);
  assertEquals(ends, [new NightEnded(1, true)]);
  assertEquals([game.world.resource(Calendar).survived, game.world.query(Zombie).count()], [1, 0]);
  assert(game.world.single(Player).kills >= 5 && crafted.length > 0);
});

Deno.test("a player who does nothing loses the night, drops all but tools, and respawns", () => {
  using scene = flat(NIGHT);
  const { game, world, player, counts } = scene;
  const ends = game.collect(NightEnded);
  world.get(player, Transform).x = 12;
  game.pumpUntil(() => ends.length > 0, LONG);
  assertEquals([ends, world.resource(Calendar).survived], [[new NightEnded(1, false)], 0]);
  assertEquals([counts(), world.query(Drop).count()], [{ wooden_sword: 1 }, 2]);
  game.pumpUntil(() => !world.has(player, Dead), LONG);
  assertEquals([world.get(player, Health).current, world.get(player, Transform).x], [20, 0.5]);
});

for (
  const [material, hasDoor, isReached, isBroken] of [
    ["dirt", false, true, true],
    ["bricks", false, false, false],
    ["dirt", true, true, false],
  ] as const
) {
  const outcome = `${isReached ? "reaches" : "cannot reach"} a player in a hut of ${material}`;
  Deno.test(`the horde ${outcome}${hasDoor ? " by its door, and breaks nothing" : ""}`, () => {
    using scene = flat(NIGHT);
    const { game, world, blocks } = scene;
    blocks.fillBox([-3, FLOOR, -3], [4, FLOOR + 4, 4], material);
    blocks.fillBox([-2, FLOOR, -2], [3, FLOOR + 3, 3], "empty");
    if (hasDoor) blocks.fillBox([3, FLOOR, 2], [4, FLOOR + 2, 3], "empty");
    const [hurts, broken] = [game.collect(Hurt), game.collect(BlockBroken)];
    game.step();
    game.pumpUntil(() => hurts.length > 0 || !world.resource(Calendar).isNight, LONG);
    assertEquals([hurts.length > 0, broken.length > 0], [isReached, isBroken]);
  });
}

Deno.test("the horde stops at its cap, and rises neither in torchlight nor near a player", () => {
  using scene = flat({ startHour: 19, nightSeconds: 8, firstHorde: 900 });
  const { game, world, blocks } = scene;
  for (let z = -30; z <= 30; z += 6) blocks.edit(22, FLOOR, z, "torch");
  const seen = new Set<number>();
  for (let tick = 0; tick < 240; tick++) {
    game.step();
    world.query(Transform).having(Zombie).each((zombie, { x, z }) => {
      if (seen.has(zombie)) return;
      seen.add(zombie);
      // It has had one tick in which to leave the middle of its block.
      assert(Math.hypot(x - 0.5, z - 0.5) > SAFE_RADIUS - 0.5);
      assertEquals(blocks.lightAt(Math.floor(x), FLOOR, Math.floor(z)).block, 0);
    });
  }
  assertEquals([seen.size, world.query(Zombie).count()], [MAX_HORDE, MAX_HORDE]);
});
