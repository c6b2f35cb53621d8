/**
 * Vector arithmetic for the characters' sweeps. It gives the same bits as that of `math/isometry.ts`, which
 * also sees poses, rotations and Rapier's vectors. V8 then looks up each field, and a step takes up to twice as long.
 * So pass these only plain `{ x, y, z }`.
 *
 * @module
 */
import type { Vector } from "../math/isometry.ts";

export function plain({ x, y, z }: Vector): Vector {
  return { x, y, z };
}

/** `a` plus `scale` times `b`. */
export function add(a: Vector, b: Vector, scale = 1): Vector {
  return { x: a.x + scale * b.x, y: a.y + scale * b.y, z: a.z + scale * b.z };
}

/** Adding 0 turns -0 into 0. */
export function scaled(vector: Vector, scale: number): Vector {
  return { x: 0 + scale * vector.x, y: 0 + scale * vector.y, z: 0 + scale * vector.z };
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

export function unit(vector: Vector): Vector {
  return scaled(vector, 1 / lengthOf(vector));
}
