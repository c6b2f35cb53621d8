import { GameRandom } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import { Chest } from "../../examples/frontier/chests.ts";
import { BlockBroken, NightEnded, Shot } from "../../examples/frontier/events.ts";
import { bot, features } from "../../examples/frontier/explore.ts";

Deno.test("Frontier goes alike after loads and at any frame rate, from dusk to dawn", async () => {
  const happened = new Set<string>();
  assertDeterministic({
    features: await features({ seed: 2 }),
    seed: 2,
    ticks: 760,
    compareEvery: 40,
    frameRates: [24, 144],
    input(game, tick) {
      const command = bot(game.world, new GameRandom(tick));
      if (command) game.send(command);
      if (game.world.query(Chest).count() > 0) happened.add("Chest");
      for (const type of [BlockBroken, NightEnded, Shot]) {
        if (game.world.events<object>(type).length > 0) happened.add(type.name);
      }
    },
  });
  assertEquals([...happened].sort(), ["BlockBroken", "Chest", "NightEnded", "Shot"]);
});
