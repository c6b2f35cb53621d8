/**
 * For buoyancy, a body is a few **cells**: a ball is one, and any other shape is the eight corners of
 * its bounding box, which share its volume. They are read from Rapier, so a restore gives the same ones.
 *
 * @module
 */
import type * as R from "@dimforge/rapier3d-compat";
import { type Extent, extentOf } from "../body/extent.ts";
import { centerOf, halfSizeOf } from "../math/bounds.ts";
import {
  add,
  apply,
  combine,
  type Isometry,
  NO_ROTATION,
  type Rotation,
  scaled,
  scaledByAxis,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import type { BodyRecord, Space } from "../space/space.ts";

/** A box or a ball, in its body's space. */
export interface Cell {
  readonly center: Vector;
  readonly rotation: Rotation;
  readonly half: Vector;
  readonly isBall: boolean;
  /** It is 0 for a sensor. */
  readonly volume: number;
}

const CORNERS: readonly Vector[] = [-1, 1].flatMap((x) =>
  [-1, 1].flatMap((y) => [-1, 1].map((z) => ({ x, y, z })))
);

const known = new WeakMap<Extent, readonly Cell[]>();

export function cellsOf(space: Space, body: BodyRecord): readonly Cell[] {
  const extent = extentOf(space, body);
  let cells = known.get(extent);
  if (cells) return cells;
  // A sensor around a body is no part of what gets wet, unless the body has nothing else.
  const solid = extent.colliders.filter(({ isSensor }) => !isSensor);
  cells = (solid.length > 0 ? solid : extent.colliders).flatMap(({ collider, isSensor }) => {
    // The cached shape has the 64-bit numbers that it was made from, which a restore would round.
    collider.clearShapeCache();
    const parts = cellsOfShape(space.rapier, collider.shape, {
      position: collider.translationWrtParent()!,
      rotation: collider.rotationWrtParent()!,
    });
    const estimate = parts.reduce((sum, { volume }) => sum + volume, 0);
    const scale = isSensor || estimate === 0 ? 0 : collider.volume() / estimate;
    return parts.map((part) => ({ ...part, volume: scale * part.volume }));
  });
  known.set(extent, cells);
  return cells;
}

/** Their volumes are right in proportion to each other. */
function cellsOfShape(rapier: RapierApi, shape: R.Shape, at: Isometry): Cell[] {
  if (shape instanceof rapier.Compound) {
    return shape.shapes.flatMap((part, index) => {
      const offset = { position: shape.positions[index], rotation: shape.rotations[index] };
      return cellsOfShape(rapier, part, combine(at, offset));
    });
  }
  if (shape instanceof rapier.Ball) {
    const { radius } = shape;
    const half = { x: radius, y: radius, z: radius };
    const volume = 4 / 3 * Math.PI * radius * radius * radius;
    return [{ center: at.position, rotation: NO_ROTATION, half, isBall: true, volume }];
  }
  const box = boundingBoxOf(rapier, shape);
  const half = scaled(box.half, 0.5);
  return CORNERS.map((corner) => {
    const center = add(box.center, scaledByAxis(corner, half));
    const filled = shape instanceof rapier.ConvexPolyhedron
      ? filledShareOf(shape, center, half)
      : box.filled;
    const volume = 8 * half.x * half.y * half.z * filled;
    return { center: apply(at, center), rotation: at.rotation, half, isBall: false, volume };
  });
}

/** `filled` is how much of it the shape takes. */
function boundingBoxOf(
  rapier: RapierApi,
  shape: R.Shape,
): { center: Vector; half: Vector; filled: number } {
  if (shape instanceof rapier.Cuboid) return { center: ZERO, half: shape.halfExtents, filled: 1 };
  if (shape instanceof rapier.Cylinder || shape instanceof rapier.Capsule) {
    const { radius, halfHeight } = shape;
    const cap = shape instanceof rapier.Capsule ? radius : 0;
    const filled = Math.PI / 4 * (halfHeight + 2 / 3 * cap) / (halfHeight + cap);
    return { center: ZERO, half: { x: radius, y: halfHeight + cap, z: radius }, filled };
  }
  const { vertices } = shape as R.ConvexPolyhedron | R.TriMesh;
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  vertices.forEach((at, index) => {
    min[index % 3] = Math.min(min[index % 3], at);
    max[index % 3] = Math.max(max[index % 3], at);
  });
  const [minX, minY, minZ] = min;
  const [maxX, maxY, maxZ] = max;
  const bounds = { minX, minY, minZ, maxX, maxY, maxZ };
  return { center: centerOf(bounds), half: halfSizeOf(bounds), filled: 1 };
}

/** How much of a box a hull takes, judged by eight points. It is never 0, since a thin hull may miss them all. */
function filledShareOf(hull: R.Shape, center: Vector, half: Vector): number {
  const inside = CORNERS.filter((corner) =>
    hull.containsPoint(ZERO, NO_ROTATION, add(center, scaledByAxis(corner, half), 0.5))
  );
  return Math.max(0.1, inside.length) / CORNERS.length;
}
