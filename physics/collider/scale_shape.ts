/**
 * An entity's scale applies after its collider's rotation, but Rapier's shapes are sized along their own
 * axes and then turned. This finds a shape, a scale and a rotation that give the same solid in that order.
 *
 * @module
 */
import { StrictMath, type Vec3 } from "@basalt/core";
import {
  add,
  cross,
  dot,
  type Isometry,
  lengthOf,
  listOf,
  rotate,
  type Rotation,
  rotationOf,
  scaled,
  stretched,
  turn,
  unit,
  UNTURNED,
  type Vector,
  vectorOf,
} from "../math/isometry.ts";
import type { PlacedShape, Shape } from "./shape.ts";

export interface ScaledShape extends Isometry {
  readonly shape: Shape;
  /** Along the shape's own axes. */
  readonly scale: Vector;
}

export const UNSCALED: Vector = { x: 1, y: 1, z: 1 };

const AXES: readonly Vector[] = [{ x: 1, y: 0, z: 0 }, { x: 0, y: 1, z: 0 }, { x: 0, y: 0, z: 1 }];
/** A relative difference that is only rounding. */
const TOLERANCE = 1e-6;
/** The hull of a sheared cylinder is within 0.3% of its radius. */
const CYLINDER_SIDES = 48;
/** Rapier finds no hull for points that are flatter than this, relative to their extent. */
const FLATTEST = 1e-5;

export function scaleShape(placed: PlacedShape, scale: Vector): ScaledShape {
  const { shape } = placed;
  const position = stretched(vectorOf(placed.position), scale);
  const rotation = rotationOf(placed.rotation);
  const isUnturned = rotation.x === 0 && rotation.y === 0 && rotation.z === 0;
  if (isUnturned || shape.kind === "ball" || (scale.x === scale.y && scale.y === scale.z)) {
    return { shape, scale, position, rotation };
  }
  const map = (point: Vector): Vector => stretched(rotate(rotation, point), scale);
  const ownScale = scaleAlongOwnAxes(rotation, scale);
  if (ownScale) return { shape, scale: ownScale, position, rotation: mirror(rotation, scale) };

  const baked = (shape: Shape): ScaledShape => ({
    shape,
    scale: UNSCALED,
    position,
    rotation: UNTURNED,
  });
  switch (shape.kind) {
    case "box":
      return baked({ kind: "hull", points: mapPoints(cornersOf(shape.size), map) });
    case "hull":
      return baked({ kind: "hull", points: mapPoints(shape.points, map) });
    case "mesh":
      return baked({ ...shape, positions: mapPoints(shape.positions, map) });
    case "compound": {
      const parts = shape.parts.map((part) => turnPart(part, rotation));
      return { shape: { kind: "compound", parts }, scale, position, rotation: UNTURNED };
    }
    default: {
      const [right, up, back] = AXES.map(map);
      if (shape.kind === "cylinder" && !(isSquare(up, right) && isSquare(up, back))) {
        return baked({ kind: "hull", points: mapPoints(rimsOf(shape.radius, shape.height), map) });
      }
      const axis = unit(up);
      const across = greatestStretch(cross(axis, right), cross(axis, back));
      const scale = { x: across, y: lengthOf(up), z: across };
      return { shape, scale, position, rotation: uprightTo(axis) };
    }
  }
}

/** Turns y along a line. A round shape is the same either way up, so it takes the smaller turn. */
export function uprightTo(direction: Vector): Rotation {
  const { x, y, z } = unit(scaled(direction, direction.y < 0 ? -1 : 1));
  const size = Math.sqrt(2 + 2 * y);
  return { x: z / size, y: 0, z: -x / size, w: (1 + y) / size };
}

/** There is one only if the scale stretches each of the turned axes without bending it. */
function scaleAlongOwnAxes(rotation: Rotation, scale: Vector): Vector | undefined {
  const sizes = listOf(scale).map(Math.abs);
  const stretch = { x: sizes[0], y: sizes[1], z: sizes[2] };
  const [x, y, z] = AXES.map((axis) => {
    const turned = rotate(rotation, axis);
    return sizes.find((size) =>
      lengthOf(add(stretched(turned, stretch), turned, -size)) <= TOLERANCE * size
    );
  });
  if (x === undefined || y === undefined || z === undefined) return undefined;
  return { x: x * Math.sign(scale.x), y: y * Math.sign(scale.y), z: z * Math.sign(scale.z) };
}

/** In a mirror, a turn about either of the other two axes runs the other way. */
function mirror({ x, y, z, w }: Rotation, scale: Vector): Rotation {
  return {
    x: scale.y * scale.z < 0 ? 0 - x : x,
    y: scale.x * scale.z < 0 ? 0 - y : y,
    z: scale.x * scale.y < 0 ? 0 - z : z,
    w,
  };
}

function turnPart({ shape, position, rotation }: PlacedShape, by: Rotation): PlacedShape {
  const { x, y, z, w } = turn(by, rotationOf(rotation));
  return { shape, position: listOf(rotate(by, vectorOf(position))), rotation: [x, y, z, w] };
}

function isSquare(a: Vector, b: Vector): boolean {
  return Math.abs(dot(a, b)) <= TOLERANCE * lengthOf(a) * lengthOf(b);
}

/** The greater radius of the ellipse that a unit circle becomes, when its axes become `a` and `b`. */
function greatestStretch(a: Vector, b: Vector): number {
  const mean = (dot(a, a) + dot(b, b)) / 2;
  const spread = (dot(a, a) - dot(b, b)) / 2;
  return Math.sqrt(mean + Math.sqrt(spread * spread + dot(a, b) * dot(a, b)));
}

function cornersOf(size: Readonly<Vec3>): number[] {
  const least = FLATTEST * Math.max(...size);
  return Array.from({ length: 8 }).flatMap((_, corner) =>
    size.map((length, axis) => Math.max(least, length) * ((corner >> axis & 1) - 0.5))
  );
}

function rimsOf(radius: number, height: number): number[] {
  const half = Math.max(height, FLATTEST * radius) / 2;
  const wide = Math.max(radius, FLATTEST * height);
  return Array.from({ length: CYLINDER_SIDES }).flatMap((_, side) => {
    const angle = 2 * Math.PI * side / CYLINDER_SIDES;
    const x = wide * StrictMath.cos(angle), z = wide * StrictMath.sin(angle);
    return [x, -half, z, x, half, z];
  });
}

function mapPoints(points: ArrayLike<number>, map: (point: Vector) => Vector): Float32Array {
  const mapped = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    mapped.set(listOf(map({ x: points[at], y: points[at + 1], z: points[at + 2] })), at);
  }
  return mapped;
}
