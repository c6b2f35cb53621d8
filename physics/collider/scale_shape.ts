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
  multiply,
  NO_ROTATION,
  rotate,
  type Rotation,
  rotationOf,
  scaled,
  scaledByAxis,
  unit,
  type Vector,
  vectorOf,
} from "../math/isometry.ts";
import type { PlacedShape, Shape } from "./shape.ts";

export interface ScaledShape extends Isometry {
  readonly shape: Shape;
  /** Along the shape's own axes. */
  readonly scale: Vector;
  /** The triangles of a hull, where they are known. Rapier can fail to find those of a thin one. */
  readonly faces?: Uint32Array;
}

/** The corners of a cross-section that is 1 wide, as x and z, in order from +x towards +z. */
type Outline = readonly (readonly [x: number, z: number])[];

export const UNSCALED: Vector = { x: 1, y: 1, z: 1 };

const AXES: readonly Vector[] = [{ x: 1, y: 0, z: 0 }, { x: 0, y: 1, z: 0 }, { x: 0, y: 0, z: 1 }];
const SQUARE: Outline = [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
/** A relative difference that is only rounding. */
const TOLERANCE = 1e-6;
/** The hull of a sheared cylinder is within 0.5% of its radius. */
const CYLINDER_SIDES = 32;
/** The least that a sheared shape is thick, relative to its size, so that rounding cannot flatten it. */
const FLATTEST = 1e-5;

export function scaleShape(placed: PlacedShape, scale: Vector): ScaledShape {
  const { shape } = placed;
  const position = scaledByAxis(vectorOf(placed.position), scale);
  const rotation = rotationOf(placed.rotation);
  const isUnrotated = rotation.x === 0 && rotation.y === 0 && rotation.z === 0;
  if (isUnrotated || shape.kind === "ball" || (scale.x === scale.y && scale.y === scale.z)) {
    return { shape, scale, position, rotation };
  }
  const map = (point: Vector): Vector => scaledByAxis(rotate(rotation, point), scale);
  const ownScale = scaleAlongOwnAxes(rotation, scale);
  if (ownScale) return { shape, scale: ownScale, position, rotation: mirror(rotation, scale) };

  const baked = (shape: Shape): ScaledShape => ({
    shape,
    scale: UNSCALED,
    position,
    rotation: NO_ROTATION,
  });
  const prism = (outline: Outline, size: Readonly<Vec3>): ScaledShape => ({
    ...baked({ kind: "hull", points: mapPoints(cornersOf(outline, size), map) }),
    faces: facesOf(outline.length, scale.x * scale.y * scale.z < 0),
  });
  switch (shape.kind) {
    case "box":
      return prism(SQUARE, shape.size);
    case "hull":
      return baked({ kind: "hull", points: mapPoints(shape.points, map) });
    case "mesh":
      return baked({ ...shape, positions: mapPoints(shape.positions, map) });
    case "compound": {
      const parts = shape.parts.map((part) => rotatePart(part, rotation));
      return { shape: { kind: "compound", parts }, scale, position, rotation: NO_ROTATION };
    }
    default: {
      const [right, up, back] = AXES.map(map);
      if (shape.kind === "cylinder" && !(isPerpendicular(up, right) && isPerpendicular(up, back))) {
        return prism(circle(), [2 * shape.radius, shape.height, 2 * shape.radius]);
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
      lengthOf(add(scaledByAxis(turned, stretch), turned, -size)) <= TOLERANCE * size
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

function rotatePart({ shape, position, rotation }: PlacedShape, by: Rotation): PlacedShape {
  const { x, y, z, w } = multiply(by, rotationOf(rotation));
  return { shape, position: listOf(rotate(by, vectorOf(position))), rotation: [x, y, z, w] };
}

function isPerpendicular(a: Vector, b: Vector): boolean {
  return Math.abs(dot(a, b)) <= TOLERANCE * lengthOf(a) * lengthOf(b);
}

/** The greater radius of the ellipse that a unit circle becomes, when its axes become `a` and `b`. */
function greatestStretch(a: Vector, b: Vector): number {
  const mean = (dot(a, a) + dot(b, b)) / 2;
  const spread = (dot(a, a) - dot(b, b)) / 2;
  return Math.sqrt(mean + Math.sqrt(spread * spread + dot(a, b) * dot(a, b)));
}

function circle(): Outline {
  return Array.from({ length: CYLINDER_SIDES }, (_, side) => {
    const angle = 2 * Math.PI * side / CYLINDER_SIDES;
    return [StrictMath.cos(angle) / 2, StrictMath.sin(angle) / 2];
  });
}

/** The bottom and the top corner at each point of the outline. */
function cornersOf(outline: Outline, size: Readonly<Vec3>): number[] {
  const [width, height, depth] = size.map((length) =>
    Math.max(length, FLATTEST * Math.max(...size))
  );
  return outline.flatMap(([x, z]) =>
    [-0.5, 0.5].flatMap((y) => [x * width, y * height, z * depth])
  );
}

/** Anticlockwise from outside. */
function facesOf(sides: number, isMirrored: boolean): Uint32Array {
  const faces: number[] = [];
  for (let side = 0; side < sides; side++) {
    const low = 2 * side;
    const next = 2 * ((side + 1) % sides);
    faces.push(low, low + 1, next + 1, low, next + 1, next);
    if (side > 0 && next > 0) faces.push(0, low, next, 1, next + 1, low + 1);
  }
  return Uint32Array.from(isMirrored ? faces.reverse() : faces);
}

function mapPoints(points: ArrayLike<number>, map: (point: Vector) => Vector): Float32Array {
  const mapped = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    mapped.set(listOf(map({ x: points[at], y: points[at + 1], z: points[at + 2] })), at);
  }
  return mapped;
}
