/** The file holds a crowd's unfinished search. Every later version must open it: never write it again. */
import { Game } from "@basalt/core";
import { CrowdAgent } from "@basalt/voxel/crowd";
import { assertEquals } from "@std/assert";
import { HORDE } from "./horde.ts";
import { formatOf } from "./rewrite.ts";

Deno.test("the save with an unfinished search opens, and its agents arrive", () => {
  const save = Deno.readFileSync(new URL("crowd.save.basalt", import.meta.url));
  using game = Game.boot({ features: HORDE });
  game.load(save);
  assertEquals([formatOf(save), game.digest()], [1, "133c78b9d3dcff9d"]);
  game.step(720);
  const { world } = game;
  const agents = world.query(CrowdAgent).entities();
  assertEquals(agents.map((agent) => world.get(agent, CrowdAgent).status), ["arrived", "arrived"]);
});
