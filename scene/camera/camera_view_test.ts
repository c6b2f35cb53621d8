import { assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { Game } from "@basalt/core";
import { Transform, type TransformOptions } from "../transform/transform.ts";
import { installTransforms } from "../world_transform/install_transforms.ts";
import { WorldTransform } from "../world_transform/world_transform.ts";
import { Camera } from "./camera.ts";
import { cameraView } from "./camera_view.ts";

const game = Game.boot({ features: [installTransforms()] });
const { world } = game;
const spawnCamera = (options: TransformOptions = {}) =>
  world.spawn([Transform.from(options), Camera]);

Deno.test("the screen runs from the top left, and the aspect option leaves the camera alone", () => {
  const eye = world.spawn([Transform, Camera.orthographic({ viewHeight: 2, aspect: 1, near: 1 })]);
  const wide = cameraView(world, eye, { aspect: 2 });
  assertEquals(wide.worldToScreen(-2, 1, -3), { x: 0, y: 0, depth: 3 });
  assertEquals(wide.screenToRay(1, 1), { origin: [2, -1, -1], direction: [0, 0, -1] });
  assertEquals(cameraView(world, eye).worldToScreen(-1, 1, -3), { x: 0, y: 0, depth: 3 });
});

Deno.test("a point level with a perspective camera is not on screen", () => {
  assertEquals(cameraView(world, spawnCamera()).worldToScreen(1, 0, 0), undefined);
});

Deno.test("a view does not follow its camera", () => {
  const eye = spawnCamera();
  const view = cameraView(world, eye);
  const before = view.screenToRay(0, 0);
  world.get(eye, Transform).x = 5;
  world.get(eye, Camera).fov = 2;
  assertEquals(view.screenToRay(0, 0), before);
  assertNotEquals(cameraView(world, eye).screenToRay(0, 0), before);
});

Deno.test("a camera with a WorldTransform does not wait for the next pass", () => {
  const eye = world.spawn([Transform, WorldTransform, Camera]);
  world.get(eye, Transform).x = 5;
  assertEquals(cameraView(world, eye).screenToRay(0, 0).origin, [5, 0, 0]);
});

Deno.test("scale neither stretches nor mirrors the picture", () => {
  const seen = (options: TransformOptions, z: number) =>
    cameraView(world, spawnCamera(options)).worldToScreen(1, 2, z);
  assertEquals(seen({ scaleX: -3, scaleY: 2, scaleZ: 0.5 }, -9), seen({}, -9));
  assertEquals(seen({ scaleZ: -1 }, 9), seen({ qy: 1, qw: 0 }, 9));
});

Deno.test("a camera that cannot be looked through is refused", () => {
  assertThrows(() => cameraView(world, world.spawn([Transform])), Error, "Camera");
  assertThrows(() => cameraView(world, world.spawn([Camera])), Error, "it has no Transform");
  const eye = spawnCamera();
  assertThrows(() => cameraView(world, eye, { aspect: NaN }), RangeError, "aspect must be");
  assertThrows(() => cameraView(world, eye, { fov: 1 }), TypeError, 'there is no option "fov"');
  world.get(eye, Transform).y = NaN;
  assertThrows(() => cameraView(world, eye), RangeError, "its pose holds NaN or Infinity");
  world.get(eye, Camera).near = 0;
  assertThrows(() => cameraView(world, eye), RangeError, "near must be");
  world.despawn(eye);
  assertThrows(() => cameraView(world, eye), Error, "despawned");
});

Deno.test("a point that is not finite is refused", () => {
  const view = cameraView(world, spawnCamera());
  assertThrows(() => view.screenToRay(NaN, 0), RangeError, "Cannot make a ray: x must be");
  assertThrows(() => view.screenToRay(0, Infinity), RangeError, "Cannot make a ray: y must be");
  assertThrows(() => view.worldToScreen(0, 0, NaN), RangeError, "project a point: z must be");
});
