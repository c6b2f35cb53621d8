import { assertEquals, assertThrows } from "@std/assert";
import { columns, Game, rowOf, tag } from "../mod.ts";
import { ColumnBaseline } from "../support.ts";

const Unit = columns("Unit", { x: "f64", hp: "u8", speed: "f32" });

Deno.test("a baseline marks the rows that changed in any kind of column, and only once", () => {
  using game = Game.boot();
  const { world } = game;
  const baseline = new ColumnBaseline(world, Unit);
  const rows = [1, NaN, 0, 4].map((x) => rowOf(world.spawn([Unit({ x, hp: 9 })])));
  const marks = new Int32Array(rows[3] + 1);
  const marksAfter = (mark: number): number[] => {
    baseline.update(world.query(Unit).rows(), marks, mark);
    return rows.map((row) => marks[row]);
  };
  assertEquals(marksAfter(1), [1, 1, 1, 1]);

  const { x, hp, speed } = world.columns(Unit);
  x[rows[0]] = 2;
  x[rows[2]] = -0;
  hp[rows[3]] = 8;
  assertEquals(marksAfter(2), [2, 1, 1, 2]);
  speed[rows[1]] = NaN;
  assertEquals(marksAfter(3), [2, 3, 1, 2]);
  assertEquals(marksAfter(4), [2, 3, 1, 2]);
});

Deno.test("a baseline keeps its copy as it grows, and needs a column component", () => {
  using game = Game.boot();
  const { world } = game;
  const baseline = new ColumnBaseline(world, Unit);
  const row = rowOf(world.spawn([Unit({ x: 1, hp: 2, speed: 3 })]));
  baseline.copy(row, row + 1);
  world.spawnMany(5000, () => [Unit({ x: 7 })]);
  const last = world.query(Unit).rows().at(-1)!;
  baseline.copy(last, last + 1);
  assertEquals([row, row + 1, last].map((each) => baseline.columns.x[each]), [1, 0, 7]);
  assertThrows(() => new ColumnBaseline(world, tag("Dead")), RangeError, "a column component");
});

Deno.test("a baseline stores one row of computed values, and tells whether any changed", () => {
  using game = Game.boot();
  const baseline = new ColumnBaseline(game.world, Unit);
  baseline.reserve(0, 8);
  const update = (...values) => baseline.updateRow(5, Float64Array.from(values));
  assertEquals(
    [update(0, 0, -0), update(1, 0, 0), update(1, 2, 0), update(1, 2, NaN), update(1, 2, NaN)],
    [false, true, true, true, false],
  );
  const { x, hp, speed } = baseline.columns;
  assertEquals([x[5], hp[5], speed[5], x[4]], [1, 2, NaN, 0]);
});
