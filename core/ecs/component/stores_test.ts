import { assertEquals } from "@std/assert";
import { Drift, emptyWorld, Health, testRefusals, wrong } from "../../fixtures_test.ts";
import { columns, type ComponentType, type Part, tag } from "../../mod.ts";

Deno.test("600 component types stay apart", () => {
  const types: ComponentType[] = [];
  const parts: Part[] = [];
  for (let index = 0; index < 200; index++) {
    const Tag = tag(`Tag${index}`);
    const Columns = columns(`Columns${index}`, { value: "i32" });
    class Class {}
    types.push(Tag, Columns, Class);
    parts.push(Tag, Columns, new Class());
  }
  const world = emptyWorld();
  const all = world.spawn(parts);
  const singles = parts.map((part) => world.spawn([part]));
  assertEquals(world.query(...types).entities(), [all]);
  assertEquals(world.query().without(...types.slice(1)).entities(), [singles[0]]);
  world.despawn(all);
  assertEquals(types.map((type) => world.query(type).single()), singles);
});

Deno.test("a subclass is a component type of its own", () => {
  class Shield extends Health {}
  const world = emptyWorld();
  const entity = world.spawn([new Shield(1)]);
  assertEquals([world.has(entity, Shield), world.has(entity, Health)], [true, false]);
});

testRefusals({
  "a part in place of its type": [
    (world) => world.remove(world.spawn(), wrong(Drift({ x: 1 }))),
    "Cannot use a Drift part as a component type",
  ],
  "an instance in place of its class": [
    (world) => world.has(world.spawn(), wrong(new Health(1))),
    "Cannot use an instance of Health as a component type",
  ],
  "a query of undefined": [
    (world) => world.query(wrong(undefined)),
    "Cannot use undefined as a component type",
  ],
});
