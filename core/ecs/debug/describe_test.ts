import { assertEquals, assertStringIncludes } from "@std/assert";
import { Crate, emptyWorld, Enemy, Health, testRefusals, wrong } from "../../fixtures_test.ts";
import { columns, Name, NO_ENTITY } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

class Holder {
  constructor(public held: unknown) {}
}

Deno.test("describe gives the handle, the name, the links and the components", () => {
  const Aim = columns("Aim", { target: "entity", locked: "bool" });
  const world = emptyWorld();
  const squad = world.spawn([new Name("squad")]);
  const owner = world.spawn();
  const grunt = world.spawn(
    [new Name("grunt"), new Health(3), Enemy, Crate({ x: 1.5 }), Aim({ target: squad })],
    { parent: squad, ownedBy: owner },
  );
  world.spawn([], { parent: grunt });
  assertEquals(world.describe(grunt).split("\n  "), [
    'entity 2v1 "grunt"',
    'parent: entity 0v1 "squad"',
    "owner: entity 1v1",
    "children: entity 3v1",
    'Aim { target: entity 0v1 "squad", locked: false }',
    "Crate",
    "Drift { x: 1.5, z: 0 }",
    "Enemy",
    "Health { current: 3 }",
    "Load { kilos: 20 }",
  ]);
});

Deno.test("describe says what is the matter with an entity that cannot be read", () => {
  const game = TestGame.headless();
  const entity = game.world.spawn([], { transient: true });
  game.runSystem((world) => {
    world.despawn(entity);
    assertStringIncludes(world.describe(entity), "(transient) (being despawned)");
    assertEquals(world.describe(world.spawn()), "entity 0v1: its spawn has not applied yet");
  });
  assertStringIncludes(game.world.describe(entity), ": it was despawned");
  assertEquals(game.world.describe(NO_ENTITY), "NO_ENTITY: it refers to nothing");
  assertEquals(game.world.describe(wrong(undefined)), "undefined: that is not an entity");
});

Deno.test("describe stays short on cycles and long lists, and runs no getter or iterator out", () => {
  const world = emptyWorld();
  const cyclic = new Holder(undefined);
  const iterator = [1, 2].values();
  cyclic.held = cyclic;
  const describe = (held: unknown) => world.describe(world.spawn([new Holder(held)]));
  assertStringIncludes(describe(cyclic), "{ held: ... }");
  assertStringIncludes(describe(new Uint8Array(10_000)), `[${"0, ".repeat(20)}...]`);
  assertStringIncludes(describe([new Map([["a", 1n]]), Symbol("s")]), "Symbol(s)");
  const trap = {
    get sprung(): never {
      throw new Error("a getter ran");
    },
  };
  assertStringIncludes(describe(trap), "Holder { held: {} }");
  describe(iterator);
  assertEquals([...iterator], [1, 2]);
});

Deno.test("describe never throws, even if a component's iterator does", () => {
  const world = emptyWorld();
  const buffer = new ArrayBuffer(8);
  const bytes = new Uint8Array(buffer);
  // As when a mesh's arrays have been handed to a worker.
  buffer.transfer();
  assertStringIncludes(world.describe(world.spawn([new Holder(bytes)])), "Holder");
});

testRefusals({
  "get on a despawned entity, by its name": [
    (world) => {
      world.despawn(world.spawnMany(15, () => [])[14]);
      const grunt = world.spawn([new Name("grunt-3"), new Health(1)]);
      world.despawn(grunt);
      world.spawn([new Name("grunt-4"), new Health(1)]);
      world.get(grunt, Health);
    },
    'Cannot get Health of entity 14v2 "grunt-3": it was despawned. ' +
    "Use tryGet for an entity that may be gone",
  ],
  "get of a component that is absent": [
    (world) => world.get(world.spawn([new Name("rock")]), Health),
    'Cannot get Health of entity 0v1 "rock": it has no Health. Use tryGet',
  ],
  "copy of a component that is absent": [
    (world) => world.copy(world.spawn(), Crate),
    "Cannot copy Crate of entity 0v1: it has no Crate",
  ],
  "get on NO_ENTITY": [
    (world) => world.get(NO_ENTITY, Health),
    "Cannot get Health of NO_ENTITY: it refers to nothing",
  ],
  "get on another world's entity": [
    (world) => world.get(emptyWorld().spawn([new Health(1)]), Health),
    "it was never spawned in this world",
  ],
  "a Name that is no string": [
    () => new Name(wrong(7)),
    "Cannot make a Name: expected a string, but got 7",
  ],
});
