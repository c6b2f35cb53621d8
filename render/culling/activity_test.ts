import { assertEquals, assertThrows } from "@std/assert";
import { Schedules } from "@basalt/core";
import { Camera, CullState, installMovement, Transform, Velocity, View } from "@basalt/scene";
import { at, boot, DEEP, FLAT, judge, verdictOf } from "./fixtures_test.ts";

Deno.test("an inactive entity waits, and resumes with its velocity before it is drawn", () => {
  const game = boot(FLAT, {}, installMovement());
  const { world } = game;
  const eye = world.query(Camera).single();
  const ship = world.spawn([at(300), Velocity({ vx: -4 }), CullState]);
  const unculled = world.spawn([at(300), Velocity({ vx: -4 })]);
  const xs = () => [ship, unculled].map((entity) => world.get(entity, Transform).x);
  game.step(5);
  assertEquals([xs(), world.has(unculled, CullState)], [[300, 295], false]);
  world.get(eye, Transform).x = 150;
  game.step(2);
  assertEquals([xs(), verdictOf(game, ship)], [[298, 293], "simulated"]);
});

Deno.test("any simulation camera keeps an entity active, but only the first is the view", () => {
  const game = boot(FLAT);
  game.world.spawn([DEEP, at(1000)]);
  assertEquals(
    judge(game, at(0), at(1000, 0, -70), at(1000, 0, 20), at(500)),
    ["drawn", "simulated", "simulated", "culled"],
  );
});

Deno.test("when the last camera goes, everything is active and visible again", () => {
  const game = boot(FLAT);
  const { world } = game;
  assertEquals(judge(game, at(500)), ["culled"]);
  world.despawn(world.query(Camera).single());
  game.step();
  assertEquals(verdictOf(game, world.query(CullState).single()), "drawn");
});

Deno.test("neither a transient camera nor the window's aspect has a say", () => {
  const game = boot(FLAT);
  const { world } = game;
  world.insert(new View({ aspect: 20 }));
  assertEquals(judge(game, at(500)), ["drawn, frozen"]);
  world.resource(View).camera = world.spawn([FLAT, at(9000)], { transient: true });
  assertEquals(judge(game, at(9000), at(0)), ["drawn, frozen", "simulated"]);
});

Deno.test("fixedUpdate reads the flag of the same step", () => {
  const seen: boolean[] = [];
  const game = boot(
    FLAT,
    {},
    (game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => seen.push(world.single(CullState).isActive)),
  );
  judge(game, at(500));
  assertEquals(seen, [false]);
});

Deno.test("a broken camera is a clear error, and freezes nothing", () => {
  const game = boot([Camera]);
  const rock = game.world.spawn([at(0), CullState]);
  assertThrows(() => game.step(), Error, "Cannot look through a camera: it has no Transform");
  assertEquals(verdictOf(game, rock), "drawn");
});
