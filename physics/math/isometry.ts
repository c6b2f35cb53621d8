/**
 * Vectors and rotations in Rapier's form, and **isometries**: a rotation followed by a translation.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import type { Placement } from "@basalt/scene";

/** A rotation, as a quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];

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
export const UNTURNED: Rotation = { x: 0, y: 0, z: 0, w: 1 };

export function vectorOf([x, y, z]: Readonly<Vec3>): Vector {
  return { x, y, z };
}

/** Adding 0 turns -0 into 0. */
export function listOf({ x, y, z }: Vector): Vec3 {
  return [x + 0, y + 0, z + 0];
}

export function rotationOf([x, y, z, w]: Readonly<Quat>): Rotation {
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
export function stretched(a: Vector, b: Vector): Vector {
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

export function rotate(rotation: Rotation, vector: Vector): Vector {
  const twice = scaled(cross(rotation, vector), 2);
  return add(add(vector, twice, rotation.w), cross(rotation, twice));
}

/** The rotation that does `b`, and then `a`. */
export function turn(a: Rotation, b: Rotation): Rotation {
  const { x, y, z } = add(add(cross(a, b), b, a.w), a, b.w);
  return { x, y, z, w: a.w * b.w - dot(a, b) };
}

export function apply({ position, rotation }: Isometry, point: Vector): Vector {
  return add(position, rotate(rotation, point));
}

/** The isometry that does `b`, and then `a`. */
export function combine(a: Isometry, b: Isometry): Isometry {
  return { position: apply(a, b.position), rotation: turn(a.rotation, b.rotation) };
}

export function invert({ position, rotation: { x, y, z, w } }: Isometry): Isometry {
  const rotation = { x: -x, y: -y, z: -z, w };
  return { position: rotate(rotation, scaled(position, -1)), rotation };
}
