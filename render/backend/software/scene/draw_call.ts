import * as THREE from "@basalt/render/three";
import { floatsOf } from "./attributes.ts";
import type { MaterialState } from "./material_state.ts";
import type { Vertices } from "./vertices.ts";

/** How a run of vertices is joined up. */
export type Shape = "triangles" | "wireframe" | "segments" | "strip" | "loop";

const instanceMatrix = new THREE.Matrix4();

/** One object, or one group of its faces, with one material. */
export class DrawCall {
  readonly shape: Shape;
  /** The range of `indices`, or of the vertices where there are none. */
  readonly start: number;
  readonly end: number;
  readonly vertexCount: number;
  readonly indices: ArrayLike<number> | undefined;
  readonly uvs: Float32Array | undefined;
  readonly emissiveUvs: Float32Array | undefined;
  readonly lightUvs: Float32Array | undefined;
  readonly instances: number;
  readonly instanceColors: Float32Array | undefined;
  /** As on a GPU, either kind of colour may advance for each instance or for each vertex. */
  readonly isColorInstanced: boolean;
  readonly isInstanceColorInstanced: boolean;
  /** As in three, only the object's own matrix turns faces round. An instance's does not. */
  readonly isMirrored: boolean;
  readonly receivesShadow: boolean;
  readonly #world: THREE.Matrix4;
  readonly #instanceMatrices: ArrayLike<number> | undefined;

  constructor(
    object: THREE.Mesh,
    readonly vertices: Vertices,
    readonly surface: MaterialState,
    group: THREE.GeometryGroup | undefined,
  ) {
    const { attributes, index, drawRange } = object.geometry;
    this.shape = shapeOf(object, surface);
    this.start = Math.max(0, drawRange.start, group?.start ?? 0);
    this.end = Math.min(
      (index ?? attributes.position).count,
      drawRange.start + drawRange.count,
      group ? group.start + group.count : Infinity,
    );
    this.vertexCount = attributes.position.count | 0;
    this.indices = index?.array;
    const uv = surface.sampler && attributes[surface.sampler.attribute];
    this.uvs = uv && floatsOf(uv, 2);
    const emissiveUv = surface.emissiveSampler && attributes[surface.emissiveSampler.attribute];
    this.emissiveUvs = emissiveUv && floatsOf(emissiveUv, 2);
    const lightUv = surface.lightSampler && attributes[surface.lightSampler.attribute];
    this.lightUvs = lightUv && floatsOf(lightUv, 2);
    const instanced = "isInstancedMesh" in object ? object as THREE.InstancedMesh : undefined;
    this.instances = instanced ? Math.min(instanced.count, instanced.instanceMatrix.count) : 1;
    this.instanceColors = instanced?.instanceColor
      ? floatsOf(instanced.instanceColor, 3)
      : undefined;
    this.isColorInstanced = isPerInstance(attributes.color);
    this.isInstanceColorInstanced = isPerInstance(instanced?.instanceColor);
    this.#instanceMatrices = instanced?.instanceMatrix.array;
    this.#world = object.matrixWorld;
    this.isMirrored = object.matrixWorld.determinant() < 0;
    this.receivesShadow = object.receiveShadow;
  }

  /** The vertex at a place from `start` to `end`. An index that is too high gives the last one. */
  vertexAt(place: number): number {
    return this.indices === undefined ? place : Math.min(this.indices[place], this.vertexCount - 1);
  }

  /** Gives `target` the matrix from an instance's own space to the one that `fromWorld` leads to. */
  place(instance: number, fromWorld: THREE.Matrix4, target: THREE.Matrix4): THREE.Matrix4 {
    target.multiplyMatrices(fromWorld, this.#world);
    if (this.#instanceMatrices === undefined) return target;
    return target.multiply(instanceMatrix.fromArray(this.#instanceMatrices, instance * 16));
  }

  /** The sign of the area, in pixels with y down, of triangles that a side hides. 0 hides none. */
  hiddenSign(side: THREE.Side): number {
    if (side === THREE.DoubleSide) return 0;
    return (side === THREE.FrontSide) === this.isMirrored ? -1 : 1;
  }
}

function isPerInstance(attribute: unknown): boolean {
  return attribute instanceof THREE.InstancedBufferAttribute;
}

function shapeOf(object: THREE.Object3D, surface: MaterialState): Shape {
  if ("isLineSegments" in object) return "segments";
  if ("isLineLoop" in object) return "loop";
  if ("isLine" in object) return "strip";
  return surface.isWireframe ? "wireframe" : "triangles";
}
