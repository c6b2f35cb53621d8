import { assert, assertEquals, assertFalse } from "@std/assert";
import { boot, emptyWorld, Enemy } from "../../fixtures_test.ts";
import { tag } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";
import { runtimeOf } from "../../game/world_front.ts";

Deno.test("a despawn takes children and what is owned, all the way down, and nothing else", () => {
  const world = emptyWorld();
  const bystander = world.spawn();
  const root = world.spawn();
  const child = world.spawn([], { parent: root });
  const owned = world.spawn([], { ownedBy: child, parent: bystander });
  world.spawn([], { parent: owned, transient: true });
  assertEquals([world.ownerOf(owned), world.childrenOf(child)], [child, []]);
  world.despawn(root);
  assertEquals(world.query().entities(), [bystander]);
  assertEquals(world.childrenOf(bystander), []);
});

Deno.test("an owner's despawn spares the next entity in the slot of what it owned", () => {
  const world = emptyWorld();
  const owner = world.spawn();
  world.despawn(world.spawn([], { ownedBy: owner }));
  const next = world.spawn();
  world.despawn(owner);
  assert(world.isAlive(next));
});

Deno.test("a loop of ownership and parenthood despawns each entity once", () => {
  let removals = 0;
  const { world } = boot((game) => game.observe(Enemy, { onRemove: () => removals++ }));
  const a = world.spawn([Enemy]), b = world.spawn([Enemy], { ownedBy: a });
  world.spawn([Enemy], { ownedBy: a, parent: a });
  world.setParent(a, b);
  world.despawn(a);
  assertEquals([removals, world.query().count()], [3, 0]);
  assertEquals(new Set(world.spawnMany(4, () => [])).size, 4);
});

Deno.test("a child escapes a despawn only if it was moved first", () => {
  const game = TestGame.headless();
  const parent = game.world.spawn();
  const [early, late] = game.world.spawnMany(2, () => [], { parent });
  game.runSystem((world) => {
    world.setParent(early, undefined);
    world.despawn(parent);
    world.setParent(late, undefined);
  });
  assertEquals(game.world.query().entities(), [early]);
});

Deno.test("a spawn under a parent or an owner that is gone leaves no orphan", () => {
  const game = TestGame.headless();
  const gone = game.world.spawn();
  game.runSystem((world) => {
    world.despawn(gone);
    world.spawn([], { parent: world.spawn([], { parent: gone }) });
  });
  assertFalse(game.world.isAlive(game.world.spawn([], { ownedBy: gone })));
  assertEquals(game.world.query().count(), 0);
});

for (const direction of ["downwards", "upwards"]) {
  Deno.test(`a hierarchy 100,000 deep is built ${direction} and despawned`, () => {
    let removals = 0;
    const game = TestGame.headless({
      features: [(game) => game.observe(Enemy, { onRemove: () => removals++ })],
    });
    const chain = game.world.spawnMany(100_000, () => [Enemy]);
    const links = chain.slice(1).map((child, above) => [child, chain[above]]);
    if (direction === "upwards") links.reverse();
    game.runSystem((world) => links.forEach(([child, parent]) => world.setParent(child, parent)));
    assertEquals(game.world.parentOf(chain[99_999]), chain[99_998]);
    game.world.despawn(chain[0]);
    assertEquals([removals, game.world.query().count()], [100_000, 0]);
  });
}

Deno.test("a despawn visits only the stores of the entities in nearby rows", () => {
  const types = Array.from({ length: 3000 }, (_, index) => tag(`Kind${index}`));
  const world = emptyWorld();
  const entities = world.spawnMany(6000, (index) => [types[index % 3000]]);
  let visits = 0;
  for (const store of runtimeOf(world).stores.all) {
    const { deleteBits } = store;
    store.deleteBits = (word, mask) => (visits++, deleteBits.call(store, word, mask));
  }
  for (const entity of entities) world.despawn(entity);
  assert(visits >= 6000 && visits <= 6000 * 32, `there were ${visits} visits`);
  assertEquals(types.filter((type) => world.query(type).count() > 0), []);
});

Deno.test("a despawn finds components that came, went and came again, or were restored", () => {
  const game = TestGame.headless();
  const { world } = game;
  const [first, second, third] = world.spawnMany(3, () => []);
  world.add(first, Enemy);
  const snapshot = game.snapshot();
  world.remove(first, Enemy);
  world.despawn(second);
  world.add(third, Enemy);
  world.despawn(third);
  assertEquals(world.query(Enemy).count(), 0);
  game.restore(snapshot);
  world.despawn(first);
  assertEquals(world.query(Enemy).count(), 0);
});

Deno.test("a despawn calls onRemove in the order that the types got one", () => {
  const types = ["A", "B", "C"].map((name) => tag(name));
  const heard: string[] = [];
  const { world } = boot((game) => {
    for (const type of types) game.observe(type, { onRemove: () => heard.push(type.name) });
  });
  world.despawn(world.spawn([types[1], types[2], types[0]]));
  assertEquals(heard, ["A", "B", "C"]);
});
