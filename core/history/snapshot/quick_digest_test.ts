import { assertEquals } from "@std/assert";
import { boot, Drift, Enemy, Health } from "../../fixtures_test.ts";
import { historyOf } from "../../game/layers.ts";
import type { Game } from "../../mod.ts";

class Sound {
  static readonly transient = true;
  volume = 1;
}

class Bag {
  items: unknown[] = [1, , "two", 3n, null, true, NaN, new Sound()];
  counts = new Map<unknown, number>([["ore", 1], [new Sound(), 2]]);
  seen = new Set<unknown>([1, new Sound()]);
  bytes = new Uint8Array(3);
  made = new Date(5);
  self = { bag: this as Bag };
}

function bootBag(): Game {
  return boot((game) => {
    game.register({ Bag, Health, Drift, Enemy });
    game.world.insert(new Bag());
    game.world.insert(new Sound());
  });
}

Deno.test("a quick digest changes with each kind of value, and survives a save", () => {
  const game = bootBag();
  const { world } = game;
  const bag = world.resource(Bag);
  const entity = world.spawn([new Health(3), Drift]);
  const changes = [
    () => game.step(),
    () => world.random.range(0, 1),
    () => world.get(entity, Health).current++,
    () => world.get(entity, Drift).z = 0.5,
    () => world.add(entity, Enemy),
    () => bag.items[2] = "too",
    () => bag.items.push(false),
    () => bag.counts.set("ore", 2),
    () => bag.seen.add(2),
    () => bag.bytes[2] = 1,
    () => bag.made.setTime(6),
    () => bag.items.push({ deep: { deeper: [{ deepest: 1 }] } }),
    function reorderFields() {
      delete (bag as Partial<Bag>).bytes;
      bag.bytes = new Uint8Array(4);
    },
  ];
  const digests = new Set([historyOf(world).quickDigest()]);
  for (const change of changes) {
    change();
    const loaded = bootBag();
    loaded.load(game.save());
    loaded.world.resource(Sound).volume = 0;
    assertEquals(historyOf(loaded.world).quickDigest(), historyOf(world).quickDigest());
    digests.add(historyOf(world).quickDigest());
  }
  assertEquals(digests.size, changes.length + 1);
});

Deno.test("a quick digest ignores which objects are shared, cycles included", () => {
  const constant = { name: "crate", owners: [] as object[] };
  constant.owners.push(constant);
  const live = bootBag();
  const loaded = bootBag();
  live.world.resource(Bag).items.push(constant);
  loaded.load(live.save());
  for (const { world } of [live, loaded]) world.resource(Bag).items.push(constant);
  assertEquals(historyOf(loaded.world).quickDigest(), historyOf(live.world).quickDigest());
});
