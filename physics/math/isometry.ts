/**
 * Vectors and rotations in Rapier's form, and **isometries**: a rotation followed by a translation.
 *
 * @module
 */
import type { QuatLike, Vec3, Vec3Like } from "@basalt/core";
import type { Placement } from "@basalt/scene";
import { vec3Add, vec3Cross, vec3Dot, vec3ScaleAndAdd, vec3Set } from "./gl_matrix.ts";

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Rotation extends Vector {
  readonly w: number;
}

export interface Isometry {
  readonly position: Vector;
  readonly rotation: Rotation;
}

export const ZERO: Vector = { x: 0, y: 0, z: 0 };
export const NO_ROTATION: Rotation = { x: 0, y: 0, z: 0, w: 1 };

export function vectorOf([x, y, z]: Vec3Like): Vector {
  return { x, y, z };
}

/** Adding 0 turns -0 into 0. */
export function listOf({ x, y, z }: Vector): Vec3 {
  return [x + 0, y + 0, z + 0];
}

export function rotationOf([x, y, z, w]: QuatLike): Rotation {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

export function isometryOf({ x, y, z, qx, qy, qz, qw }: Placement): Isometry {
  return { position: { x, y, z }, rotation: rotationOf([qx, qy, qz, qw]) };
}

export function placementOf({ position: { x, y, z }, rotation }: Isometry): Placement {
  return { x, y, z, qx: rotation.x, qy: rotation.y, qz: rotation.z, qw: rotation.w };
}

/** Where a Rapier body or collider is. */
export function locate(thing: { translation(): Vector; rotation(): Rotation }): Isometry {
  return { position: thing.translation(), rotation: thing.rotation() };
}

/** `a` plus `scale` times `b`. */
export function add(a: Vector, b: Vector, scale = 1): Vector {
  return { x: a.x + scale * b.x, y: a.y + scale * b.y, z: a.z + scale * b.z };
}

export function scaled(vector: Vector, scale: number): Vector {
  return add(ZERO, vector, scale);
}

/** Axis by axis. */
export function scaledByAxis(a: Vector, b: Vector): Vector {
  return { x: a.x * b.x, y: a.y * b.y, z: a.z * b.z };
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vector, b: Vector): Vector {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

export function unit(vector: Vector): Vector {
  return scaled(vector, 1 / lengthOf(vector));
}

// Scratch space, which holds nothing from one call to the next.
const first = new Float64Array(3);
const second = new Float64Array(3);
const product = new Float64Array(3);
const ORIGIN = new Float64Array(3);

/** Not gl-matrix's `transformQuat`, which adds the terms in another order and would change digests. */
export function rotate(rotation: Rotation, vector: Vector): Vector {
  vec3Set(first, rotation.x, rotation.y, rotation.z);
  vec3Set(second, vector.x, vector.y, vector.z);
  vec3ScaleAndAdd(product, ORIGIN, vec3Cross(product, first, second), 2);
  vec3ScaleAndAdd(second, second, product, rotation.w);
  vec3Add(second, second, vec3Cross(product, first, product));
  return { x: second[0], y: second[1], z: second[2] };
}

/** The rotation that does `b`, and then `a`. `quat.multiply` would change digests too. */
export function multiply(a: Rotation, b: Rotation): Rotation {
  vec3Set(first, a.x, a.y, a.z);
  vec3Set(second, b.x, b.y, b.z);
  vec3Cross(product, first, second);
  vec3ScaleAndAdd(product, product, second, a.w);
  vec3ScaleAndAdd(product, product, first, b.w);
  return { x: product[0], y: product[1], z: product[2], w: a.w * b.w - vec3Dot(first, second) };
}

export function apply({ position, rotation }: Isometry, point: Vector): Vector {
  return add(position, rotate(rotation, point));
}

/** The isometry that does `b`, and then `a`. */
export function combine(a: Isometry, b: Isometry): Isometry {
  return { position: apply(a, b.position), rotation: multiply(a.rotation, b.rotation) };
}

export function invert({ position, rotation: { x, y, z, w } }: Isometry): Isometry {
  const rotation = { x: -x, y: -y, z: -z, w };
  return { position: rotate(rotation, scaled(position, -1)), rotation };
}
