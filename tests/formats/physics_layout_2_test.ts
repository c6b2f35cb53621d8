/** This file was written with the second layout of physics. Every later version must open it: never write it again. */
import { Game } from "@basalt/core";
import { Joint, loadRapier, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { assertAlmostEquals, assertEquals } from "@std/assert";
import { buildWindmill, windmill } from "./windmill.ts";

const features = windmill(await loadRapier());

Deno.test("a save with joint changes that no step has seen opens, and goes on as its game does", () => {
  using game = Game.boot({ features });
  using unsaved = Game.boot({ features });
  game.load(Deno.readFileSync(new URL("physics_layout_2.basalt", import.meta.url)));
  assertEquals(game.digest(), "5c99d4934060eb08");
  const { world } = game;
  assertEquals(world.resource(Physics).counts(), { bodies: 6, colliders: 24, joints: 3 });

  buildWindmill(unsaved);
  for (const each of [game, unsaved]) each.step(298);
  assertEquals(game.digest(), unsaved.digest());
  assertAlmostEquals(world.get(world.query(Joint).first()!, Transform).yaw, 0.1, 0.002);
});
