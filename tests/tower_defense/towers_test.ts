import type { Entity } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { assertAlmostEquals, assertEquals } from "@std/assert";
import { CreepChilled, CreepHit, TowerBought } from "../../examples/tower_defense/events.ts";
import { Status, Target } from "../../examples/tower_defense/shared.ts";
import { Bolt, Burst, installTowers, Shell } from "../../examples/tower_defense/towers.ts";
import { bootAlone, record } from "./fixtures.ts";

function buyAtOrigin(game: TestGame, tower: string): Entity {
  const spot = game.world.spawn([Transform()]);
  game.send(new TowerBought(spot, tower, 0));
  return spot;
}

function dummy(game: TestGame, x: number, travelled = 0): Entity {
  return game.world.spawn([Transform({ x }), Target({ travelled })]);
}

Deno.test("an archer turns to the leader in range, and shoots once a reload", () => {
  using game = bootAlone(installTowers);
  const spot = buyAtOrigin(game, "archer");
  dummy(game, 1, 1);
  const leader = dummy(game, -3, 2);
  dummy(game, 3.1, 3);

  const hit = new CreepHit(leader, 5);
  assertEquals(record(game, CreepHit, 120), [[12, hit], [72, hit]]);
  assertAlmostEquals(game.world.get(spot, Transform).forwardX, -1);
});

Deno.test("an idle tower stays loaded", () => {
  using game = bootAlone(installTowers);
  buyAtOrigin(game, "archer");
  game.pumpFixed(100);
  assertEquals(game.world.query(Bolt).count(), 0);
  dummy(game, 2);
  game.pumpFixed(1);
  assertEquals(game.world.query(Bolt).count(), 1);
});

Deno.test("a bolt follows its target, and goes when the target does", () => {
  using game = bootAlone(installTowers);
  buyAtOrigin(game, "archer");
  const target = dummy(game, 3);
  game.pumpFixed(1);
  game.world.get(target, Transform).z = 6;
  assertEquals(record(game, CreepHit, 60).map(([, hit]) => hit.creep), [target]);

  game.world.get(target, Transform).z = 0;
  game.pumpUntil((world) => world.query(Bolt).count() === 1);
  game.world.despawn(target);
  assertEquals(game.world.query(Bolt).count(), 0);
});

Deno.test("an upgrade replaces the weapon", () => {
  using game = bootAlone(installTowers);
  game.send(new TowerBought(buyAtOrigin(game, "archer"), "archer", 1));
  dummy(game, 1);
  assertEquals(record(game, CreepHit, 60).map(([, hit]) => hit.damage), [9]);
});

Deno.test("a shell hits all that are near where it lands, and leaves a brief burst", () => {
  using game = bootAlone(installTowers);
  buyAtOrigin(game, "mortar");
  const dodger = dummy(game, 3, 9);
  const near = [dummy(game, 2.2), dummy(game, 3.8)];
  dummy(game, 4.2);
  game.pumpFixed(1);
  game.world.get(dodger, Transform).z = 5;

  assertEquals(
    record(game, CreepHit, 39).map(([, hit]) => hit),
    near.map((creep) => new CreepHit(creep, 7)),
  );
  assertAlmostEquals(game.world.single(Burst).x, 3, 0.1);
  game.pumpFixed(20);
  assertEquals([game.world.query(Shell).count(), game.world.query(Burst).count()], [0, 0]);
});

Deno.test("frost chills everything in range", () => {
  using game = bootAlone(installTowers);
  buyAtOrigin(game, "frost");
  const near = [dummy(game, 1), dummy(game, -3)];
  dummy(game, 4);
  assertEquals(
    record(game, CreepChilled, 60),
    near.map((creep) => [1, new CreepChilled(creep, 0.5, 2)]),
  );
});

Deno.test("the end of the game clears the air and stops the towers", () => {
  using game = bootAlone(installTowers);
  buyAtOrigin(game, "archer");
  buyAtOrigin(game, "mortar");
  dummy(game, 3);
  const shots = (): number[] => [game.world.query(Bolt).count(), game.world.query(Shell).count()];
  game.pumpFixed(1);
  assertEquals(shots(), [1, 1]);
  game.world.setState(Status.lost);
  assertEquals(record(game, CreepHit, 120), []);
  assertEquals(shots(), [0, 0]);
});
