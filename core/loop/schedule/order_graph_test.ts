import { assert, assertEquals } from "@std/assert";
import { boot, Drift } from "../../fixtures_test.ts";
import { Schedules, type System } from "../../mod.ts";
import { OrderGraph } from "./order_graph.ts";

Deno.test("sorting looks at each node once, however many are ready together", () => {
  const graph = new OrderGraph();
  const nodes = Array.from({ length: 5000 }, () => graph.addNode());
  let looks = 0;
  assertEquals(graph.sort(() => ++looks < 0), nodes);
  assertEquals(looks, 5000);
});

Deno.test("10,000 systems that all write one type are ordered, and the one conflict is found", () => {
  const ran: number[] = [];
  const systems = Array.from({ length: 10_000 }, (_, index): System => () => ran.push(index));
  const game = boot((game) => {
    // Listed backwards. The last two both follow the one before them, and not each other.
    for (let index = 9999; index >= 0; index--) {
      const after = systems[Math.min(index - 1, 9997)];
      const options = { name: `s${index}`, after, writes: [Drift] };
      game.addSystem(Schedules.fixedUpdate, systems[index], options);
    }
  }, { onConflict: "ignore" });
  game.step();
  assert(ran.slice(0, -2).every((index, place) => index === place));
  assertEquals(ran.slice(-2), [9999, 9998]);
  assertEquals(game.conflicts.map(({ systems }) => systems), [["s9999", "s9998"]]);
});
