import { assertEquals, assertThrows } from "@std/assert";
import { Game, NO_ENTITY } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { Camera } from "./camera.ts";
import { currentView, View, viewCamera } from "./view.ts";

Deno.test("the view is the chosen camera, or else the first, a simulation one before a transient", () => {
  const { world } = Game.boot();
  const view = world.insert(new View({ camera: NO_ENTITY }));
  assertEquals([viewCamera(world), currentView(world)], [undefined, undefined]);
  const drone = world.spawn([Transform, Camera], { transient: true });
  assertEquals(viewCamera(world), drone);
  world.spawnMany(8000, () => []); // so that the next rows lie beyond the drone's
  const [first, second] = world.spawnMany(2, () => [Transform, Camera]);
  assertEquals(viewCamera(world), first);
  view.camera = second;
  assertEquals(viewCamera(world), second);
  world.despawn(second);
  assertEquals(viewCamera(world), first);
});

Deno.test("the window's aspect replaces the camera's, and is no part of the digest", () => {
  const game = Game.boot();
  const { world } = game;
  world.spawn([Transform, Camera.orthographic({ viewHeight: 2, aspect: 1 })]);
  const digest = game.digest();
  const screenX = () => currentView(world)!.worldToScreen(1, 0, -1)!.x;
  assertEquals(screenX(), 1);
  world.insert(new View({ aspect: 2 }));
  assertEquals([screenX(), game.digest()], [0.75, digest]);
});

Deno.test("a View refuses bad options", () => {
  assertThrows(() => new View({ aspect: 0 }), RangeError, "Cannot make a View: aspect must be");
  assertThrows(() => new View({ camera: "eye" as never }), RangeError, "must be an entity");
  assertThrows(() => new View({ width: 3 } as never), TypeError, 'no option "width"');
});
