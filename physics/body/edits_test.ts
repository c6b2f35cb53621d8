import { type Entity, Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Character, Collider, installPhysics, loadRapier, Physics, RigidBody } from "../mod.ts";

const rapier = await loadRapier();

function bootYard(): { game: Game; floor: Entity; crate: Entity } {
  const game = Game.boot({ features: [installPhysics({ rapier })] });
  const floor = game.world.spawn([Transform({ y: -0.5 }), Collider.box(20, 1, 20)]);
  const crate = game.world.spawn([
    Transform({ y: 0.5 }),
    RigidBody.dynamic(),
    Collider.box(1, 1, 1),
  ]);
  return { game, floor, crate };
}

function heightAt({ world }: Game, x: number): number {
  return 10 - world.resource(Physics).raycast([x, 10, 0], [0, -1, 0], 20)!.distance;
}

Deno.test("editing a Transform teleports a sleeping body, and moves or scales a collider", () => {
  const { game, floor, crate } = bootYard();
  using _ = game;
  const arm = game.world.spawn([Transform({ x: 2 }), Collider.box(1, 1, 1)]);
  game.world.setParent(arm, crate);
  const timeline = game.keepHistory();
  game.step(200);
  timeline.edit(crate, Transform, "y", 5);
  assertAlmostEquals(heightAt(game, 0), 5.5, 0.01);
  timeline.edit(arm, Transform, "x", 4);
  assertAlmostEquals(heightAt(game, 4), 5.5, 0.05);
  timeline.edit(floor, Transform, "y", -1.5);
  assertAlmostEquals(heightAt(game, 8), -1, 0.01);
  timeline.edit(floor, Transform, "scaleY", 2);
  assertAlmostEquals(heightAt(game, 8), -0.5, 0.01);
  game.step(150);
  assertAlmostEquals(game.world.get(crate, Transform).y, 0, 0.05);
  const digest = game.digest();
  timeline.seek(230);
  timeline.seek(350);
  assertEquals(game.digest(), digest);
});

Deno.test("an edit that physics cannot follow is refused, also after a seek", () => {
  const { game, crate } = bootYard();
  using _ = game;
  const hero = game.world.spawn([Transform({ x: 5 }), new Character()]);
  const timeline = game.keepHistory();
  game.step(10);
  for (const isAfterSeek of [false, true]) {
    if (isAfterSeek) timeline.seek(5);
    const digest = game.digest();
    const mistakes: [() => void, string][] = [
      [() => timeline.edit(crate, RigidBody, ["options", "mass"], 50), "RigidBody never changes"],
      [() => timeline.edit(crate, Collider, "friction", 0), "Collider never changes"],
      [() => timeline.edit(hero, Character, ["options", "radius"], 1), "options never change"],
      [() => timeline.edit(crate, Transform, "scaleX", 0), "scale in the world is 0"],
      [() => timeline.edit(crate, Transform, "x", 1e30), "out of range"],
      [() => timeline.edit(Physics, ["gravity", 1], 0), "has a codec"],
    ];
    for (const [edit, reason] of mistakes) assertThrows(edit, Error, reason);
    assertEquals([game.digest(), timeline.lastTick], [digest, 10]);
  }
});
