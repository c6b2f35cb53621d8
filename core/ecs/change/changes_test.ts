import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import {
  assertRefused,
  boot,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  Stunned,
  testRefusals,
  wrong,
} from "../../fixtures_test.ts";
import { type Entity, NO_ENTITY, rowOf, Schedules } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

Deno.test("outside a system, each change applies at once", () => {
  const world = emptyWorld();
  const entity = world.spawn([Enemy]);
  assert(world.has(entity, Enemy));
  world.add(entity, Stunned);
  world.remove(entity, Enemy);
  assertEquals([world.has(entity, Stunned), world.has(entity, Enemy)], [true, false]);
  world.despawn(entity);
  assertEquals(world.query().count(), 0);
});

Deno.test("a system's changes are hidden from it, and the next system sees them", () => {
  const seen: unknown[] = [];
  const game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => {
      world.spawn([Enemy]);
      world.add(kept, Stunned);
      world.remove(kept, Health);
      world.setParent(kept, parent);
      world.despawn(doomed);
      look();
    }).addSystem(Schedules.fixedUpdate, () => look())
  );
  const { world } = game;
  const kept = world.spawn([new Health(1)]);
  const parent = world.spawn();
  const doomed = world.spawn([Drift]);
  function look(): void {
    const counts = [Enemy, Stunned, Health, Drift].map((type) => world.query(type).count());
    seen.push([...counts, world.parentOf(kept)]);
  }
  game.step();
  assertEquals(seen, [[0, 0, 1, 1, undefined], [1, 1, 0, 0, parent]]);
});

Deno.test("deferred changes apply in the order that they were made", () => {
  const game = TestGame.headless();
  const a = game.world.spawn();
  const b = game.world.spawn([Enemy]);
  game.runSystem((world) => {
    world.add(a, Enemy);
    world.remove(a, Enemy);
    world.remove(b, Enemy);
    world.add(b, [Enemy, new Health(1)]);
    world.add(b, new Health(2));
  });
  assertEquals(game.world.query(Enemy).entities(), [b]);
  assertEquals(game.world.get(b, Health).current, 2);
});

Deno.test("changes made in nested loops wait for the outermost", () => {
  const world = emptyWorld();
  world.spawnMany(2, () => [Enemy]);
  let visits = 0;
  world.query(Enemy).each(() => {
    world.query(Enemy).spans(() => world.spawn([Enemy]));
    world.query(Enemy).eachUntil((other) => world.despawn(other));
    assertEquals(world.query(Enemy).rows().map(Number), [0, 1]);
    visits++;
  });
  assertEquals(visits, 2);
  assertEquals(world.query(Enemy).rows().map(Number), [2, 3]);
});

Deno.test("a loop that throws still applies its changes, and defers no later ones", () => {
  const world = emptyWorld();
  const entity = world.spawn([Enemy]);
  assertRefused(() =>
    world.query(Enemy).each(() => {
      world.add(entity, Stunned);
      throw new Error("oops");
    }), "oops");
  assert(world.has(entity, Stunned));
  assert(world.has(world.spawn([Enemy]), Enemy));
});

Deno.test("a deferred spawn is alive at once and can be changed, but not read", () => {
  const game = TestGame.headless();
  game.runSystem((world) => {
    const entity = world.spawn([new Health(3)]);
    assert(world.isAlive(entity));
    assertEquals([world.has(entity, Health), world.tryGet(entity, Health)], [false, undefined]);
    assertRefused(
      () => world.get(entity, Health),
      "Cannot get Health of entity 0v1: its spawn has not applied yet",
    );
    world.add(entity, Enemy);
  });
  assertEquals(game.world.get(game.world.single(Enemy), Health).current, 3);
});

Deno.test("isAlive is false from the despawn call, so two towers cannot score one kill", () => {
  const game = TestGame.headless();
  const creep = game.world.spawn([new Health(1)]);
  let kills = 0;
  game.runSystem((world) => {
    for (let tower = 0; tower < 2; tower++) {
      if (world.isAlive(creep)) kills += world.get(creep, Health).current;
      world.despawn(creep);
    }
    assertEquals(world.get(creep, Health).current, 1, "it can be read until the change applies");
  });
  assertEquals(kills, 1);
});

Deno.test("an entity spawned and despawned by one system leaves nothing behind", () => {
  const game = TestGame.headless();
  game.runSystem((world) => world.despawn(world.spawn([Enemy, new Health(1)])));
  const next = game.world.spawn();
  assertEquals(game.world.describe(next), "entity 0v2");
  assertEquals(game.world.query().entities(), [next]);
});

Deno.test("changes to a despawned entity are dropped, and miss its slot's next entity", () => {
  const world = emptyWorld();
  const stale = world.spawn();
  const other = world.spawn();
  world.despawn(stale);
  const next = world.spawn([Enemy]);
  for (const gone of [stale, NO_ENTITY]) {
    world.add(gone, Stunned);
    world.remove(gone, Enemy);
    world.setParent(gone, other);
    world.setParent(other, gone);
    world.despawn(gone);
  }
  assertEquals(world.describe(next), "entity 0v2\n  Enemy");
  assertEquals(world.describe(other), "entity 1v1");
});

Deno.test("adding replaces a component whole, and removing an absent one does nothing", () => {
  const world = emptyWorld();
  const entity = world.spawn([Drift({ x: 1, z: 2 }), new Health(1)]);
  const health = new Health(2);
  world.add(entity, [Drift({ z: 5 }), health]);
  world.remove(entity, Enemy);
  assertEquals(world.copy(entity, Drift), { x: 0, z: 5 });
  assertStrictEquals(world.get(entity, Health), health);
});

Deno.test("spawnMany gives each index its parts, and all of them the options", () => {
  const world = emptyWorld();
  const parent = world.spawn();
  const spawned = world.spawnMany(3, (x) => [Drift({ x })], { parent });
  assertEquals(spawned.map((entity) => world.get(entity, Drift).x), [0, 1, 2]);
  assertEquals(world.childrenOf(parent), spawned);
  assertEquals(world.spawnMany(0, () => []), []);
});

Deno.test("spawnMany spawns none if one is refused, and frees their slots", () => {
  const game = TestGame.headless();
  let next = NO_ENTITY;
  game.runSystem((world) => {
    assertRefused(
      () => world.spawnMany(3, (index) => [Enemy, index < 2 ? Stunned : {}]),
      "is not a component",
    );
    next = world.spawn([Drift]);
  });
  assertEquals<number>(rowOf(next), 0);
  assertEquals(game.world.query().entities(), [next]);
  assertFalse(game.world.has(next, Enemy));
});

Deno.test("a cycle through deferred changes is refused at the call that closes it", () => {
  const game = TestGame.headless();
  const [a, b] = game.world.spawnMany(2, () => []);
  game.runSystem((world) => {
    world.setParent(b, a);
    const c = world.spawn([], { parent: b });
    assertRefused(() => world.setParent(a, c), "that would make a cycle");
  });
  assertEquals([game.world.parentOf(a), game.world.parentOf(b)], [undefined, a]);
});

Deno.test("a system may swap a parent and its child", () => {
  const game = TestGame.headless();
  const a = game.world.spawn(), b = game.world.spawn([], { parent: a });
  game.runSystem((world) => {
    world.setParent(b, undefined);
    world.setParent(a, b);
  });
  assertEquals([game.world.parentOf(a), game.world.parentOf(b)], [b, undefined]);
});

testRefusals({
  "an entity as its own parent": [(world) => {
    const entity = world.spawn();
    world.setParent(entity, entity);
  }, "Cannot make entity 0v1 the parent of entity 0v1: that would make a cycle"],
  "a grandchild as a parent": [(world) => {
    const root = world.spawn();
    world.setParent(root, world.spawn([], { parent: world.spawn([], { parent: root }) }));
  }, "Cannot make entity 2v1 the parent of entity 0v1: that would make a cycle"],
  "a transient parent for a simulation entity": [
    (world) => world.setParent(world.spawn(), world.spawn([], { transient: true })),
    "the parent of a simulation entity: it is transient",
  ],
  "a transient owner for a simulation entity": [
    (world) => world.spawn([], { ownedBy: world.spawn([], { transient: true }) }),
    "the owner of a simulation entity: it is transient",
  ],
  "a row in place of an entity": [
    (world) => world.despawn(wrong(rowOf(world.spawnMany(2, () => [])[1]))),
    "Cannot despawn: 1 is not an entity. If it is a row, pass world.entityAt(row)",
  ],
  "adding to undefined": [
    (world) => world.add(wrong(undefined), Enemy),
    "Cannot add: undefined is not an entity",
  ],
  "removing from undefined": [
    (world) => world.remove(wrong(undefined), Enemy),
    "Cannot remove: undefined is not an entity",
  ],
  "a parent that is no entity": [
    (world) => world.spawn([], { parent: 1.5 as Entity }),
    "Cannot set a parent: 1.5 is not an entity",
  ],
  "a misspelt spawn option": [
    (world) => world.spawn([], wrong({ owner: world.spawn() })),
    'Cannot spawn: there is no option "owner". The options are parent, ownedBy, transient',
  ],
  "a misspelt add option": [
    (world) => world.add(world.spawn(), Enemy, wrong({ expires: 1 })),
    'Cannot add: there is no option "expires"',
  ],
  "a negative removeAfter": [
    (world) => world.add(world.spawn(), Enemy, { removeAfter: -1 }),
    "Cannot add: removeAfter must be a finite number, 0 or more, but is -1",
  ],
  "spawning a fractional count": [
    (world) => world.spawnMany(1.5, () => []),
    "Cannot spawn many: count must be a whole number, 0 or more, but is 1.5",
  ],
  "a bundle in place of spawnMany's function": [
    (world) => world.spawnMany(2, wrong([Enemy])),
    "Cannot spawn many: ",
  ],
});
