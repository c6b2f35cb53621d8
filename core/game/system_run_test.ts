import { assert, assertEquals } from "@std/assert";
import { boot } from "../fixtures_test.ts";
import { schedule, Schedules, tag, type World } from "../mod.ts";
import { systemRunOf } from "../support.ts";

Deno.test("a system's run has one number until other code runs, and observers and the host have 0", () => {
  const Marked = tag("Marked");
  const Turn = schedule("Turn");
  const seen: [string, number][] = [];
  const note = (name: string, world: World) => seen.push([name, systemRunOf(world)]);
  using game = boot((game) => {
    game.observe(Marked, { onAdd: (world) => note("observer", world) })
      .addSystem(Turn, (world) => note("inner", world))
      .addSystem(Schedules.update, (world) => {
        note("before", world);
        world.spawn([Marked]);
        note("before", world);
        world.runSchedule(Turn);
        note("after", world);
        world.spawn([Marked]);
      });
  });
  game.step();
  game.world.runSchedule(Turn);
  note("host", game.world);

  const names = ["before", "before", "observer", "inner", "after", "observer", "inner", "host"];
  assertEquals(seen.map(([name]) => name), names);
  const [before, again, early, inner, after, late, hostsInner, host] = seen.map(([, run]) => run);
  assertEquals([again, early, late, host], [before, 0, 0, 0]);
  assert(new Set([0, before, inner, after, hostsInner]).size === 5);
});
