/** A crowd that a turning camera wakes and freezes, played with different views and rolled back. */
import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { diff, type Feature, Game, Schedules, type World } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import { installCulling } from "@basalt/culling";
import {
  Camera,
  CullState,
  installMovement,
  installTransforms,
  Renderable,
  Transform,
  Velocity,
  View,
  WorldTransform,
} from "@basalt/scene";

function spawnRock(world: World): void {
  const near = () => world.random.range(-40, 40);
  const parts = [Renderable, CullState];
  const rock = world.spawn([Transform({ x: near(), z: near() }), Velocity({ vx: near() }), parts]);
  const moon = [Transform({ x: 3 }), world.random.chance(0.5) ? WorldTransform : [], CullState];
  world.spawn(moon, { parent: rock });
}

function setUp(world: World): void {
  world.spawn([Transform, Camera.perspective({ far: 60 })]);
  for (let count = 0; count < 30; count++) spawnRock(world);
}

function play(world: World): void {
  world.get(world.query(Camera).single(), Transform).yaw += 0.1;
  if (world.tick % 5 !== 0) return;
  world.despawn(world.random.pick(world.query(Velocity).entities()));
  spawnRock(world);
}

const features: Feature[] = [
  installCulling({ activeDistance: 10 }),
  installMovement(),
  installTransforms(),
  (game) => game.addSystem(Schedules.startup, setUp).addSystem(Schedules.fixedUpdate, play),
];

function played(game: Game): Game {
  game.step(60);
  return game;
}

function flagsOf({ world }: Game, flag: "isVisible" | "isActive"): boolean[] {
  return world.query(CullState).simulated().entities().map((it) => world.get(it, CullState)[flag]);
}

Deno.test("the digest is the same whatever the view and its aspect", () => {
  const headless = played(Game.boot({ features }));
  const active = flagsOf(headless, "isActive");
  assert(active.includes(true) && active.includes(false));
  for (const [isOwnCamera, aspect] of [[false, 0.2], [false, 9], [true, 1]] as const) {
    const game = Game.boot({ features });
    const { world } = game;
    const transient = { transient: true };
    const camera = isOwnCamera
      ? world.spawn([Transform, Camera.orthographic()], transient)
      : undefined;
    world.spawn([Transform({ x: 900 }), CullState], transient);
    world.insert(new View({ camera, aspect }));
    assertEquals(played(game).digest(), headless.digest());
    assertEquals(diff(game.snapshot(), headless.snapshot()), []);
    assertNotEquals(flagsOf(game, "isVisible"), flagsOf(headless, "isVisible"));
  }
});

Deno.test("the order of the features does not matter", () => {
  const [one, other] = [features, features.toReversed()].map((features) =>
    played(Game.boot({ features }))
  );
  assertEquals(one.digest(), other.digest());
  assertEquals(flagsOf(one, "isVisible"), flagsOf(other, "isVisible"));
});

Deno.test("it is deterministic across saves and frame rates", () => {
  assertDeterministic({ features, ticks: 90 });
});

Deno.test("a rollback brings isActive back, and plays on as before", () => {
  const game = played(Game.boot({ features }));
  const snapshot = game.snapshot();
  const active = flagsOf(game, "isActive");
  const digest = played(game).digest();
  const visible = flagsOf(game, "isVisible");
  game.restore(snapshot);
  assertEquals(flagsOf(game, "isActive"), active);
  assertEquals([played(game).digest(), flagsOf(game, "isVisible")], [digest, visible]);
});

Deno.test("a rollback does not make an entity in the margin flicker", () => {
  const game = Game.boot({ features: [installCulling()] });
  const { world } = game;
  world.spawn([Transform, Camera.orthographic()]);
  const rock = world.spawn([Transform, CullState]);
  game.step();
  world.get(rock, Transform).x = 20;
  game.restore(game.snapshot());
  game.step();
  assert(world.get(rock, CullState).isVisible);
});
