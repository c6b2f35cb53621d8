import { assertEquals } from "@std/assert";
import { emptyWorld, testRefusals, typed, wrong } from "../../fixtures_test.ts";
import { columns, type Entity, NO_ENTITY, rowOf } from "../../mod.ts";

const Kinds = columns("Kinds", {
  f64: "f64",
  f32: "f32",
  i32: "i32",
  u32: "u32",
  u16: "u16",
  u8: "u8",
  bool: "bool",
  entity: "entity",
});

const EXTREMES = {
  f64: 0.1,
  f32: Math.fround(0.1),
  i32: -(2 ** 31),
  u32: 2 ** 32 - 1,
  u16: 65_535,
  u8: 255,
  bool: true,
  // A handle needs more than 32 bits once its slot has been reused a few hundred times.
  entity: (2 ** 50 + 3) as Entity,
};

Deno.test("each kind holds its extreme, from a part or through a view", () => {
  const world = emptyWorld();
  const written = world.spawn([Kinds]);
  const values = { ...EXTREMES, f32: 0.1 };
  Object.assign(world.get(written, Kinds), values);
  for (const entity of [written, world.spawn([Kinds(values)])]) {
    assertEquals(world.copy(entity, Kinds), EXTREMES);
    assertEquals(JSON.parse(JSON.stringify(world.get(entity, Kinds))), EXTREMES);
  }
});

Deno.test("a bool is a boolean in a view and a number in its column; an entity starts as none", () => {
  const world = emptyWorld();
  const entity = world.spawn([Kinds({ bool: true })]);
  const view = world.get(entity, Kinds);
  const arrays = world.columns(Kinds);
  const row = rowOf(entity);
  assertEquals(typed<boolean>()(view.bool), true);
  assertEquals(typed<number>()(arrays.bool[row]), 1);
  assertEquals(typed<Entity>()(view.entity), NO_ENTITY);
  assertEquals(typed<Entity>()(arrays.entity[row]), NO_ENTITY);
});

testRefusals({
  "a string for a float": [
    () => Kinds({ f64: wrong("1") }),
    'Cannot make Kinds: f64 must be a number, but is "1"',
  ],
  "a fraction for an integer": [() => Kinds({ i32: 0.5 }), "i32 must be a whole number from"],
  "an integer that is too large": [
    () => Kinds({ u8: 256 }),
    "u8 must be a whole number from 0 to 255, but is 256",
  ],
  "a negative unsigned integer": [() => Kinds({ u32: -1 }), "u32 must be a whole number from 0"],
  "a number for a bool": [() => Kinds({ bool: wrong(1) }), "bool must be true or false, but is 1"],
  "null for an entity": [
    () => Kinds({ entity: wrong(null) }),
    "entity must be an entity or NO_ENTITY, but is null",
  ],
  "a default that its column would mangle": [
    () => columns("Ammo", { shells: "u8" }, { defaults: { shells: 300 } }),
    "shells must be a whole number from 0 to 255, but is 300",
  ],
});
