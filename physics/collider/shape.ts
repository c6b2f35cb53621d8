import type { Quat, Vec3, Vec3Like } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { checkRange, SMALLEST } from "../math/checks.ts";
import { add, cross, dot, lengthOf, type Vector } from "../math/isometry.ts";

/** A collider's shape, as plain data. Round ones stand along y, and all are centred on their origin. */
export type Shape =
  | { readonly kind: "box"; readonly size: Readonly<Vec3> }
  | { readonly kind: "ball"; readonly radius: number }
  | { readonly kind: "capsule" | "cylinder"; readonly radius: number; readonly height: number }
  | { readonly kind: "hull"; readonly points: Float32Array }
  | { readonly kind: "mesh"; readonly positions: Float32Array; readonly indices: Uint32Array }
  | { readonly kind: "compound"; readonly parts: readonly PlacedShape[] };

/** A shape, moved and turned. */
export interface PlacedShape {
  /** The shape. */
  readonly shape: Shape;
  /** Where its origin is. */
  readonly position: Readonly<Vec3>;
  /** How it is turned. */
  readonly rotation: Readonly<Quat>;
}

/** Copies x, y and z of at least `least` points, given flat or as a list of lists. */
export function copyPoints(
  action: string,
  points: ArrayLike<number> | readonly Vec3Like[],
  least: number,
): Float32Array {
  const flat = Array.from(points as ArrayLike<number | Vec3Like> ?? []).flatMap((item) =>
    Array.isArray(item) || ArrayBuffer.isView(item) ? Array.from(item as Vec3Like) : item as number
  );
  if (flat.length % 3 !== 0 || flat.length < 3 * least) {
    refuse(action, "the points", `x, y and z of ${least} or more`, flat);
  }
  for (const part of flat) checkRange(action, "each coordinate", part);
  return Float32Array.from(flat);
}

/** Rapier gives a flat hull no mass, and fails obscurely on a thinner one. */
export function checkHasVolume(action: string, points: Float32Array): void {
  const pointAt = (at: number): Vector => ({ x: points[at], y: points[at + 1], z: points[at + 2] });
  const first = pointAt(0);
  const farthest = (measure: (offset: Vector) => number): Vector => {
    let best = pointAt(0);
    let most = -1;
    for (let at = 0; at < points.length; at += 3) {
      const offset = add(pointAt(at), first, -1);
      const size = measure(offset);
      if (size > most) [best, most] = [offset, size];
    }
    return best;
  };
  const along = farthest(lengthOf);
  const normal = cross(along, farthest((offset) => lengthOf(cross(along, offset))));
  const thickness = Math.abs(dot(normal, farthest((offset) => Math.abs(dot(normal, offset))))) /
    lengthOf(normal);
  if (!(thickness > SMALLEST * Math.max(1, lengthOf(along)))) {
    throw new RangeError(
      `Cannot ${action}: its points all lie in one plane. Use a mesh, or a thin box`,
    );
  }
}
