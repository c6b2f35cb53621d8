import { assertEquals } from "@std/assert";
import { Renderable, Transform } from "@basalt/scene";
import { boot, DEEP, FLAT, judge } from "./fixtures_test.ts";

/** Reaches 30 along its own +X. */
const POLE = Renderable.from({ bounds: { min: [0, -1, -1], max: [30, 1, 1] } });
const pole = (x: number, more = {}) => [Transform.from({ x, ...more }), POLE];

Deno.test("the bounds are scaled and turned with the entity", () => {
  assertEquals(
    judge(boot(FLAT), pole(-149), pole(-151), pole(-179, { scale: 2 }), pole(-149, { yaw: 1.5 })),
    ["drawn", "simulated", "drawn", "simulated"],
  );
});

Deno.test("a negative scale mirrors them, and a zero one leaves a point", () => {
  assertEquals(
    judge(
      boot(FLAT),
      pole(149, { scaleX: -1 }),
      pole(-149, { scaleX: -1 }),
      pole(119, { scale: 0 }),
      pole(-121, { scale: 0 }),
    ),
    ["drawn", "simulated", "drawn", "simulated"],
  );
});

Deno.test("without bounds it is a unit box, which is drawn while one corner shows", () => {
  const cube = (x: number, roll: number) => [Transform.from({ x, scale: 10, roll })];
  assertEquals(
    judge(boot(FLAT), cube(127, 0), cube(127, Math.PI / 4), cube(127.1, Math.PI / 4)),
    ["simulated", "drawn", "simulated"],
  );
});

Deno.test("a box around the whole frustum is drawn, though no corner shows", () => {
  assertEquals(judge(boot(DEEP), [Transform.from({ scale: 1000 })]), ["drawn"]);
});

Deno.test("a pose that holds NaN is kept, so that the mistake stays in sight", () => {
  assertEquals(judge(boot(DEEP), [Transform({ x: NaN })]), ["drawn"]);
});
