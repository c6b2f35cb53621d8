/** This save of format 2 has relations. Every later version must open it: never write it again. */
import { Game } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { bootConvoy, Follows, Guards } from "./convoy.ts";
import { formatOf } from "./rewrite.ts";

const file = Deno.readFileSync(new URL("format_2.relations.basalt", import.meta.url));

Deno.test("a save with relations opens with its digest, and its pairs go on working", () => {
  using game = bootConvoy();
  game.load(file);
  const { world } = game;
  const [lead, middle, last, guard] = world.query().entities();
  assertEquals([formatOf(file), world.tick, game.digest()], [2, 10, "a3359af69cb6a341"]);
  assertEquals(world.sourcesOf(lead, Follows), [middle, guard]);
  assertEquals(world.targetsOf(guard, Guards), [lead, last]);
  game.step(50);
  world.despawn(lead);
  assertEquals([world.query().entities(), world.query(Follows).count()], [[middle, last], 0]);
});

Deno.test("a save is of format 1 unless it holds a pair", () => {
  using game = bootConvoy();
  using empty = Game.boot({ features: [(game) => game.register({ Follows })] });
  assertEquals([formatOf(game.save()), formatOf(empty.save())], [2, 1]);
});
