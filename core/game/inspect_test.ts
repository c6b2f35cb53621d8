import { assertEquals, assertStrictEquals } from "@std/assert";
import { columns, Game, NO_ENTITY, tag } from "../mod.ts";
import { inspect } from "./inspect.ts";

Deno.test("valuesOf gives instances, copies of fields, and the fields that hold entities", () => {
  class Pack {
    items = ["rope"];
  }
  const Chase = columns("Chase", { target: "entity", speed: "f64" });
  using game = Game.boot();
  const { world } = game;
  const pack = new Pack();
  const target = world.spawn([]);
  const hunter = world.spawn([pack, Chase({ target, speed: 2 }), tag("Hunter")]);
  const { valuesOf } = inspect(world);
  const values = valuesOf(hunter).sort((a, b) => a.name.localeCompare(b.name));
  assertEquals(values, [
    { name: "Chase", value: { target, speed: 2 }, entityFields: ["target"] },
    { name: "Hunter", value: {}, entityFields: [] },
    { name: "Pack", value: pack, entityFields: [] },
  ]);
  assertStrictEquals(values[2].value, pack);
  world.despawn(hunter);
  assertEquals(valuesOf(hunter), []);
});

Deno.test("isEntity accepts living and despawned handles, and nothing else", () => {
  using game = Game.boot();
  const { world } = game;
  const living = world.spawn([]);
  const despawned = world.spawn([]);
  world.despawn(despawned);
  const { isEntity } = inspect(world);
  assertEquals([living, despawned].map(isEntity), [true, true]);
  const others = [NO_ENTITY, 1, -living, living + 0.5, living + 500, 2 ** 40, NaN, Infinity];
  const notNumbers = [String(living), BigInt(living), Symbol(), null, undefined, {}];
  assertEquals([...others, ...notNumbers].filter(isEntity), []);
});
