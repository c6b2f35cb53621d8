import { Game, tag, type World } from "@basalt/core";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  Camera,
  currentView,
  FollowCamera,
  type FollowCameraOptions,
  installFollowCamera,
  installTransforms,
  markTeleported,
  Transform,
  View,
  viewCamera,
  WorldTransform,
} from "../mod.ts";

const Player = tag("Player");
const target = (world: World) => world.query(Player).first();

/** A game whose camera has found a player at (4, 0, 0). */
function following(options: Partial<FollowCameraOptions> = {}) {
  const features = [installFollowCamera({ target, pitch: 0, ...options }), installTransforms()];
  const game = Game.boot({ features });
  const { world } = game;
  const player = world.spawn([Player, Transform({ x: 4 })]);
  game.step();
  const camera = viewCamera(world)!;
  function assertCameraAt(...expected: number[]): void {
    const { x, y, z } = world.get(camera, Transform);
    [x, y, z].forEach((value, axis) => assertAlmostEquals(value, expected[axis], 1e-6));
  }
  return { game, world, player, camera, assertCameraAt, [Symbol.dispose]: () => game.dispose() };
}

Deno.test("a follow camera starts on its target, at its angle and distance", () => {
  using scene = following({
    offset: [0, 1, 0],
    distance: 2,
    yaw: Math.PI / 2,
    pitch: -Math.PI / 6,
  });
  scene.assertCameraAt(4 + Math.sqrt(3), 2, 0);
  const { x, y } = currentView(scene.world)!.worldToScreen(4, 1, 0)!;
  assertAlmostEquals(x, 0.5);
  assertAlmostEquals(y, 0.5);
});

Deno.test("it covers half the way in a half-life, while paused too, and present() adds nothing", () => {
  using scene = following({ halfLife: 0.1 });
  scene.world.clock.paused = true;
  scene.world.get(scene.player, Transform).x = 8;
  scene.game.frame(0.1);
  scene.assertCameraAt(6, 0, 10);
  scene.game.present();
  scene.assertCameraAt(6, 0, 10);
});

Deno.test("what is attached to it moves in the same frame", () => {
  using scene = following({ halfLife: 0 });
  const { world, game, camera, player } = scene;
  const lamp = world.spawn([Transform, WorldTransform], { parent: camera, transient: true });
  world.get(player, Transform).x = 9;
  game.present();
  assertAlmostEquals(world.get(lamp, WorldTransform).worldX, 9);
});

Deno.test("it stays where it is without a target, and jumps after a load", () => {
  using scene = following();
  const { game, world, player } = scene;
  world.get(player, Transform).x = 100;
  const save = game.save();
  world.despawn(player);
  game.step(5);
  scene.assertCameraAt(4, 0, 10);
  game.load(save);
  game.present();
  scene.assertCameraAt(100, 0, 10);
});

Deno.test("a narrow window widens the lens to minWidth, and keeps the angle of the top edge", () => {
  using scene = following({ minWidth: 8, lens: { fov: 0.7 } });
  const { game, world, camera } = scene;
  world.resource(View).aspect = 0.5;
  game.present();
  assertAlmostEquals(currentView(world)!.worldToScreen(8, 0, 0)!.x, 1, 1e-6);
  assertAlmostEquals(world.get(camera, Transform).pitch + world.get(camera, Camera).fov / 2, 0.35);
  world.resource(View).aspect = 2;
  game.present();
  assertEquals(world.get(camera, Camera).fov, 0.7);
});

Deno.test("its resource zooms and shakes it, and the shake fades", () => {
  using scene = following();
  Object.assign(scene.world.resource(FollowCamera), { distance: 3, shake: 1 });
  scene.game.step();
  const { x, y } = scene.world.get(scene.camera, Transform);
  assert(Math.abs(x - 4) + Math.abs(y) > 0.1);
  scene.game.step(120);
  scene.assertCameraAt(4, 0, 3);
});

Deno.test("it changes no digest, and works again after a restart", () => {
  using scene = following();
  using plain = Game.boot({ features: [installTransforms()] });
  plain.world.spawn([Player, Transform({ x: 4 })]);
  plain.step();
  assertEquals(scene.game.digest(), plain.digest());
  scene.game.restart();
  scene.world.spawn([Player, Transform({ x: -7 })]);
  scene.game.step();
  assertAlmostEquals(scene.world.get(viewCamera(scene.world)!, Transform).x, -7);
});

Deno.test("a follow camera refuses bad options and targets by name", () => {
  const bad = {
    target: Player.name,
    offset: [1],
    distance: 0,
    yaw: NaN,
    pitch: -45,
    halfLife: -1,
    minWidth: -1,
    zoom: 2,
  };
  for (const [name, value] of Object.entries(bad)) {
    assertThrows(() => installFollowCamera({ target, [name]: value }), Error, name);
  }
  assertThrows(() => installFollowCamera({ target, lens: { fov: 60 } }), RangeError, "fov");
  using game = Game.boot({ features: [installFollowCamera({ target: () => [0, NaN, 0] })] });
  assertThrows(() => game.step(), Error, "the target[1]");
});

Deno.test("listing it twice gives one camera, unless the options differ", () => {
  const first = installFollowCamera({ target });
  using game = Game.boot({ features: [first, installFollowCamera({ target, distance: 10 })] });
  assertEquals(game.world.query(Camera).count(), 1);
  const features = [first, installFollowCamera({ target, distance: 3 })];
  assertThrows(() => Game.boot({ features }), Error, "Cannot install a follow camera twice");
});

Deno.test("it jumps when its target or an ancestor is marked as teleported, and then eases again", () => {
  using scene = following({ halfLife: 0.1 });
  const { game, world, player } = scene;
  const boat = world.spawn([Transform]);
  world.setParent(player, boat);
  for (const [entity, x] of [[player, 8], [boat, 12]] as const) {
    world.get(entity, Transform).x += 4;
    markTeleported(world, entity);
    game.frame(0.1);
    scene.assertCameraAt(x, 0, 10);
  }
  world.get(player, Transform).x += 4;
  markTeleported(world, world.spawn([Transform]));
  game.frame(0.1);
  scene.assertCameraAt(14, 0, 10);
});

Deno.test("it jumps when its target moves too far for one frame, at that distance", () => {
  for (
    const [distance, moved, expected] of [[2, 90, 45], [2, 110, 110], [50, 400, 200], [
      50,
      1e6,
      1e6,
    ]]
  ) {
    using scene = following({ halfLife: 0.1, distance });
    scene.world.get(scene.player, Transform).x += moved;
    scene.game.frame(0.1);
    scene.assertCameraAt(4 + expected, 0, distance);
  }
});

Deno.test("it eases after a teleport that is only a nudge", () => {
  using scene = following({ halfLife: 0.1 });
  scene.world.get(scene.player, Transform).x += 1;
  markTeleported(scene.world, scene.player);
  scene.game.frame(0.1);
  scene.assertCameraAt(4.5, 0, 10);
});
