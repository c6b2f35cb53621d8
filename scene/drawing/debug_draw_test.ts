import { Game, Phases, Schedules, type World } from "@basalt/core";
import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { DebugDraw, installDebugDraw } from "../mod.ts";

Deno.test("a step's lines last until the next step, and a frame's until the next frame", () => {
  const draw = (world: World) => world.resource(DebugDraw).line([0, 0, 0], [1, 1, 1]);
  using game = Game.boot({
    fixedDelta: 1,
    features: [
      (game) => game.addSystem(Schedules.fixedUpdate, draw).addSystem(Schedules.frameStart, draw),
      installDebugDraw(),
    ],
  });
  const debug = game.world.resource(DebugDraw);
  const start = game.snapshot();
  const counts = (...deltas: number[]) => deltas.map((dt) => (game.frame(dt), debug.count));
  assertEquals(counts(1), [0]);
  debug.enabled = true;
  assertEquals(counts(0.1, 1, 0.1, 5), [1, 2, 2, 2]);
  game.restore(start);
  assertEquals(debug.count, 0);
});

Deno.test("present() replaces the lines of the schedules that it runs, and keeps the others", () => {
  let drawsLate = true;
  const draw = (world: World) => world.resource(DebugDraw).line([0, 0, 0], [1, 1, 1]);
  const drawLate = (world: World) => void (drawsLate && draw(world));
  using game = Game.boot({
    features: [(game) => {
      game.addSystem(Schedules.fixedUpdate, draw).addSystem(Schedules.update, draw);
      for (const late of [Phases.transientTransforms, Phases.visibility, Schedules.renderSync]) {
        game.addSystem(late, drawLate);
      }
    }, installDebugDraw()],
  });
  const debug = Object.assign(game.world.resource(DebugDraw), { enabled: true });
  const countAfterPresent = () => (game.present(), debug.count);
  game.step();
  assertEquals([debug.count, countAfterPresent(), countAfterPresent()], [5, 5, 5]);
  draw(game.world);
  assertEquals(countAfterPresent(), 6, "the host's own line stays");
  drawsLate = false;
  assertEquals(countAfterPresent(), 3);
});

Deno.test("a box has twelve edges, a sphere lies at its radius, and NaN is refused", () => {
  using game = Game.boot({ features: [installDebugDraw()] });
  const debug = Object.assign(game.world.resource(DebugDraw), { enabled: true });
  debug.box([0, 0, 0], [1, 2, 3], 0xff0000);
  debug.sphere([5, 0, 0], 2);
  const ends = new Float32Array(6 * debug.count);
  const colors = new Uint32Array(debug.count);
  debug.writeLines(ends, colors);
  const lengths = Array.from(
    { length: 12 },
    (_, line) =>
      Math.hypot(...[0, 1, 2].map((axis) => ends[6 * line + axis] - ends[6 * line + 3 + axis])),
  );
  assertEquals([lengths.sort().join(""), colors[11], colors.length], [
    "111122223333",
    0xff0000,
    84,
  ]);
  for (let at = 72; at < ends.length; at += 3) {
    assertAlmostEquals(Math.hypot(ends[at] - 5, ends[at + 1], ends[at + 2]), 2, 1e-5);
  }
  assertThrows(() => debug.line([0, NaN, 0], [0, 0, 0]), RangeError, "from[1]");
});
