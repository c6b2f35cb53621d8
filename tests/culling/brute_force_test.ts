/** Culling against the eight corners of each box, placed and projected by three.js. */
import { assert, assertEquals } from "@std/assert";
import { Game } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { Camera, CullState, Renderable, Transform, WorldTransform } from "@basalt/scene";
import * as fc from "fast-check";
import { angles, between } from "../scene/fixtures.ts";
import { Box3, Frustum, Matrix4, Object3D, Vector3 } from "../scene/three.ts";

type Drawn<A> = A extends fc.Arbitrary<infer Value> ? Value : never;

const record = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) =>
  fc.record(model, { noNullPrototype: true }) as fc.Arbitrary<T>;
const triple = (min: number, max: number) =>
  fc.tuple(between(min, max), between(min, max), between(min, max));
const signed = fc.tuple(between(0.1, 3), fc.constantFrom(1, -1)).map(([size, sign]) => size * sign);

const cameras = record({
  at: triple(-15, 15),
  angles,
  orthographic: fc.boolean(),
  fov: between(0.3, 2.5),
  viewHeight: between(2, 40),
  aspect: between(0.4, 2.5),
  near: between(0.1, 5),
  far: between(10, 50),
});
const boxes = record({
  at: triple(-30, 30),
  angles,
  scale: fc.tuple(signed, signed, signed),
  bounds: fc.option(record({ min: triple(-4, 2), size: triple(0, 6) }), { nil: undefined }),
  isChild: fc.boolean(),
  isComposed: fc.boolean(),
  nudge: triple(-4, 4),
});
const scenes = record({
  options: record({
    renderRadiusMultiplier: between(1, 2),
    activeRadiusMultiplier: between(1, 3),
    hysteresisMargin: between(0, 4),
    activeDistance: between(0, 40),
  }),
  cameras: fc.array(cameras, { minLength: 1, maxLength: 3 }),
  parent: record({ at: triple(-5, 5), angles }),
  boxes: fc.array(boxes, { minLength: 30, maxLength: 30 }),
});

type Lens = Drawn<typeof cameras>;
type Box = Drawn<typeof boxes>;
type Placed = Pick<Box, "at" | "angles"> & Partial<Pick<Box, "scale">>;

function transformOf({ at: [x, y, z], angles, scale = [1, 1, 1] }: Placed) {
  return Transform.from({
    x,
    y,
    z,
    ...angles,
    scaleX: scale[0],
    scaleY: scale[1],
    scaleZ: scale[2],
  });
}

function matrixOf({ at, angles, scale = [1, 1, 1] }: Placed): Matrix4 {
  const object = new Object3D();
  object.position.set(...at);
  object.rotation.set(angles.pitch, angles.yaw, angles.roll, "YXZ");
  object.scale.set(...scale);
  object.updateMatrix();
  return object.matrix;
}

function boundsOf({ bounds }: Box): Box3 {
  const min = new Vector3(...bounds?.min ?? [-0.5, -0.5, -0.5]);
  return new Box3(min, new Vector3(...bounds?.size ?? [1, 1, 1]).add(min));
}

function cornersOf({ min, max }: Box3, matrix: Matrix4): Vector3[] {
  return Array.from(
    { length: 8 },
    (_, bits) =>
      new Vector3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z)
        .applyMatrix4(matrix),
  );
}

/** How far all the corners lie beyond one face of the widened view. 0 or less if they do not. */
function gapTo(lens: Lens, multiplier: number, corners: Vector3[]): number {
  const { orthographic, near, far } = lens;
  const clip = new Matrix4();
  const top = multiplier * (orthographic ? lens.viewHeight / 2 : near * Math.tan(lens.fov / 2));
  const right = top * lens.aspect;
  clip[orthographic ? "makeOrthographic" : "makePerspective"](-right, right, top, -top, near, far);
  const { planes } = new Frustum().setFromProjectionMatrix(clip.multiply(matrixOf(lens).invert()));
  return Math.max(
    ...planes.slice(0, orthographic ? 4 : 6).map((plane) =>
      Math.min(...corners.map((corner) => -plane.distanceToPoint(corner)))
    ),
  );
}

/** A box's axes are at right angles, so the point that is nearest in its own space is nearest. */
function distanceTo(lens: Lens, bounds: Box3, matrix: Matrix4): number {
  const eye = new Vector3(...lens.at);
  const local = eye.clone().applyMatrix4(matrix.clone().invert());
  return bounds.clampPoint(local, local).applyMatrix4(matrix).distanceTo(eye);
}

Deno.test("both flags agree with brute force on the corners, before and after a move", async () => {
  const outcomes = new Set<string>();
  await fc.assert(
    fc.property(scenes, ({ options, cameras, parent, boxes }) => {
      using game = Game.boot({ features: [installCulling(options)] });
      const { world } = game;
      const holder = world.spawn([transformOf(parent)]);
      for (const { at, angles, ...lens } of cameras) {
        world.spawn([transformOf({ at, angles }), Camera(lens)]);
      }
      const entities = boxes.map((box) => {
        const { min, max } = boundsOf(box);
        const bounds = { min: min.toArray(), max: max.toArray() };
        return world.spawn([
          [transformOf(box), CullState],
          box.bounds ? Renderable.from({ bounds }) : [],
          box.isComposed ? WorldTransform : [],
        ], { parent: box.isChild ? holder : undefined });
      });
      const margins = boxes.map(() => 0);

      function check(box: Box, index: number): void {
        const matrix = matrixOf(box);
        const bounds = boundsOf(box);
        if (box.isChild) matrix.premultiply(matrixOf(parent));
        const corners = cornersOf(bounds, matrix);
        const renderGap = gapTo(cameras[0], options.renderRadiusMultiplier, corners);
        const activeGap = Math.min(
          ...cameras.map((lens) =>
            lens.orthographic ? gapTo(lens, options.activeRadiusMultiplier, corners) : Math.min(
              gapTo(lens, 1, corners),
              distanceTo(lens, bounds, matrix) - options.activeDistance,
            )
          ),
        );
        const { isVisible, isActive } = world.get(entities[index], CullState);
        for (
          const [flag, gap] of [[isVisible, renderGap - margins[index]], [
            isActive,
            activeGap,
          ]] as const
        ) {
          assert(flag === gap < 0 || Math.abs(gap) < 1e-7, `box ${index} is ${gap} outside`);
        }
        outcomes.add(isVisible && renderGap > 1e-7 ? "held" : `${isVisible} ${isActive}`);
        margins[index] = isVisible ? options.hysteresisMargin : 0;
      }

      game.step();
      boxes.forEach(check);
      const moved = boxes.map((box, index): Box => {
        const [x, y, z] = box.at.map((value, axis) => value + box.nudge[axis]);
        Object.assign(world.get(entities[index], Transform), { x, y, z });
        return { ...box, at: [x, y, z] };
      });
      game.step(2); // the second one's activation reads the world transforms of the first
      moved.forEach(check);
    }),
    { seed: 5, numRuns: 200 },
  );
  assertEquals(outcomes.size, 5, "every pair of flags, and hysteresis, must have come up");
});
