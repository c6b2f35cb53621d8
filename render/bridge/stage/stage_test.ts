import { Game, Schedules, tag } from "@basalt/core";
import { Camera, cameraView, DebugDraw, Renderable, Transform } from "@basalt/scene";
import {
  assertAlmostEquals,
  assertEquals,
  assertNotEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { boot } from "../fixtures_test.ts";
import { dress, installRender, NodeRef, Stage } from "../mod.ts";
import * as THREE from "../three.ts";

const box = Renderable.from({ mesh: "box" });
const mesh = () => new THREE.Mesh(new THREE.BoxGeometry());

Deno.test("picking finds the nearest instance, node or dressed entity that shows", () => {
  const Hat = tag("Hat");
  const { game, world, stage } = boot([dress(Hat, (_w, _e, _v, attach) => attach([box]))]);
  const far = world.spawn([Transform({ z: -3 }), box]);
  const near = world.spawn([Transform({ z: 2 }), box]);
  const node = world.spawn([Transform({ x: 3 }), NodeRef(new THREE.Group().add(mesh()))]);
  const mirrored = world.spawn([Transform({ x: -3, scaleX: -1 }), box]);
  const hat = world.spawn([Transform({ y: 3 }), Hat]);
  game.step();
  const at = (x: number, y: number) => stage.pick(x, y)?.entity;
  assertEquals([at(0.51, 0.5), at(0.81, 0.5), at(0.21, 0.5), at(0.51, 0.2), at(0.51, 0.8)], [
    near,
    node,
    mirrored,
    hat,
    undefined,
  ]);
  assertEquals([stage.pick(0.5, 0.5)!.point, stage.pick(0.21, 0.5)!.distance], [[0, 0, 2.5], 9.4]);

  world.get(near, Renderable).visible = false;
  world.add(node, Renderable({ visible: false }));
  assertEquals([at(0.51, 0.5), at(0.81, 0.5)], [far, undefined]);
  stage.scene.add(mesh());
  assertEquals(at(0.51, 0.5), undefined);
});

Deno.test("picking is refused in a fixed step, and drawing without a camera", () => {
  const { game } = boot([
    (game) => game.addSystem(Schedules.fixedUpdate, (world) => world.resource(Stage).pick(0, 0)),
  ]);
  assertThrows(() => game.step(), Error, "Cannot pick in a fixed step");
  assertThrows(
    () => Game.boot({ features: [installRender()] }).world.resource(Stage).camera,
    Error,
    "it has no camera",
  );
});

Deno.test("the three.js camera sees what the entity does, of either kind", () => {
  const { world, stage } = boot();
  for (
    const lens of [Camera.perspective({ fov: 1, near: 2 }), Camera.orthographic({ viewHeight: 7 })]
  ) {
    const eye = world.spawn([
      Transform.from({ x: 3, y: 4, z: 5, lookAt: [0, 1, 0], scale: 2 }),
      lens,
    ]);
    const { x, y } = cameraView(world, eye, { aspect: 3 }).worldToScreen(1, 1, -1)!;
    const seen = new THREE.Vector3(1, 1, -1).project(stage.cameraOf(eye, { aspect: 3 }));
    assertAlmostEquals(seen.x, 2 * x - 1);
    assertAlmostEquals(seen.y, 1 - 2 * y);
    assertStrictEquals(stage.cameraOf(eye), stage.cameraOf(eye));
  }
});

Deno.test("debug lines add nothing to the scene while they are off", () => {
  const { game, world, stage } = boot([
    (game) =>
      game.addSystem(
        Schedules.update,
        (world) => world.resource(DebugDraw).box([0, 0, 0], [1, 1, 1]),
      ),
  ]);
  const lines = () => (game.step(), stage.nodeNamed("DebugLines") as THREE.LineSegments);
  assertEquals(lines(), undefined);
  world.resource(DebugDraw).enabled = true;
  assertEquals(lines().geometry.drawRange.count, 24);
  world.resource(DebugDraw).enabled = false;
  assertEquals(lines().visible, false);
});

Deno.test("picking passes through a material that is not visible, and finds a sprite", () => {
  const { world, stage } = boot();
  const ghost = mesh();
  const hidden = ghost.material = new THREE.MeshBasicMaterial({ visible: false });
  const behind = world.spawn([Transform, box]);
  const front = world.spawn([Transform({ z: 3 }), NodeRef(ghost)]);
  const sign = world.spawn([Transform({ x: 3 }), NodeRef(new THREE.Sprite())]);
  const at = (x: number) => stage.pick(x, 0.5)?.entity;
  assertEquals([at(0.51), at(0.81), at(0.87)], [behind, sign, undefined]);
  // The fifth face of a box is the one towards the camera.
  ghost.material = Array.from({ length: 6 }, () => new THREE.MeshBasicMaterial());
  assertEquals(at(0.51), front);
  ghost.material[4] = hidden;
  assertEquals(at(0.51), behind);
});

Deno.test("picking looks through any camera, and neither it nor cameraOf moves another's", () => {
  const { world, eye, stage } = boot();
  const crate = world.spawn([Transform({ x: 8 }), box]);
  const above = world.spawn([
    Transform.from({ y: 9, lookAt: [0, 0, 0] }),
    Camera.orthographic({ viewHeight: 10, aspect: 1 }),
  ]);
  const map = stage.cameraOf(above);
  const own = stage.camera;
  const before = map.projectionMatrix.clone();
  assertEquals(stage.pick(0.91, 0.5, { camera: above, aspect: 2 })?.entity, crate);
  assertEquals(stage.pick(0.91, 0.5, { camera: above }), undefined);
  assertEquals(stage.pick(0.91, 0.5, { aspect: 2 })?.entity, crate);
  assertEquals(map.projectionMatrix, before);
  assertNotEquals(stage.cameraOf(eye, { aspect: 3 }).projectionMatrix, own.projectionMatrix);
});

Deno.test("picking finds nothing beside the picture, and refuses pixels", () => {
  const { world, stage } = boot();
  world.spawn([Transform({ x: 6 }), box]);
  assertEquals(stage.pick(1.11, 0.5), undefined);
  assertThrows(() => stage.pick(320, 180), RangeError, "Divide pixels by");
});
