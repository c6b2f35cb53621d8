import { assertEquals, assertThrows } from "@std/assert";
import { columns, type Feature, Schedules } from "../../mod.ts";
import { onEdit } from "../../support.ts";
import { boot, heroOf, Mode, Place, Score } from "./fixtures_test.ts";

const Aim = columns("Aim", { angle: "f32", target: "entity" });

class Quest {
  giver: string | null = null;
  weights = new Float32Array(2);
}

class Vault {
  coins = 1;
}

const extras: Feature = (game) => {
  const codec = { encode: () => 1, decode: () => new Vault() };
  game.register({ Quest, Vault: { type: Vault, codec } });
  game.world.insert(new Quest());
  game.world.insert(new Vault());
};

Deno.test("lastChange names a system of a step that threw, also once the game has gone on", () => {
  using game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, function dash(world) {
      if (world.tick === 5) world.query(Place).each((_, place) => void (place.x = NaN));
      if (world.tick === 2) world.query(Place).each((_, place) => void (place.lives = 3));
    }).addSystem(Schedules.postPhysics, (world) => {
      if (world.tick === 5) throw new Error("boom");
    })
  );
  const timeline = game.keepHistory();
  const recorder = game.record();
  assertThrows(() => game.step(9), Error, "boom");
  const recording = recorder.stop();
  const expected = { tick: 5, system: "dash", before: 0, after: NaN };
  const digest = game.digest();
  assertEquals(timeline.lastChange(heroOf(game), Place, "x"), expected);
  assertEquals(timeline.lastChange(heroOf(game), Place, "lives")?.tick, 2);
  assertEquals(game.digest(), digest);
  game.step(3);
  assertEquals(timeline.lastChange(heroOf(game), Place, "x"), expected);
  game.openTimeline(recording).seek(5);
  assertEquals(timeline.lastChange(heroOf(game), Place, "x"), expected);
  timeline.seek(4);
  assertEquals(timeline.lastChange(heroOf(game), Place, "x"), undefined);
});

Deno.test("an edit keeps a field's kind and range", () => {
  using game = boot(extras);
  const aim = game.world.spawn([Aim]);
  const timeline = game.keepHistory();
  const digest = game.digest();
  assertThrows(() => timeline.edit(Score, "gems", null), Error, "must be a number");
  assertThrows(() => timeline.edit(aim, Aim, "angle", 1e40), Error, "would become Infinity");
  assertThrows(() => timeline.edit(Quest, ["weights", 0], -1e40), Error, "would become -Infinity");
  assertThrows(() => timeline.edit(Quest, ["weights", 0], null), Error, "must be a number");
  assertThrows(() => timeline.edit(aim, Aim, "target", 77), Error, "must be an entity");
  assertThrows(() => timeline.edit(Vault, "coins", 2), Error, "Vault has a codec");
  assertEquals(game.digest(), digest);
  timeline.edit(aim, Aim, "angle", 0.1);
  timeline.edit(aim, Aim, "target", aim);
  timeline.edit(Quest, "giver", "Ada");
  timeline.edit(Quest, "giver", null);
});

Deno.test("an edit that a feature refuses keeps the state and the future", () => {
  using game = boot(({ world }) =>
    onEdit(world, Place, (entity) => {
      world.resource(Score).gems++;
      if (world.get(entity, Place).x < 0) throw new Error("that is off the map");
    })
  );
  const timeline = game.keepHistory();
  game.step(10);
  timeline.seek(5);
  const digest = game.digest();
  assertThrows(() => timeline.edit(heroOf(game), Place, "x", -1), Error, "off the map");
  assertEquals([game.digest(), timeline.lastTick], [digest, 10]);
  timeline.edit(heroOf(game), Place, "x", 1);
  assertEquals(game.world.resource(Score).gems, 1);
});

Deno.test("a wrong question says what to ask instead", () => {
  using game = boot();
  const timeline = game.keepHistory();
  const hero = heroOf(game);
  const mistakes: [() => unknown, string][] = [
    [() => timeline.lastChange(Place as never, "x"), "Place is a component, so it needs an entity"],
    [() => timeline.lastChange(Mode as never), "Mode is a set of states"],
    [() => timeline.lastChange(Score, "bag.items.0.count"), '["bag", "items", 0, "count"]'],
    [() => timeline.edit(Score, "bag.items[0].count", 1), '["bag", "items", 0, "count"]'],
    [() => timeline.lastChange(Score, "gem"), "are gems, noise, bag"],
    [() => timeline.edit(Score, ["bag", "item"], 1), "are items, prices"],
    [() => timeline.lastChange(hero, Place, "live"), "are x, lives"],
    [() => game.keepHistory({ seconds: 0 }), "above 0, or Infinity"],
  ];
  for (const [ask, advice] of mistakes) assertThrows(ask, Error, advice);
});

Deno.test("a sample's callback is blamed for changing the game, or for giving no number", () => {
  for (const crowd of [0, 4000]) {
    using game = boot();
    for (let count = 0; count < crowd; count++) game.world.spawn([Aim]);
    const timeline = game.keepHistory();
    game.step(10);
    const digest = game.digest();
    const mistakes: [Parameters<typeof timeline.sample>[0], string][] = [
      [(world) => world.random.next(), "the callback changed the game"],
      [(world) => world.tick === 4 ? world.resource(Score).gems++ : 0, "the callback changed"],
      [() => "3" as never, 'returned "3" at tick 0'],
      [() => undefined, "no number at any tick"],
    ];
    for (const [read, why] of mistakes) assertThrows(() => timeline.sample(read), Error, why);
    assertEquals(game.digest(), digest);
    assertEquals([...timeline.sample((world) => world.tick, { from: 9, to: 99 })], [9, 10]);
  }
});
