import { assertEquals } from "@std/assert";
import { assertRefused, Crate, Drift, emptyWorld, Enemy, Load } from "../../fixtures_test.ts";
import { type ComponentType, prefab } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

const Mimic = prefab("Mimic", Crate, Enemy);
const Raft = prefab("Raft", Drift);

/** What is left of an entity that is a Mimic and a Raft, after one removal. */
function leftWithout(removed: ComponentType): string[] {
  const world = emptyWorld();
  const entity = world.spawn([Mimic, Raft]);
  world.remove(entity, removed);
  return [Mimic, Crate, Raft, Drift, Load, Enemy]
    .filter((type) => world.has(entity, type)).map((type) => type.name);
}

Deno.test("an entity that loses a member is no longer of the kind, but keeps the rest", () => {
  assertEquals(leftWithout(Enemy), ["Crate", "Raft", "Drift", "Load"]);
  assertEquals(leftWithout(Load), ["Raft", "Drift", "Enemy"]);
});

Deno.test("removing a prefab removes its members, and so the other prefabs that need them", () => {
  assertEquals(leftWithout(Mimic), []);
  assertEquals(leftWithout(Raft), ["Load", "Enemy"]);
});

Deno.test("having the members does not make an entity of the kind", () => {
  const world = emptyWorld();
  const entity = world.spawn([Drift, Load]);
  world.remove(entity, Crate);
  assertEquals([world.query(Crate).count(), world.query(Drift, Load).count()], [0, 1]);
});

Deno.test("a cycle left by a dropped reparent is refused when it would apply", () => {
  const game = TestGame.headless();
  const [a, doomed] = game.world.spawnMany(2, () => []);
  const b = game.world.spawn([], { parent: a });
  const shelter = game.world.spawn([], { parent: doomed });
  assertRefused(() =>
    game.runSystem((world) => {
      world.despawn(doomed);
      world.setParent(b, shelter);
      world.setParent(a, b);
    }), "that would make a cycle");
  assertEquals([game.world.parentOf(a), game.world.parentOf(b)], [undefined, a]);
});
