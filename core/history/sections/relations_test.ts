import { assert, assertEquals, assertFalse, assertNotEquals } from "@std/assert";
import {
  gameOf,
  Hovers,
  Likes,
  logPairs,
  Needs,
  Targets,
} from "../../ecs/relation/fixtures_test.ts";
import { assertRefused, boot, Enemy } from "../../fixtures_test.ts";
import { type ComponentType, diff, Game, Name, relation, tag } from "../../mod.ts";
import { loadAfterReload, saveForReload } from "../../support.ts";
import { readSave, writeSave } from "../save/save.ts";

const gameWithType = (type: ComponentType): Game => boot((game) => game.register({ type }));

Deno.test("a load brings back both directions and the timers, and calls no observer", () => {
  const [game, a, b, c] = gameOf(3);
  game.world.add(a, [Likes(c), Likes(b), Needs(c)]);
  game.world.add(b, Targets(a), { removeAfter: 0.1 });
  const log: string[] = [];
  const [loaded] = gameOf(5, logPairs(log));
  const { world } = loaded;
  world.add(c, [Likes(a), Targets(a)]);
  log.length = 0;
  loaded.load(game.save());
  assertEquals([loaded.digest(), log], [game.digest(), []]);
  assertEquals([world.targetsOf(a, Likes), world.sourcesOf(a, Likes)], [[b, c], []]);
  assertEquals(world.sourcesOf(a, Targets), [b]);
  loaded.step(6);
  assertEquals(log, ["-Targets 1 0"]);
  world.despawn(c);
  assertFalse(world.isAlive(a));
});

Deno.test("the digest and the save depend on the pairs, and not on how they came about", () => {
  const [[one, a, b, c], [other]] = [gameOf(3), gameOf(3)];
  const empty = one.save();
  one.world.add(a, [Likes(b), Likes(c)]);
  other.world.add(a, [Likes(c), Likes(a)]);
  assertNotEquals(one.digest(), other.digest());
  other.world.add(a, Likes(b));
  other.world.remove(a, Likes(a));
  assertEquals([one.digest(), one.save()], [other.digest(), other.save()]);
  one.world.remove(a, Likes);
  assertEquals(one.save(), empty);
});

Deno.test("diff and describe name the entities at the other end", () => {
  const [game, tower, first, second] = gameOf(3);
  const { world } = game;
  world.add(second, new Name("grunt"));
  world.add(tower, Targets(first));
  const before = game.snapshot();
  world.add(tower, [Targets(second), Likes(second), Likes(first), Enemy]);
  world.add(first, Likes(tower));
  assertEquals(diff(before, game.snapshot()).map(({ message }) => message), [
    'Targets of entity 0v1: "1v1", then "2v1"',
    "Enemy of entity 0v1: absent, then [Object]",
    'Likes of entity 0v1: absent, then "1v1, 2v1"',
    'Likes of entity 1v1: absent, then "0v1"',
  ]);
  assertEquals(world.describe(tower).split("\n  "), [
    "entity 0v1",
    'Likes -> entity 1v1, entity 2v1 "grunt"',
    "Likes <- entity 1v1",
    'Targets -> entity 2v1 "grunt"',
    "Enemy",
  ]);
});

Deno.test("presentation's pairs are not state, and last through a rewind if both ends do", () => {
  const [game, hero, friend] = gameOf(2);
  const { world } = game;
  const start = game.snapshot();
  const digest = game.digest();
  const bar = world.spawn([Needs(hero), Likes(friend)], { transient: true });
  world.add(hero, [Hovers(friend), Hovers(bar)]);
  assertEquals(game.digest(), digest);
  const late = world.spawn([Hovers(hero), Likes(friend)]);
  const lateBar = world.spawn([Needs(late)], { transient: true });
  world.add(bar, Likes(late));
  world.add(friend, Hovers(late));
  game.rewind(start);
  assertEquals([world.isAlive(bar), world.isAlive(lateBar)], [true, false]);
  assertEquals([world.targetsOf(bar, Likes), world.sourcesOf(friend, Likes)], [[friend], [bar]]);
  assertEquals([world.query(Hovers).entities(), world.sourcesOf(hero, Hovers)], [[hero], []]);
  assertEquals(world.targetsOf(hero, Hovers), [friend, bar]);
  game.load(game.save());
  assertEquals([world.query().entities(), world.query(Hovers).count()], [[hero, friend], 0]);
});

Deno.test("a relation need not be registered, even if another type has its name", () => {
  const Own = relation("Follows");
  const game = Game.boot();
  const leader = game.world.spawn();
  const follower = game.world.spawn([Own(leader)]);
  const others = [relation("Follows"), tag("Follows")];
  const loaded = Game.boot();
  loaded.load(game.save());
  assertEquals(loaded.digest(), game.digest(), `beside ${others.length} others`);
  assertEquals(loaded.world.sourcesOf(leader, Own), [follower]);
  assertEquals(loaded.digest(), game.digest());
});

Deno.test("a save is refused if its relation has become something that cannot hold it", () => {
  const Old = relation("Knows");
  const old = gameWithType(Old);
  const [a, b] = old.world.spawnMany(2, () => []);
  old.world.add(a, Old(b));
  const Exclusive = relation("Knows", { exclusive: true });
  const game = gameWithType(Exclusive);
  game.load(old.save());
  old.world.add(a, Old(a));
  assertRefused(() => game.load(old.save()), "several Knows targets, but this game's Knows is");
  assertEquals(game.world.targetsOf(a, Exclusive), [b]);

  const Plain = tag("Knows");
  const tagged = gameWithType(Plain);
  assertRefused(() => tagged.load(old.save()), `its "Knows" is a relation, unlike this game's`);
  tagged.world.spawn([Plain]);
  assertRefused(() => old.load(tagged.save()), `its "Knows" is not a relation, unlike this game's`);
  gameWithType(tag("Knows", { transient: true })).load(old.save());
});

Deno.test("a file with impossible pairs is refused", () => {
  const [game, a, b] = gameOf(3);
  game.world.add(a, [Likes(a), Likes(b)]);
  const state = readSave(game.save());
  const before = game.digest();
  const lists = [[], [0], [0, 9], [0, -1], [0, 1, 0, 0], [0, 1, 0, 1], [1, 0], [0, 1, 2, 0]];
  const cases = [["Other", [0, 1]] as const, ...lists.map((list) => ["Likes", list] as const)];
  for (const [name, list] of cases) {
    const bytes = writeSave({ ...state, relations: [{ name, pairs: Int32Array.from(list) }] });
    assertRefused(() => game.load(bytes), `the pairs of "${name}" do not fit its entities`);
  }
  assertEquals(game.digest(), before);
});

Deno.test("a hot reload moves pairs to the new code's relation, and reports one that is gone", () => {
  const codeRun = Symbol.for("basalt.codeRun");
  try {
    Reflect.set(globalThis, codeRun, 1);
    const [Kept, Dropped] = [relation("Guards"), relation("Fears")];
    const old = Game.boot();
    const gate = old.world.spawn();
    const guard = old.world.spawn([Kept(gate), Dropped(gate)]);
    const save = saveForReload(old);
    Reflect.set(globalThis, codeRun, 2);
    const Guards = relation("Guards", { onTargetDespawn: "despawn" });
    const game = Game.boot();
    assertEquals(loadAfterReload(game, save).map(({ typeName }) => typeName), ["Fears"]);
    assertEquals(loadAfterReload(game, save, ["Fears"]), []);
    assert(game.world.has(guard, Guards(gate)));
    game.world.despawn(gate);
    assertFalse(game.world.isAlive(guard));
  } finally {
    Reflect.deleteProperty(globalThis, codeRun);
  }
});
