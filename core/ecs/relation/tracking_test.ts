import { assertEquals } from "@std/assert";
import { type Entity, Schedules } from "../../mod.ts";
import { gameOf, Likes, logPairs, Targets } from "./fixtures_test.ts";

for (const isObserved of [false, true]) {
  Deno.test(`change detection sees pairs, ${isObserved ? "with" : "without"} observers`, () => {
    for (const type of [Targets, Likes]) {
      let seen: (readonly Entity[])[] = [];
      const [game, source, first, second] = gameOf(3, (game) => {
        if (isObserved) logPairs([])(game);
        game.track(type).addSystem(Schedules.fixedUpdate, (world) => {
          const all = world.query();
          seen = [all.added(type).entities(), all.changed(type).entities(), world.removed(type)];
        }, { name: "ask" });
      });
      const { world } = game;
      /** What is added, changed and removed. A load in between must make no difference. */
      const answersAfter = (change: () => void): (readonly Entity[])[] => {
        change();
        game.load(game.save());
        game.step();
        return seen;
      };
      game.step();
      assertEquals(answersAfter(() => world.add(source, type(first))), [[source], [source], []]);
      assertEquals(answersAfter(() => world.add(source, type(first))), [[], [], []]);
      assertEquals(answersAfter(() => world.add(source, type(second))), [[], [source], []]);
      assertEquals(answersAfter(() => world.despawn(first)), [
        [],
        type.exclusive ? [] : [source],
        [],
      ]);
      assertEquals(answersAfter(() => world.despawn(second)), [[], [], [source]]);
    }
  });
}
