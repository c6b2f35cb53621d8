import { assert, assertEquals } from "@std/assert";
import {
  assertRefused,
  Crate,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  Load,
  testRefusals,
  typed,
  wrong,
} from "../../fixtures_test.ts";
import { columns, type DataOf, prefab, rowOf, tag, type ValueOf } from "../../mod.ts";

const Fuel = columns("Fuel", { litres: "f64", leaking: "bool" }, {
  defaults: { litres: 40 },
  methods: {
    burn(litres: number): void {
      this.litres -= litres;
    },
    get empty(): boolean {
      return this.litres <= 0;
    },
  },
});

Deno.test("a tag's value is true, and tags of one name are still different types", () => {
  const world = emptyWorld();
  const entity = world.spawn([Enemy]);
  assertEquals(typed<true>()(world.get(entity, Enemy)), true);
  assertEquals(world.has(entity, tag("Enemy")), false);
});

Deno.test("fields that a part leaves out take their defaults, in any order", () => {
  const world = emptyWorld();
  const parts = [Fuel, Fuel(), Fuel({ litres: undefined }), Fuel({ leaking: true, litres: 1 })];
  const full: DataOf<typeof Fuel> = { litres: 40, leaking: false };
  assertEquals(parts.map((part) => world.copy(world.spawn([part]), Fuel)), [full, full, full, {
    litres: 1,
    leaking: true,
  }]);
});

Deno.test("views have the component's methods and accessors, through a prefab too", () => {
  const Tanker = prefab("Tanker", Drift, Fuel);
  const world = emptyWorld();
  const entity = world.spawn([Tanker]);
  const fuel: ValueOf<typeof Fuel> = world.get(entity, Fuel);
  fuel.burn(30);
  assertEquals(typed<boolean>()(fuel.empty), false);
  world.query(Tanker).each((_, tanker) => tanker.burn(10));
  assert(world.get(entity, Tanker).empty);
});

Deno.test("a prefab shares its members' columns, and takes defaults from their parts", () => {
  const world = emptyWorld();
  const crate = world.spawn([Crate({ z: 2 })]);
  world.columns(Crate).z[rowOf(crate)] += 2;
  assertEquals(world.copy(crate, Crate), { x: 0, z: 4, kilos: 20 });
  assertEquals(world.get(crate, Drift).z, 4);
  assertEquals(world.copy(world.spawn([Load]), Load), { kilos: 0 });
  assertEquals(world.query(Crate).entities(), [crate]);
});

Deno.test("a prefab may hold tags and other prefabs", () => {
  const Mimic = prefab("Mimic", Fuel, Enemy, Crate({ x: 1 }));
  const world = emptyWorld();
  const mimic = world.spawn([Mimic({ kilos: 5 })]);
  assertEquals(world.copy(mimic, Mimic), { litres: 40, leaking: false, x: 1, z: 0, kilos: 5 });
  assertEquals(world.query(Enemy, Crate, Load).entities(), [mimic]);
});

Deno.test("an unknown field neither compiles nor runs", () => {
  assertRefused(
    () => Drift({ y: 1 }),
    'Cannot make Drift: it has no field "y". Its fields are x, z',
  );
  assertRefused(() => Crate({ y: 1 }), "Its fields are x, z, kilos");
  assertRefused(
    () => columns("Spin", { speed: "f64" }, { defaults: { sped: 1 } }),
    'Cannot define Spin: there is a default for "sped", but no such field',
  );
});

testRefusals({
  "a tag without a name": [() => tag(""), "Cannot define a tag: a name must be a non-empty string"],
  "columns without a name": [
    () => columns(wrong({ x: "f64" }), {}),
    "Cannot define columns: a name must be a non-empty string, but is a plain object",
  ],
  "a list of fields": [
    () => columns("Spin", wrong(["speed"])),
    'Cannot define Spin: expected fields such as { x: "f64" }, but got an array',
  ],
  "an unknown field kind": [
    () => columns("Spin", { speed: wrong("float") }),
    'Cannot define Spin: speed has the kind "float". The kinds are f64, f32, i32, u32, u16, u8',
  ],
  "a field that does not start with a letter": [
    () => columns("Spin", { $cursor: "f64" }),
    'Cannot define Spin: the field "$cursor" must start with a letter',
  ],
  "a method with a field's name": [
    () => columns("Spin", { speed: "f64" }, { methods: { speed() {} } }),
    'Cannot define Spin: "speed" is both a field and a method',
  ],
  "a misspelt columns option": [
    () => columns("Spin", { speed: "f64" }, wrong({ default: {} })),
    'Cannot define Spin: there is no option "default"',
  ],
  "a number in place of a part's fields": [
    () => Drift(wrong(1)),
    "Cannot make Drift: expected an object of fields, but got 1",
  ],
  "clashing field names in a prefab": [
    () => prefab("Raft", Drift, columns("Wind", { z: "f32" })),
    'Cannot define Raft: Drift and Wind both have "z"',
  ],
  "a prefab in which a field clashes with a method": [
    () => prefab("Raft", Fuel, columns("Hold", { empty: "bool" })),
    'Cannot define Raft: Fuel and Hold both have "empty"',
  ],
  "a class in a prefab": [
    () => prefab("Raft", wrong(Health)),
    "Cannot define Raft: Health is not a tag, a column component or a prefab",
  ],
  "a transient member of a prefab": [
    () => prefab("Raft", tag("Glow", { transient: true })),
    "Cannot define Raft: Glow is transient",
  ],
});
