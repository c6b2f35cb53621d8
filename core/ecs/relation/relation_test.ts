import { assert, assertEquals, assertFalse } from "@std/assert";
import { assertRefused, Drift, Enemy, testRefusals, wrong } from "../../fixtures_test.ts";
import { type Entity, NO_ENTITY, prefab, relation, Schedules, type World } from "../../mod.ts";
import { gameOf, Hovers, Likes, logPairs, Needs, Rides, Targets } from "./fixtures_test.ts";

/** Makes changes as a system does, so that they apply together afterwards. */
function deferred(world: World, change: () => void): void {
  world.query().eachUntil(() => (change(), true));
}

Deno.test("a new target of an exclusive relation replaces the old, in both directions", () => {
  const [{ world }, tower, first, second] = gameOf(3);
  world.add(tower, Targets(first));
  world.add(tower, Targets(second));
  assertEquals(world.targetOf(tower, Targets), second);
  assertEquals(world.targetsOf(tower, Targets), [second]);
  assertEquals([world.sourcesOf(first, Targets), world.sourcesOf(second, Targets)], [[], [tower]]);
  assert(world.has(tower, Targets(second)) && !world.has(tower, Targets(first)));
  world.remove(tower, Targets(first));
  assertEquals(world.single(Targets), tower);
});

Deno.test("targets and sources come in row order, whatever order they were added in", () => {
  for (const count of [5, 200]) {
    const [{ world }, hub, ...others] = gameOf(count);
    const shuffled = world.random.shuffle([...others, ...others]);
    for (const other of shuffled) world.add(hub, Likes(other));
    for (const other of shuffled) world.add(other, Targets(hub));
    assertEquals(world.targetsOf(hub, Likes), others);
    assertEquals(world.targetOf(hub, Likes), others[0]);
    assertEquals(world.sourcesOf(hub, Targets), others);
  }
});

Deno.test("a source matches queries until its last pair goes", () => {
  const [{ world }, one, other] = gameOf(2);
  const [fan, rival] = world.spawnMany(2, () => [Enemy, Likes(one), Drift({ x: 3 }), Likes(other)]);
  const matches = () => [
    world.query(Enemy).having(Likes).entities(),
    world.query(Enemy).without(Likes).entities(),
  ];
  assertEquals(world.get(rival, Drift).x, 3);
  world.remove(fan, Likes(one));
  assertEquals(matches(), [[fan, rival], []]);
  world.remove(fan, Likes(other));
  assertEquals(matches(), [[rival], [fan]]);
  world.remove(rival, Likes);
  assertEquals(matches(), [[], [fan, rival]]);
  assertEquals(world.sourcesOf(other, Likes), []);
});

Deno.test("despawning either end removes the pair, and the row's next entity inherits nothing", () => {
  const [{ world }, left, middle, right] = gameOf(3);
  world.add(left, Likes(middle));
  world.add(middle, [Likes(right), Likes(middle)]);
  world.despawn(middle);
  const next = world.spawn();
  assertEquals([world.query(Likes).count(), world.sourcesOf(right, Likes)], [0, []]);
  assertEquals([world.targetsOf(next, Likes), world.sourcesOf(next, Likes)], [[], []]);
  world.add(left, Likes(next));
  world.add(next, Likes(right));
  world.remove(left, Likes(middle));
  assert(world.has(left, Likes(next)));
  assertFalse(world.has(left, Likes(middle)) || world.has(middle, Likes(right)));
  assertEquals([world.targetOf(middle, Likes), world.sourcesOf(middle, Likes)], [undefined, []]);
});

Deno.test("a despawn spreads round a cycle, through children and owners, and no further", () => {
  const [{ world }, first, second, bystander] = gameOf(3);
  const child = world.spawn([], { parent: second });
  const rider = world.spawn([Rides(child), Needs(bystander)], { parent: first });
  const owned = world.spawn([], { ownedBy: rider });
  world.add(first, [Needs(second), Needs(first)]);
  world.add(second, Needs(first));
  world.add(bystander, Targets(owned));
  world.despawn(first);
  assertEquals(world.query().entities(), [bystander]);
  assertEquals([world.has(bystander, Targets), world.sourcesOf(bystander, Needs)], [false, []]);
  assertEquals(new Set(world.spawnMany(6, () => [])).size, 6);
});

Deno.test("a chain of 100,000 is despawned without recursion", () => {
  const [{ world }, ...chain] = gameOf(100_000);
  for (let link = 1; link < chain.length; link++) world.add(chain[link], Rides(chain[link - 1]));
  world.despawn(chain[1]);
  assertEquals(world.query().entities(), [chain[0]]);
});

Deno.test("it makes no difference whether a target is despawned just before or after the add", () => {
  for (const isBefore of [true, false]) {
    const [{ world }, old, target, tower, rider] = gameOf(4);
    world.add(tower, [Targets(old), Likes(old)]);
    deferred(world, () => {
      if (isBefore) world.despawn(target);
      world.add(tower, [Targets(target), Likes(target)]);
      world.add(rider, Rides(target));
      world.spawn([Needs(target)]);
      world.despawn(target);
    });
    assertEquals(world.query().entities(), [old, tower]);
    assertEquals([world.has(tower, Targets), world.targetsOf(tower, Likes)], [false, [old]]);
  }
});

Deno.test("a system can relate entities that it spawns, and sees the pairs only afterwards", () => {
  const [{ world }, dead] = gameOf(2);
  world.despawn(dead);
  let spawned: Entity[] = [];
  deferred(world, () => {
    const first = world.spawn();
    const second = world.spawn([Targets(first)]);
    world.add(first, [Targets(second), Likes(world.spawn([], { parent: dead }))]);
    assertEquals(world.targetOf(second, Targets), undefined);
    spawned = [first, second];
  });
  assertEquals(spawned.map((each) => world.targetOf(each, Targets)), spawned.toReversed());
  assertEquals(world.query(Likes).count(), 0);
});

Deno.test("removeAfter ends an exclusive pair, and a new pair cancels the timer", () => {
  const [game, target, other, timed, renewed] = gameOf(4);
  const { world } = game;
  for (const source of [timed, renewed]) world.add(source, Targets(target), { removeAfter: 0.1 });
  world.add(renewed, Targets(other));
  game.step(5);
  assertEquals(world.sourcesOf(target, Targets), [timed]);
  game.step();
  assertEquals([world.sourcesOf(target, Targets), world.query(Targets).entities()], [[], [
    renewed,
  ]]);
});

Deno.test("observers run once for each pair that comes or goes, in row order", () => {
  const log: string[] = [];
  const [{ world }, a, b, c, d] = gameOf(4, logPairs(log));
  const calls = (change: () => void): string => (change(), log.splice(0).join(", "));
  assertEquals(calls(() => world.add(a, [Likes(c), Likes(b), Likes(c)])), "+Likes 0 2, +Likes 0 1");
  assertEquals(calls(() => world.add(a, Likes(b))), "");
  assertEquals(calls(() => world.remove(a, Likes)), "-Likes 0 1, -Likes 0 2");
  assertEquals(calls(() => world.add(d, [Targets(a), Targets(b)])), "+Targets 3 1");
  assertEquals(calls(() => world.add(d, Targets(b))), "");
  assertEquals(calls(() => world.add(d, Targets(c))), "-Targets 3 1, +Targets 3 2");
  calls(() => [a, c].forEach((source) => world.add(source, Targets(c))));
  assertEquals(calls(() => world.despawn(c)), "-Targets 2 2, -Targets 0 2, -Targets 3 2");
});

Deno.test("onRemove observers see the whole pair, and the entity as it was", () => {
  const seen: unknown[] = [];
  const [{ world }, tower, creep, next] = gameOf(3, (game) => {
    game.observe(Enemy, { onRemove: (world, enemy) => seen.push(world.sourcesOf(enemy, Targets)) })
      .observe(Targets, {
        onRemove(world, source, target) {
          seen.push(world.has(source, Targets(target)), world.get(source, Drift).x);
          if (world.has(target, Enemy)) world.add(source, Targets(next));
        },
      });
  });
  world.add(creep, Enemy);
  world.add(tower, [Drift({ x: 1 }), Targets(creep)]);
  world.despawn(creep);
  assertEquals(world.targetOf(tower, Targets), next);
  world.add(tower, [Drift({ x: 2 }), Targets(tower)]);
  assertEquals(seen, [[tower], true, 1, true, 1]);
});

Deno.test("an observer's queries leave out what the same batch has already despawned", () => {
  const counts: number[] = [];
  const [{ world }, fan, idol, passer] = gameOf(3, (game) => {
    game.observe(Likes, { onAdd: (world) => counts.push(world.query().count()) });
  });
  deferred(world, () => {
    world.despawn(passer);
    world.add(fan, Likes(idol));
  });
  assertEquals(counts, [2]);
});

Deno.test("an observer that throws leaves no pair behind", () => {
  const [{ world }, target, ...fans] = gameOf(3, (game) =>
    game.observe(Likes, {
      onRemove() {
        throw new Error("sulking");
      },
    }));
  for (const fan of fans) world.add(fan, Likes(target));
  assertRefused(() => world.despawn(target), "The onRemove observer of Likes threw for entity 1v1");
  assertEquals(world.query(Likes).count(), 0);
});

Deno.test("a fixed step sees neither transient sources nor transient relations", () => {
  let seen: Entity[][] = [];
  const [game, hero, fan] = gameOf(2, (game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => {
      seen = [world.sourcesOf(hero, Needs), world.sourcesOf(hero, Hovers)];
    }));
  const { world } = game;
  const bar = world.spawn([Needs(hero)], { transient: true });
  world.add(fan, [Needs(hero), Hovers(hero), Hovers(bar)]);
  game.step();
  assertEquals(seen, [[fan], []]);
  assertEquals([world.sourcesOf(hero, Needs), world.sourcesOf(hero, Hovers)], [[fan, bar], [fan]]);
  world.despawn(hero);
  assertEquals(world.query().count(), 0);
});

Deno.test("a refused pair leaves the rest of its bundle unapplied", () => {
  const [{ world }, hero] = gameOf(1);
  const spark = world.spawn([], { transient: true });
  const message = "is transient, so it cannot be the Likes target of a simulation entity";
  assertRefused(() => world.add(hero, [Enemy, Likes(spark)]), message);
  assertRefused(() => world.spawn([Enemy, Likes(spark)]), message);
  assertEquals([world.query().count(), world.query(Enemy).count()], [2, 0]);
});

Deno.test("until a despawn applies, lookups agree with queries and childrenOf, and stay readable", () => {
  const [{ world }, hero, tower, item] = gameOf(3);
  world.add(hero, Drift({ x: 4 }));
  world.add(tower, Targets(hero));
  world.add(item, Needs(hero));
  const child = world.spawn([], { parent: hero });
  const look = () => [
    world.query(Targets).entities().map((one) => world.get(world.targetOf(one, Targets)!, Drift).x),
    world.sourcesOf(hero, Needs),
    world.childrenOf(hero),
  ];
  deferred(world, () => {
    world.despawn(hero);
    assertEquals([world.isAlive(hero), look()], [false, [[4], [item], [child]]]);
  });
  assertEquals(look(), [[], [], []]);
});

Deno.test("a target that is passed beside its relation is refused, and changes nothing", () => {
  const [{ world }, ada, bob, cy] = gameOf(3);
  world.add(ada, [bob, cy].map(Likes));
  const call = (method: keyof World, ...rest: unknown[]) => () =>
    Reflect.apply(world[method] as () => unknown, world, [ada, ...rest]);
  for (const method of ["add", "remove", "has"] as const) {
    assertRefused(call(method, Likes, bob), `as in world.${method}(entity, Likes(target))`);
    assertRefused(call(method, Likes(bob), Likes(cy)), "an argument after a Likes pair");
  }
  assertRefused(call("remove", Likes, undefined), "Likes and a separate target");
  for (const method of ["get", "tryGet"] as const) {
    assertRefused(call(method, Likes, bob), "as in world.has(entity, Likes(target))");
  }
  assertRefused(() => Reflect.apply(Likes, undefined, [bob, cy]), "a Likes pair with two targets");
  assertEquals([world.targetsOf(ada, Likes), call("has", Enemy, bob)()], [[bob, cy], false]);
});

testRefusals({
  "a relation without a target": [
    (world) => world.spawn([wrong(Likes)]),
    "the relation Likes needs a target. Pass Likes(target)",
  ],
  "a pair with NO_ENTITY": [() => Likes(NO_ENTITY), "call world.remove(entity, Likes)"],
  "a pair with a row": [() => Likes(wrong(3)), "3 is not an entity. If it is a row"],
  "a pair in a query": [
    (world) => world.query().having(wrong(Likes(world.spawn()))),
    "call world.sourcesOf(target, Likes)",
  ],
  "a lookup with a tag": [
    (world) => world.targetOf(world.spawn(), wrong(Enemy)),
    "Cannot get a target: Enemy is not a relation",
  ],
  "a lookup with a pair": [
    (world) => world.sourcesOf(world.spawn(), wrong(Likes(world.spawn()))),
    "that is one pair. Pass Likes itself",
  ],
  "a timer on one of many pairs": [
    (world) => world.add(world.spawn(), Likes(world.spawn()), { removeAfter: 1 }),
    "Cannot add Likes with removeAfter: it is not exclusive",
  ],
  "a relation in a prefab": [() => prefab("Fan", wrong(Likes)), "Likes is a relation"],
  "an unknown policy": [
    () => relation("Bad", { onTargetDespawn: wrong("keep") }),
    'onTargetDespawn must be "remove" or "despawn", but is "keep"',
  ],
  "a misspelt option of a relation": [
    () => relation("Bad", wrong({ unique: true })),
    'there is no option "unique"',
  ],
  "a transient relation that despawns": [
    () => relation("Bad", { transient: true, onTargetDespawn: "despawn" }),
    "a transient relation must not despawn its sources",
  ],
});
