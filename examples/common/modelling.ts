/**
 * Builds low-poly models from coloured shapes. Each model is one geometry, and so one draw call.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import { NodeRef } from "@basalt/render";
import * as THREE from "@basalt/render/three";

/** Triangles of one colour, as x, y and z in turn. */
export interface Piece {
  readonly corners: ArrayLike<number>;
  readonly color: THREE.ColorRepresentation;
}

/** A prism, which is a cone if its `top` is 0. Like the other shapes, it has a size of 1. */
export function prism(sides: number, top = 1): THREE.BufferGeometry {
  return new THREE.CylinderGeometry(top / 2, 0.5, 1, sides).toNonIndexed();
}

export const BOX = new THREE.BoxGeometry().toNonIndexed();
export const BALL = new THREE.IcosahedronGeometry(0.5, 1);
export const LUMP = new THREE.IcosahedronGeometry(0.5);
export const GEM = new THREE.OctahedronGeometry(0.5);
export const DRUM = prism(8);
export const SPIKE = prism(5, 0);

/** A shape that is scaled, then rotated about x, y and z, and then moved to `at`. */
export function piece(
  shape: THREE.BufferGeometry,
  color: THREE.ColorRepresentation,
  size: number | Readonly<Vec3>,
  at: Readonly<Vec3> = [0, 0, 0],
  turn: Readonly<Vec3> = [0, 0, 0],
): Piece {
  const pose = new THREE.Matrix4().compose(
    new THREE.Vector3(...at),
    new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn, "ZYX")),
    typeof size === "number" ? new THREE.Vector3(size, size, size) : new THREE.Vector3(...size),
  );
  return { corners: shape.getAttribute("position").clone().applyMatrix4(pose).array, color };
}

/** A triangle, anticlockwise from its front. */
export function facet(color: THREE.ColorRepresentation, a: Vec3, b: Vec3, c: Vec3): Piece {
  return { corners: [...a, ...b, ...c], color };
}

/** Two mirrored pieces. `side` is -1 for the left and 1 for the right. */
export function pair(make: (side: number) => Piece): Piece[] {
  return [make(-1), make(1)];
}

/** `count` pieces around the y axis. Each is given its position on a circle of radius 1. */
export function around(count: number, make: (x: number, z: number, yaw: number) => Piece): Piece[] {
  return Array.from({ length: count }, (_, index) => {
    const yaw = 2 * Math.PI * index / count;
    return make(Math.sin(yaw), Math.cos(yaw), yaw);
  });
}

/** Joins pieces into a geometry with flat faces, for a material with `vertexColors`. */
export function model(...pieces: (Piece | readonly Piece[])[]): THREE.BufferGeometry {
  const positions: number[] = [];
  const colors: number[] = [];
  const paint = new THREE.Color();
  for (const { corners, color } of pieces.flat()) {
    paint.set(color);
    for (let at = 0; at < corners.length; at += 3) {
      positions.push(corners[at], corners[at + 1], corners[at + 2]);
      colors.push(paint.r, paint.g, paint.b);
    }
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function mix(from: number, to: number, share: number): number {
  return new THREE.Color(from).lerp(new THREE.Color(to), share).getHex();
}

/** Shows a model that appears only once, such as the land. It receives shadows, and casts none. */
export function backdrop(geometry: THREE.BufferGeometry, material: THREE.Material): NodeRef {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.receiveShadow = true;
  return NodeRef(mesh);
}
