import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { RockBroken, RockReleased } from "../../examples/rockfall/events.ts";
import {
  HALF_WIDTH,
  ROCK_SHAPES,
  ROCK_TRIANGLES,
  STRIP_DEPTH,
} from "../../examples/rockfall/field.ts";
import {
  Action,
  MAX_LIVES,
  Rock,
  Standing,
  SURVIVAL_SECONDS,
} from "../../examples/rockfall/shared.ts";
import { boot, bootQuiet, rollRock } from "./fixtures.ts";

Deno.test("rocks come ever faster, stay between the walls, and leave no body behind", () => {
  using game = boot();
  const { world } = game;
  const physics = world.resource(Physics);
  const released = game.collect(RockReleased);
  const before = [physics.counts(), world.query().count()];
  world.buttons(Action).setPressed("fire", true);
  const totals = [1, 2, 3].map(() => {
    for (let second = 0; second < SURVIVAL_SECONDS / 3; second++) {
      world.resource(Standing).lives = MAX_LIVES;
      game.step(60);
      world.query(Transform).having(Rock).each((_rock, { x, z }) => {
        assert(Math.abs(x) < HALF_WIDTH || z > STRIP_DEPTH, `a rock is at ${x}, ${z}`);
      });
    }
    return released.length;
  });
  const [early, middle, late] = totals.map((total, third) => total - (totals[third - 1] ?? 0));
  assert(early < middle && middle < late);
  assertEquals(new Set(released.map(({ size }) => size)).size, 3);

  game.step(600);
  assertEquals([physics.counts(), world.query().count()], before);
});

Deno.test("a rock that stops crumbles, for no points", () => {
  using game = bootQuiet();
  const broken = game.collect(RockBroken);
  const rock = rollRock(game, "small", 3, 0);
  game.step(150);
  assertFalse(game.world.isAlive(rock));
  assertEquals(broken.map(({ cause }) => cause), ["stalled"]);
  assertEquals(game.world.resource(Standing).score, 0);
});

Deno.test("the triangles of each shape are the outside of its hull", () => {
  assertEquals(ROCK_TRIANGLES.length, 20 * 3);
  for (const shape of ROCK_SHAPES) {
    for (let first = 0; first < ROCK_TRIANGLES.length; first += 3) {
      const [a, b, c] = ROCK_TRIANGLES.slice(first, first + 3);
      const to = (point: number): number[] =>
        [0, 1, 2].map((axis) => shape[3 * point + axis] - shape[3 * a + axis]);
      const u = to(b), v = to(c);
      const normal = [[1, 2], [2, 0], [0, 1]].map(([i, j]) => u[i] * v[j] - u[j] * v[i]);
      for (let point = 0; point < shape.length / 3; point++) {
        assert(to(point).reduce((sum, value, axis) => sum + value * normal[axis], 0) < 1e-9);
      }
    }
  }
});
