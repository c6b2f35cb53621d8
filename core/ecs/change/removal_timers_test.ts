import { assertEquals } from "@std/assert";
import { boot, Crate, Drift, Health, Stunned } from "../../fixtures_test.ts";
import { type Entity, Schedules, type World } from "../../mod.ts";
import { runtimeOf } from "../../game/world_front.ts";

/** The ticks at which Stunned goes, when `script` has acted at each of its ticks. */
function removals(script: Record<number, (world: World, entity: Entity) => void>): number[] {
  const ticks: number[] = [];
  const game = boot((game) =>
    game.observe(Stunned, { onRemove: (world) => ticks.push(world.tick) })
      .addSystem(Schedules.fixedUpdate, (world) => script[world.tick]?.(world, entity))
  );
  const entity = game.world.spawn();
  script[0]?.(game.world, entity);
  game.step(120);
  return ticks;
}

function stun(removeAfter?: number): (world: World, entity: Entity) => void {
  return (world, entity) => world.add(entity, Stunned, { removeAfter });
}

Deno.test("removeAfter counts whole steps from the present tick", () => {
  assertEquals(removals({ 0: stun(0.5) }), [30]);
  assertEquals(removals({ 10: stun(0.1) }), [16]);
  assertEquals(removals({ 10: stun(0.11) }), [17]);
});

Deno.test("a removeAfter of 0 lasts to the end of this step, or the next", () => {
  assertEquals(removals({ 0: stun(0), 10: stun(0) }), [1, 10]);
});

Deno.test("adding again refreshes the timer, even in the step that it is due", () => {
  assertEquals(removals({ 0: stun(0.5), 30: stun(0.5) }), [60]);
  assertEquals(removals({ 0: stun(1), 10: stun(0.1) }), [16]);
});

Deno.test("adding again without removeAfter cancels the timer", () => {
  assertEquals(removals({ 0: stun(0.5), 10: stun() }), []);
});

Deno.test("a removed component's timer spares its successor", () => {
  const cure = (world: World, entity: Entity) => world.remove(entity, Stunned);
  assertEquals(removals({ 0: stun(0.5), 10: cure, 20: stun() }), [10]);
});

Deno.test("a despawned entity's timer spares the next entity in its slot", () => {
  const despawn = (world: World, entity: Entity) => world.despawn(entity);
  assertEquals(removals({ 0: stun(0.5), 10: despawn, 20: (world) => world.spawn([Stunned]) }), [
    10,
  ]);
});

Deno.test("removeAfter covers every part of a bundle, and a prefab's members", () => {
  const game = boot(() => {});
  const entity = game.world.spawn([Stunned]);
  game.world.add(entity, [Crate, new Health(1)], { removeAfter: 0.1 });
  game.step(6);
  assertEquals(game.world.describe(entity), "entity 0v1\n  Stunned");
});

Deno.test("a timer goes when its entity, its component or its prefab does", () => {
  const { world } = boot(() => {});
  const entities = world.spawnMany(3, () => []);
  for (const entity of entities) world.add(entity, Crate, { removeAfter: 3600 });
  const { byTick } = runtimeOf(world).removalTimers;
  world.despawn(entities[0]);
  world.remove(entities[1], Crate);
  assertEquals(byTick.size, 1);
  world.remove(entities[2], Drift);
  world.despawn(entities[2]);
  assertEquals(byTick.size, 0);
});
