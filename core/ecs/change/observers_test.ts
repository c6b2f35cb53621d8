import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import {
  assertRefused,
  boot,
  Crate,
  Drift,
  Enemy,
  Health,
  Stunned,
  testRefusals,
  typed,
  wrong,
} from "../../fixtures_test.ts";
import { type ComponentType, Schedules, SystemError, type World } from "../../mod.ts";

/** A world that logs the comings and goings of `types`, with their values. */
function watching(...types: ComponentType[]): { world: World; log: string[] } {
  const log: string[] = [];
  const { world } = boot((game) => {
    for (const type of types) {
      game.observe(type, {
        onAdd: (_world, _entity, value) => log.push(`+${type.name} ${JSON.stringify(value)}`),
        onRemove: (_world, _entity, value) => log.push(`-${type.name} ${JSON.stringify(value)}`),
      });
    }
  });
  return { world, log };
}

Deno.test("onAdd sees the whole spawn, its parent included", () => {
  const seen: unknown[] = [];
  const { world } = boot((game) =>
    game.observe(Health, {
      onAdd: (world, entity, health) =>
        seen.push(typed<Health>()(health), world.get(entity, Drift).x, world.parentOf(entity)),
    })
  );
  const parent = world.spawn();
  world.spawn([new Health(3), Drift({ x: 4 })], { parent });
  assertEquals(seen, [new Health(3), 4, parent]);
});

Deno.test("onRemove gets the live value, on remove and on despawn", () => {
  const { world, log } = watching(Health, Drift);
  const entity = world.spawn([new Health(1), Drift]);
  world.get(entity, Health).current = 2;
  world.get(entity, Drift).x = 3;
  world.remove(entity, Health);
  world.remove(entity, Health);
  world.despawn(entity);
  assertEquals(log.slice(2), ['-Health {"current":2}', '-Drift {"x":3,"z":0}']);
});

Deno.test("in a cascade, children are told first, and can still read their parent", () => {
  const seen: unknown[] = [];
  const { world } = boot((game) =>
    game.observe(Health, {
      onRemove(world, entity, { current }) {
        const parent = world.parentOf(entity);
        seen.push([current, world.isAlive(entity), parent && world.get(parent, Health).current]);
      },
    })
  );
  const parent = world.spawn([new Health(1)]);
  world.spawn([new Health(2)], { parent });
  world.despawn(parent);
  assertEquals(seen, [[2, false, 1], [1, false, undefined]]);
});

Deno.test("a replacement is the old value's removal and the new one's addition", () => {
  const { world, log } = watching(Health, Drift);
  const entity = world.spawn([new Health(1), Drift({ x: 1 })]);
  world.add(entity, new Health(2));
  world.add(entity, Drift({ x: 2 }));
  assertEquals(log.slice(2), [
    '-Health {"current":1}',
    '+Health {"current":2}',
    '-Drift {"x":1,"z":0}',
    '+Drift {"x":2,"z":0}',
  ]);
});

Deno.test("a replaced prefab's onRemove gets the old values", () => {
  const { world, log } = watching(Crate);
  world.add(world.spawn([Crate({ x: 1 })]), Crate({ x: 2 }));
  assertEquals(log.slice(1), [
    '-Crate {"x":1,"z":0,"kilos":20}',
    '+Crate {"x":2,"z":0,"kilos":20}',
  ]);
});

Deno.test("adding a tag or the same instance again tells no observer", () => {
  const { world, log } = watching(Enemy, Health);
  const health = new Health(1);
  world.add(world.spawn([Enemy, Enemy, new Health(0), health]), [Enemy, health]);
  assertEquals(log, ["+Enemy true", '+Health {"current":1}']);
});

Deno.test("an observer's changes apply before the next system runs", () => {
  const counts: number[] = [];
  boot((game) =>
    game
      .observe(Enemy, { onRemove: (world) => world.spawn([Drift]) })
      .observe(Drift, { onAdd: (world, entity) => world.add(entity, Stunned) })
      .addSystem(Schedules.startup, (world) => world.despawn(world.spawn([Enemy])))
      .addSystem(Schedules.startup, (world) => counts.push(world.query(Drift, Stunned).count()))
  );
  assertEquals(counts, [1]);
});

Deno.test("an observer's spawn into a slot freed by the same batch starts clean", () => {
  const { world } = boot((game) =>
    game.observe(Enemy, { onRemove: (world) => world.spawn([new Health(2)]) })
  );
  world.spawn([Drift, new Health(1)]);
  world.spawn([Drift, Enemy]);
  world.query(Drift).each((entity) => world.despawn(entity));
  assertEquals(world.describe(world.query().single()), "entity 0v2\n  Health { current: 2 }");
});

Deno.test("onReparent runs when the parent has changed, and only then", () => {
  const seen: unknown[] = [];
  const { world } = boot((game) =>
    game.onReparent((world, child) => seen.push([child, world.parentOf(child)]))
  );
  const a = world.spawn();
  const b = world.spawn();
  const child = world.spawn([], { parent: a });
  for (const parent of [a, b, b, undefined, undefined]) world.setParent(child, parent);
  assertEquals(seen, [[child, b], [child, undefined]]);
});

Deno.test("an observer that throws is named, and stops no other observer or change", () => {
  const cause = new Error("oops");
  let told = 0;
  const game = boot((game) =>
    game
      .observe(Enemy, {
        onAdd() {
          throw cause;
        },
      })
      .observe(Enemy, { onAdd: () => told++ })
      .addSystem(Schedules.fixedUpdate, (world) => world.spawnMany(2, () => [Enemy]))
  );
  const error = assertRefused(
    () => game.step(),
    "The onAdd observer of Enemy threw for entity 0v1: oops",
  );
  assert(error instanceof SystemError);
  assertStrictEquals((error.cause as Error).cause, cause);
  assertEquals([told, game.world.query(Enemy).count()], [2, 2]);
  assertFalse(game.world.has(game.world.spawn(), Enemy), "the error is not thrown twice");
});

Deno.test("observers that undo each other for ever are stopped, and work afterwards", () => {
  let fighting = true;
  let adds = 0;
  const { world } = boot((game) =>
    game.observe(Enemy, {
      onAdd: (world, entity) => fighting ? world.remove(entity, Enemy) : adds++,
      onRemove: (world, entity) => world.add(entity, Enemy),
    })
  );
  assertRefused(() => world.spawn([Enemy]), "observers have set each other off");
  fighting = false;
  world.spawn([Enemy]);
  assertEquals(adds, 1);
});

testRefusals({
  "a misspelt observer hook": [
    () => boot((game) => game.observe(Enemy, wrong({ onAdded() {} }))),
    'Cannot observe Enemy: there is no option "onAdded"',
  ],
  "an observer hook that is no function": [
    () => boot((game) => game.observe(Enemy, { onAdd: wrong(1) })),
    "Cannot observe Enemy: onAdd must be a function, but is 1",
  ],
});
