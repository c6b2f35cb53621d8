/** What a game sees of its scene at 1,000 km. tests/devices compares the pictures on every device. */
import { Game, type Vec3 } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { installRender, Stage } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { Camera, CullState, currentView, Renderable, Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { drawNearOrigin } from "../../render/backend/gpu/near_origin.ts";
import { bootMiniature, FAR } from "../devices/far_scenes.ts";

function pickCrate(origin: Vec3): Vec3 {
  const { game, crate } = bootMiniature(origin);
  const { x, y } = currentView(game.world)!.worldToScreen(
    origin[0] + 0.03,
    0.05,
    origin[2] + 0.16,
  )!;
  const { entity, point } = game.world.resource(Stage).pick(x, y)!;
  game.dispose();
  assertEquals(entity, crate);
  return [point[0] - origin[0], point[1], point[2] - origin[2]];
}

Deno.test("picking at 1,000 km finds the same point, in world coordinates", () => {
  const near = pickCrate([0, 0, 0]);
  pickCrate(FAR).forEach((part, axis) => assertAlmostEquals(part, near[axis], 1e-4));
});

/** Where each box that is drawn stands, of a row of them 1 cm apart, most of which are out of view. */
function drawRow([x, , z]: Vec3, count: number): number[] {
  using game = Game.boot({ features: [installRender(), installCulling({ hysteresisMargin: 0 })] });
  const { world } = game;
  world.spawn([Transform({ x, z: z + 5 }), Camera.orthographic({ viewHeight: 0.21, aspect: 1 })]);
  world.spawnMany(count, (index) => [
    Transform.from({ x: x + 0.01 * index, z, scale: 0.001 }),
    Renderable.from({ mesh: "box" }),
    CullState,
  ]);
  game.step();
  const { scene } = world.resource(Stage);
  const boxes = scene.getObjectByProperty("isInstancedMesh", true) as THREE.InstancedMesh;
  scene.updateMatrixWorld();
  return Array.from({ length: boxes.count }, (_, index) => {
    const matrix = boxes.getMatrixAt(index, new THREE.Matrix4()).premultiply(boxes.matrixWorld);
    return matrix.elements[12] - x;
  });
}

// Only the larger world uses the SIMD kernels.
for (const count of [20, 6000]) {
  Deno.test(`${count} instances at 1,000 km are placed and culled as at the origin`, () => {
    const near = drawRow([0, 0, 0], count);
    const far = drawRow(FAR, count);
    assert(near.length > 10 && near.length < 20);
    assertEquals(far.length, near.length);
    far.forEach((x, index) => assertAlmostEquals(x, near[index], 1e-4));
  });
}

Deno.test("a GPU draws near the origin, and the scene is put back even if that fails", () => {
  const { game, arm } = bootMiniature(FAR);
  const { scene, camera } = game.world.resource(Stage);
  const matrices = () =>
    [camera, ...scene.getObjectsByProperty("isObject3D", true)]
      .map(({ matrixWorld }) => matrixWorld.toArray());
  scene.updateMatrixWorld();
  const before = matrices();
  let distance = Infinity;
  const draw = () => {
    distance = new THREE.Vector3().setFromMatrixPosition(arm.matrixWorld).length();
    throw new Error("The renderer failed");
  };
  assertThrows(() => drawNearOrigin(scene, camera, draw), Error, "The renderer failed");
  assert(distance < 200);
  assertEquals(matrices(), before);
  assert(scene.matrixWorldAutoUpdate && camera.matrixWorldAutoUpdate);
  game.dispose();
});
