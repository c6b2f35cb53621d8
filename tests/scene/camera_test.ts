/** `cameraView` against three.js's cameras. */
import { assert, assertEquals } from "@std/assert";
import { Game } from "@basalt/core";
import {
  Camera,
  type CameraView,
  cameraView,
  installTransforms,
  Transform,
  WorldTransform,
} from "@basalt/scene";
import * as fc from "fast-check";
import { angles, assertClose, between, point } from "./fixtures.ts";
import {
  Box3,
  Frustum,
  Matrix4,
  Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Raycaster,
  Sphere,
  Vector2,
  Vector3,
} from "./three.ts";

const { world } = Game.boot({ features: [installTransforms()] });
const RUNS = { seed: 1, numRuns: 300 };

interface Pair {
  readonly view: CameraView;
  readonly camera: PerspectiveCamera | OrthographicCamera;
}

/** The same camera on the same rig, in both engines. */
const pairs: fc.Arbitrary<Pair> = fc.record({
  rig: fc.tuple(point, angles),
  eye: fc.tuple(point, angles),
  composed: fc.boolean(),
  orthographic: fc.boolean(),
  fov: between(0.2, 2.8),
  viewHeight: between(1, 60),
  range: fc.record({ aspect: between(0.3, 3), near: between(0.05, 3), far: between(10, 90) }),
}).map(({ rig, eye, composed, orthographic, fov, viewHeight, range }) => {
  const { aspect, near, far } = range;
  const top = viewHeight / 2;
  const camera = orthographic
    ? new OrthographicCamera(-top * aspect, top * aspect, top, -top, near, far)
    : new PerspectiveCamera(fov * 180 / Math.PI, aspect, near, far);
  const place = (object: Object3D, [[x, y, z], turn]: typeof rig) => {
    object.position.set(x, y, z);
    object.rotation.set(turn.pitch, turn.yaw, turn.roll, "YXZ");
    return Transform.from({ x, y, z, ...turn });
  };
  const holder = new Object3D().add(camera);
  const parent = world.spawn([place(holder, rig)]);
  const entity = world.spawn([
    place(camera, eye),
    orthographic
      ? Camera.orthographic({ viewHeight, ...range })
      : Camera.perspective({ fov, ...range }),
    composed ? [WorldTransform] : [],
  ], { parent });
  holder.updateMatrixWorld();
  return { view: cameraView(world, entity), camera };
});

function frustumOf({ projectionMatrix, matrixWorldInverse }: Pair["camera"]): Frustum {
  return new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
  );
}

Deno.test("the view and projection matrices are three's", () =>
  fc.assert(
    fc.property(pairs, ({ view, camera }) => {
      assertClose(view.viewMatrix, camera.matrixWorldInverse.elements);
      assertClose(view.projectionMatrix, camera.projectionMatrix.elements);
    }),
    RUNS,
  ));

Deno.test("the frustum's planes are three's", () =>
  fc.assert(
    fc.property(pairs, ({ view, camera }) => {
      const [right, left, bottom, top, far, near] = frustumOf(camera).planes;
      const planes = [left, right, bottom, top, near, far];
      assertClose(view.frustum.planes, planes.flatMap((it) => [...it.normal, it.constant]), 1e-9);
    }),
    RUNS,
  ));

Deno.test("points, spheres and boxes are in the frustum when they are in three's", async () => {
  const answers = new Set<string>();
  await fc.assert(
    fc.property(pairs, point, between(0.01, 9), ({ view, camera }, at, size) => {
      const { frustum } = view;
      const theirs = frustumOf(camera);
      const centre = new Vector3(...at);
      const box = new Box3().setFromCenterAndSize(centre, new Vector3(size, 2 * size, 3 * size));
      const ours = [
        frustum.containsPoint(...at),
        frustum.intersectsSphere(...at, size),
        frustum.intersectsBox(box.min.toArray(), box.max.toArray()),
      ];
      assertEquals(ours, [
        theirs.containsPoint(centre),
        theirs.intersectsSphere(new Sphere(centre, size)),
        theirs.intersectsBox(box),
      ]);
      ours.forEach((answer, shape) => answers.add(`${shape} ${answer}`));
    }),
    { ...RUNS, numRuns: 1000 },
  );
  assertEquals(answers.size, 6, "each shape must have been both in and out");
});

Deno.test("screenToRay is three's ray, from the near plane if orthographic", () =>
  fc.assert(
    fc.property(pairs, between(-0.5, 1.5), between(-0.5, 1.5), ({ view, camera }, x, y) => {
      const caster = new Raycaster();
      const { origin, direction } = view.screenToRay(x, y);
      caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
      assertClose(direction, caster.ray.direction);
      assertClose(
        origin,
        camera instanceof OrthographicCamera
          ? new Vector3(2 * x - 1, 1 - 2 * y, -1).unproject(camera)
          : caster.ray.origin,
      );
    }),
    RUNS,
  ));

Deno.test("worldToScreen is three's projection, and undefined behind a perspective camera", () =>
  fc.assert(
    fc.property(pairs, point, ({ view, camera }, at) => {
      const depth = -new Vector3(...at).applyMatrix4(camera.matrixWorldInverse).z;
      fc.pre(Math.abs(depth) > 0.01);
      const shown = view.worldToScreen(...at);
      const { x, y } = new Vector3(...at).project(camera);
      if (depth < 0 && camera instanceof PerspectiveCamera) return assertEquals(shown, undefined);
      assert(shown);
      assertClose([shown.x, shown.y, shown.depth], [(x + 1) / 2, (1 - y) / 2, depth], 1e-9);
    }),
    RUNS,
  ));
