import { assertEquals } from "@std/assert";
import { Schedules } from "@basalt/core";
import {
  Camera,
  CullState,
  installMovement,
  Renderable,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";
import { at, boot, DEEP, FLAT, judge, verdictOf, walk } from "./fixtures_test.ts";

Deno.test("a visible entity must pass an orthographic area by 24, and come back all the way", () => {
  const game = boot(FLAT);
  const rock = game.world.spawn([Transform, CullState]);
  assertEquals(
    walk(game, rock, "x", [120, 144.4, 144.6, 121, 120]),
    ["drawn", "drawn", "simulated", "simulated", "drawn"],
  );
});

Deno.test("the margin is 1 metre in perspective, or else what the option says", () => {
  for (const hysteresisMargin of [undefined, 0, 5]) {
    const game = boot(DEEP, { hysteresisMargin });
    const edge = -100.5 - (hysteresisMargin ?? 1);
    const verdicts = walk(game, game.world.spawn([Transform, CullState]), "z", [
      -99,
      edge + 0.1,
      edge - 0.1,
    ]);
    assertEquals(verdicts.map((verdict) => verdict.startsWith("drawn")), [true, true, false]);
  }
});

Deno.test("a trembling camera causes no flicker", () => {
  const game = boot(FLAT);
  const { world } = game;
  const rock = world.spawn([at(120.5), CullState]);
  for (let step = 0; step < 10; step++) {
    world.get(world.query(Camera).single(), Transform).x = step % 2 === 0 ? 3 : -3;
    game.step();
    assertEquals(verdictOf(game, rock), "drawn");
  }
});

Deno.test("a fresh spawn gets no margin, even in the row of one that was visible", () => {
  const game = boot(FLAT);
  const { world } = game;
  judge(game, at(0));
  world.despawn(world.query(CullState).single());
  assertEquals(judge(game, at(130)), ["simulated"]);
});

Deno.test("Renderable.visible is the game's, wherever the entity was when it changed", () => {
  const game = boot(FLAT);
  const { world } = game;
  const rock = world.spawn([Transform, Renderable, CullState]);
  const renderable = world.get(rock, Renderable);
  for (const [where, visible] of [[0, false], [500, true], [500, false]] as const) {
    walk(game, rock, "x", [where]);
    renderable.visible = visible;
    for (const x of [0, 500, 0, 500, 0]) {
      assertEquals(walk(game, rock, "x", [x]), [x === 0 ? "drawn" : "culled"]);
      assertEquals(renderable.visible, visible);
    }
  }
});

Deno.test("it is decided in a frame with no step, and in a pause", () => {
  const game = boot(FLAT);
  const rock = game.world.spawn([at(500), CullState]);
  game.pause();
  game.frame(0.01);
  assertEquals(verdictOf(game, rock), "simulated");
});

Deno.test("renderSync sees a transient entity judged where this frame moved it", () => {
  const seen: boolean[] = [];
  const game = boot(
    FLAT,
    {},
    installMovement(),
    (game) =>
      game.addSystem(Schedules.renderSync, (world) => seen.push(world.single(CullState).isVisible)),
  );
  const parts = [at(-600), WorldTransform, Velocity({ vx: 2400 }), CullState];
  game.world.spawn(parts, { transient: true });
  for (let frame = 0; frame < 3; frame++) game.frame(0.125);
  assertEquals(seen, [false, true, false]);
});
