import type { Vec3 } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Physics } from "@basalt/physics";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { outcome } from "../../examples/rockfall/game.ts";
import { pickupBundle } from "../../examples/rockfall/pickups/data/bundles.ts";
import { Action } from "../../examples/rockfall/shared/actions.ts";
import { Gun, Pickup, Player, Rock } from "../../examples/rockfall/shared/components.ts";
import { PlayerStruck, ShotFired, WaveStarted } from "../../examples/rockfall/shared/events.ts";
import { Standing } from "../../examples/rockfall/shared/standing.ts";
import { addRock, boot, bootCalm, placeOf } from "./fixtures.ts";

function shootAt(game: TestGame, [x, y, z]: Vec3): void {
  const { world } = game, axes = world.axes(Action);
  world.resource(Gun).cooldown = 0;
  axes.setValue("aimX", x);
  axes.setValue("aimY", y - 1.42);
  axes.setValue("aimZ", z - 2);
  world.buttons(Action).tap("fire");
  game.step();
}

function sizes({ world }: TestGame): string[] {
  return world.query(Rock).entities().map((rock) => world.get(rock, Rock).size).sort();
}

Deno.test("the player runs at 6 m/s in any direction, and stays in the yard", () => {
  using game = bootCalm();
  const player = game.world.single(Player), axes = game.world.axes(Action);
  axes.setValue("moveX", 1);
  axes.setValue("moveZ", -1);
  game.step(30);
  assertAlmostEquals(placeOf(game, player)[0], 3 * Math.SQRT1_2, 0.01);
  for (const side of [1, -1]) {
    axes.setValue("moveX", side);
    axes.setValue("moveZ", -side);
    game.step(200);
    const [x, , z] = placeOf(game, player);
    assertAlmostEquals(x, 6.6 * side, 0.05);
    assertAlmostEquals(z, -4.6 * side, 0.05);
  }
});

Deno.test("a jump clears a pebble, and there is no second one in the air", () => {
  using game = bootCalm();
  const player = game.world.single(Player),
    pebble = addRock(game, "pebble", [0, 0.4, -2], [0, 0, 8]);
  let highest = 0;
  for (let tick = 0; tick < 70; tick++) {
    if (tick % 20 === 0) game.world.buttons(Action).tap("jump");
    game.step();
    highest = Math.max(highest, placeOf(game, player)[1]);
  }
  assertAlmostEquals(highest, 1.85, 0.05);
  assert(placeOf(game, pebble)[2] > 3);
  assertEquals(game.world.resource(Standing).health, 100);
});

Deno.test("the gun fires four times a second until it is empty", () => {
  using game = bootCalm();
  const shots = game.collect(ShotFired), gun = game.world.resource(Gun);
  gun.ammo = 6;
  game.world.buttons(Action).setPressed("fire", true);
  game.step(60);
  assertEquals([shots.length, shots[0].direction], [4, [0, 0, -1]]);
  // It passes the fence, and meets the slope.
  assertAlmostEquals(shots[0].to[2], -8.1, 0.1);
  game.step(60);
  assertEquals([shots.length, gun.ammo], [6, 0]);
});

Deno.test("shots push a boulder and then split it, split a stone and shatter a pebble", () => {
  using game = bootCalm();
  const { world } = game, boulder = addRock(game, "boulder", [0, 1.42, -3]);
  shootAt(game, placeOf(game, boulder));
  assertAlmostEquals(world.resource(Physics).velocityOf(boulder)[2], -3, 0.05);
  assertEquals(world.resource(Standing).score, 0);
  for (
    const [size, left, score] of [
      ["boulder", ["stone", "stone"], 30],
      ["stone", ["pebble", "pebble", "stone"], 40],
      ["pebble", ["pebble", "stone"], 60],
    ] as const
  ) {
    const target = world.query(Rock).eachUntil((_entity, rock) => rock.size === size)!;
    shootAt(game, placeOf(game, target));
    assertEquals([sizes(game), world.resource(Standing).score], [[...left], score]);
    game.step(10);
  }
});

Deno.test("a fast rock hurts by its size and shatters, and the next moment is safe", () => {
  using game = bootCalm();
  const struck = game.collect(PlayerStruck);
  for (
    const [size, wait, health] of [["stone", 0, 70], ["boulder", 0, 70], [
      "pebble",
      45,
      60,
    ]] as const
  ) {
    game.step(wait);
    const rock = addRock(game, size, [0, 1.2, 0], [0, 0, 8]);
    game.step(15);
    assertFalse(game.world.isAlive(rock));
    assertEquals(game.world.resource(Standing).health, health);
  }
  assertEquals(struck.length, 3);
});

Deno.test("a slow rock does no harm, and crumbles in the end", () => {
  using game = bootCalm();
  const rock = addRock(game, "stone", [0, 0.7, 0.8], [0, 0, 1]);
  game.step(14 * 60 - 5);
  assert(game.world.isAlive(rock));
  game.step(10);
  assertFalse(game.world.isAlive(rock));
  assertEquals(game.world.resource(Standing).health, 100);
});

Deno.test("a rock that leaves the arena is despawned, for no points", () => {
  using game = bootCalm();
  addRock(game, "stone", [4, 0.7, 3], [0, 0, 8]);
  game.step(120);
  assertEquals([sizes(game), game.world.resource(Standing).score], [[], 0]);
});

Deno.test("pickups give points, health and ammunition, up to their limits", () => {
  using game = bootCalm();
  const { world } = game, standing = world.resource(Standing), gun = world.resource(Gun);
  standing.health = 60;
  for (const expected of [[100, 85, 32], [200, 100, 40]]) {
    for (const kind of ["gem", "health", "ammo"] as const) world.spawn(pickupBundle(kind, 0, 2));
    game.step(3);
    assertEquals([standing.score, standing.health, gun.ammo], expected);
    assertEquals(world.query(Pickup).count(), 0);
  }
});

Deno.test("a pickup ignores rocks and shots, and lasts for ten seconds", () => {
  using game = bootCalm();
  const gem = game.world.spawn(pickupBundle("gem", 4, 0)), shots = game.collect(ShotFired);
  shootAt(game, placeOf(game, gem));
  assert(shots[0].to[0] > 6);
  addRock(game, "stone", [4, 0.7, -2], [0, 0, 8]);
  game.step(590);
  assert(game.world.isAlive(gem));
  game.step(15);
  assertFalse(game.world.isAlive(gem));
});

Deno.test("a wave lasts 12 s, and later ones bring more rocks", () => {
  const released = [1, 4].map((wave) => {
    using game = boot();
    game.world.resource(Standing).wave = wave;
    game.step(180);
    return sizes(game).length;
  });
  assertEquals(released, [3, 9]);

  using game = bootCalm();
  const waves = game.collect(WaveStarted);
  game.pumpUntil(() => waves.length > 0, { maxFrames: 800 });
  assertEquals([game.world.tick, waves[0].wave], [720, 2]);
});

Deno.test("once the game is lost, the player and the outcome stand still", () => {
  using game = bootCalm();
  const { world } = game, player = world.single(Player), shots = game.collect(ShotFired);
  world.resource(Standing).health = 10;
  world.spawn(pickupBundle("health", 5, 0));
  world.axes(Action).setValue("moveZ", -1);
  addRock(game, "boulder", [0, 1.2, -1], [0, 0, 8]);
  game.pumpUntil(() => outcome(world) !== undefined, { maxFrames: 30 });
  const ended = { result: "lost", tick: world.tick, wave: 1, health: 0, score: 0 } as const;
  const z = placeOf(game, player)[2];
  world.buttons(Action).setPressed("fire", true);
  game.step(200);
  assertEquals(outcome(world), ended);
  assertAlmostEquals(placeOf(game, player)[2], z, 0.01);
  assertEquals([shots.length, world.query(Pickup).count()], [0, 0]);
});
