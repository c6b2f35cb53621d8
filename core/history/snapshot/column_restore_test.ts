import { assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { columns, prefab } from "../../ecs/component/define.ts";
import { Game } from "../../game/game.ts";
import { diff } from "./diff.ts";

const Lamp = columns("Lamp", { glow: "f32", fuel: "u16", flicker: "bool" }, {
  defaults: { glow: 1, fuel: 9 },
  transientFields: ["glow", "flicker"],
});
const Beacon = prefab("Beacon", columns("Mast", { height: "f64" }), Lamp);

Deno.test("a transient field is in no digest, save or diff", () => {
  const game = Game.boot();
  const lamp = game.world.get(game.world.spawn([Beacon]), Beacon);
  const digest = game.digest();
  const bytes = game.save();
  const before = game.snapshot();
  lamp.glow = 5;
  lamp.flicker = true;
  assertEquals([game.digest(), game.save(), diff(before, game.snapshot())], [digest, bytes, []]);
  lamp.fuel = 2;
  assertNotEquals(game.digest(), digest);
  assertEquals(diff(before, game.snapshot()).length, 1);
});

Deno.test("a restore leaves a transient field alone, unless it brings the component back", () => {
  const game = Game.boot();
  const { world } = game;
  const lamps = [1, 2, 3, 4].map((fuel) => world.spawn([Lamp({ fuel, glow: 5 })]));
  const before = game.snapshot();
  world.get(lamps[0], Lamp).fuel = 0;
  world.remove(lamps[1], Lamp);
  world.despawn(lamps[2]);
  world.despawn(lamps[3]);
  world.spawn([Lamp({ glow: 7 })]);
  game.restore(before);
  assertEquals(lamps.map((lamp) => world.get(lamp, Lamp).glow), [5, 1, 1, 1]);
  assertEquals(lamps.map((lamp) => world.get(lamp, Lamp).fuel), [1, 2, 3, 4]);
});

Deno.test("a load gives transient fields their defaults, in a prefab too", () => {
  const game = Game.boot();
  const beacon = game.world.spawn([Beacon({ height: 3, glow: 5, fuel: 4 })]);
  for (const loader of [Game.boot(), game]) {
    loader.load(game.save());
    assertEquals(loader.world.copy(beacon, Beacon), {
      height: 3,
      glow: 1,
      fuel: 4,
      flicker: false,
    });
  }
});

Deno.test("a component whose fields are all transient is saved as a tag would be", () => {
  const Halo = columns("Halo", { size: "f64" }, {
    defaults: { size: 2 },
    transientFields: ["size"],
  });
  const game = Game.boot();
  const other = Game.boot();
  const saint = game.world.spawn([Halo({ size: 3 })]);
  other.load(game.save());
  assertEquals([other.world.get(saint, Halo).size, other.digest()], [2, game.digest()]);
});

Deno.test("a save from before a field became transient still loads", () => {
  const fields = { smoke: "u8", wood: "u8" } as const;
  const old = Game.boot();
  const torch = old.world.spawn([columns("Torch", fields)({ smoke: 3, wood: 4 })]);
  const Torch = columns("Torch", fields, { transientFields: ["smoke"] });
  const game = Game.boot();
  game.load(old.save());
  assertEquals(game.world.copy(torch, Torch), { smoke: 0, wood: 4 });
});

Deno.test("transientFields must list fields", () => {
  const define = (names: unknown) => () =>
    columns("Wick", { lit: "bool" }, { transientFields: names as [] });
  assertThrows(define(["lot"]), TypeError, 'Cannot define Wick: transientFields has "lot", but');
  assertThrows(define("lit"), TypeError, "transientFields must be a list of field names");
});

Deno.test("a field that migrate gets wrong is blamed on migrate", () => {
  const Before = columns("Cargo", { kilos: "f64" });
  const old = Game.boot();
  old.world.spawn([Before]);
  const type = columns("Cargo", { grams: "f64" });
  const Cargo = { type, version: 2, migrate: () => ({ gram: 1 }) };
  const game = Game.boot({ features: [(game) => game.register({ Cargo })] });
  assertThrows(() => game.load(old.save()), Error, "That is what its migrate function returned");
});
