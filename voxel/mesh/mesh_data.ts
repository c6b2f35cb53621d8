/** The faces of one material in one chunk, as indexed triangles that wind anticlockwise from outside. */
export interface MeshData {
  /** The material's id. */
  readonly material: number;
  /** Three numbers for each vertex, in world space, or with `local` from the chunk's lowest corner. */
  readonly positions: Float32Array;
  /** Three for each vertex. */
  readonly normals: Float32Array;
  /** Two for each vertex, in metres, so that a texture repeats on each block. On a side, v runs up. */
  readonly uvs: Float32Array;
  /** Three for each triangle: first those that face up, then the sides, then those that face down. */
  readonly indices: Uint32Array;
  /** Where the sides start in `indices`. */
  readonly sideStart: number;
  /** Where the faces that look down start in `indices`. */
  readonly bottomStart: number;
  /** With `ambientOcclusion`, the light at each vertex: from 1 in the open down to 0 in a corner. */
  readonly light: Float32Array | undefined;
  /**
   * With `light`, two for each vertex: its block light and its sky light, each as `(level + 0.5) / 16`.
   * Those are coordinates in a texture of 16 x 16 texels. A mesh made without `light` lacks this field.
   */
  readonly lightUvs?: Float32Array;
}

/** A mesh while it is being written. */
export type Mesh = { -readonly [K in keyof MeshData]: MeshData[K] };
