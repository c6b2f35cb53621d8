import type * as R from "@dimforge/rapier3d-compat";
import { SMALLEST } from "../math/checks.ts";
import {
  type Isometry,
  lengthOf,
  rotationOf,
  scaledByAxis,
  type Vector,
  vectorOf,
} from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import { scaleShape } from "./scale_shape.ts";
import type { PlacedShape, Shape } from "./shape.ts";

export interface BuiltShape {
  readonly shape: R.Shape;
  /** How far it reaches from its origin. */
  readonly reach: number;
}

export { UNSCALED } from "./scale_shape.ts";

/** A round shape stays round, at the greatest of the scales across it. */
export function buildShape(
  rapier: RapierApi,
  shape: Shape,
  scale: Vector,
  faces?: Uint32Array,
): BuiltShape {
  const across = Math.max(Math.abs(scale.x), Math.abs(scale.z));
  const up = Math.abs(scale.y);
  const size = (length: number): number => Math.max(SMALLEST, Math.abs(length));
  switch (shape.kind) {
    case "box": {
      const half = scaledByAxis(vectorOf(shape.size), scale);
      return {
        shape: new rapier.Cuboid(size(half.x / 2), size(half.y / 2), size(half.z / 2)),
        reach: lengthOf(half) / 2,
      };
    }
    case "ball": {
      const radius = size(shape.radius * Math.max(across, up));
      return { shape: new rapier.Ball(radius), reach: radius };
    }
    case "capsule":
    case "cylinder": {
      const radius = size(shape.radius * across);
      const half = size(shape.height * up / 2);
      const built = shape.kind === "capsule"
        ? new rapier.Capsule(Math.max(0, half - radius), radius)
        : new rapier.Cylinder(half, radius);
      return { shape: built, reach: half + radius };
    }
    case "hull": {
      const points = scalePoints(shape.points, scale);
      return { shape: new rapier.ConvexPolyhedron(points, faces ?? null), reach: reachOf(points) };
    }
    case "mesh": {
      const points = scalePoints(shape.positions, scale);
      // Without the flag, what rolls over a mesh trips on the edges between its triangles.
      return {
        shape: new rapier.TriMesh(
          points,
          shape.indices,
          rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED,
        ),
        reach: reachOf(points),
      };
    }
    case "compound": {
      const parts = shape.parts.map((part) => {
        const scaled = scaleShape(part, scale);
        return { ...scaled, ...buildShape(rapier, scaled.shape, scaled.scale, scaled.faces) };
      });
      return {
        shape: new rapier.Compound(
          parts.map(({ shape }) => shape),
          parts.map(({ position }) => position),
          parts.map(({ rotation }) => rotation),
        ),
        reach: parts.reduce(
          (most, { reach, position }) => Math.max(most, reach + lengthOf(position)),
          0,
        ),
      };
    }
  }
}

/** Where a shape lies. For a scale other than `UNSCALED`, use `scaleShape`, which also fits the shape. */
export function offsetOf({ position, rotation }: PlacedShape, scale: Vector): Isometry {
  return { position: scaledByAxis(vectorOf(position), scale), rotation: rotationOf(rotation) };
}

function scalePoints(points: Float32Array, { x, y, z }: Vector): Float32Array {
  const scale = [x, y, z];
  return points.map((part, index) => part * scale[index % 3]);
}

function reachOf(points: Float32Array): number {
  return Math.sqrt(3) * points.reduce((most, part) => Math.max(most, Math.abs(part)), 0);
}
