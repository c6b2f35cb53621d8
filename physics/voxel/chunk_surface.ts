/**
 * The surface of a chunk's solid blocks, as a quad for each exposed face of a block. Merged quads would
 * meet in T-junctions, which Rapier cannot smooth over.
 *
 * @module
 */
import { boxesOf, type ChunkCoord, type VoxelBox } from "@basalt/voxel";
import { CUBE } from "../query/block_ground.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

/** One side of a box. `u` and `v` are the two axes along it. */
interface Side {
  readonly axis: number;
  readonly u: number;
  readonly v: number;
  readonly isFar: boolean;
}

type Rectangle = readonly [minU: number, maxU: number, minV: number, maxV: number];

const SIDES: readonly Side[] = [0, 1, 2].flatMap((axis) =>
  [false, true].map((isFar) => ({ axis, u: (axis + 1) % 3, v: (axis + 2) % 3, isFar }))
);

export class ChunkSurface {
  /** In world space. */
  readonly positions: number[] = [];
  readonly indices: number[] = [];

  constructor(readonly blocks: VoxelBlocks, chunk: ChunkCoord) {
    for (const box of boxesOf(blocks.voxels, chunk)) {
      for (const side of SIDES) this.#addSide(box, side);
    }
  }

  #addSide({ min, max }: VoxelBox, side: Side): void {
    const { axis, u, v, isFar } = side;
    const plane = isFar ? max[axis] : min[axis];
    const beyond = [0, 0, 0];
    beyond[axis] = isFar ? Math.floor(plane) : Math.ceil(plane) - 1;
    const depth = plane - beyond[axis];
    for (beyond[u] = Math.floor(min[u]); beyond[u] < max[u]; beyond[u]++) {
      for (beyond[v] = Math.floor(min[v]); beyond[v] < max[v]; beyond[v]++) {
        const solid = this.blocks.solidAt(beyond[0], beyond[1], beyond[2]);
        if (solid === CUBE) continue;
        const face: Rectangle = [
          Math.max(min[u], beyond[u]),
          Math.min(max[u], beyond[u] + 1),
          Math.max(min[v], beyond[v]),
          Math.min(max[v], beyond[v] + 1),
        ];
        if (!solid) {
          this.#addQuad(side, plane, face);
          continue;
        }
        const covers = solid.filter((box) => (isFar ? box.min : box.max)[axis] === depth)
          .map((box): Rectangle => [
            beyond[u] + box.min[u],
            beyond[u] + box.max[u],
            beyond[v] + box.min[v],
            beyond[v] + box.max[v],
          ]);
        for (const part of uncoveredPartsOf(face, covers)) this.#addQuad(side, plane, part);
      }
    }
  }

  #addQuad({ axis, u, v, isFar }: Side, plane: number, [minU, maxU, minV, maxV]: Rectangle): void {
    const { positions } = this;
    const first = positions.length / 3;
    for (let corner = 0; corner < 4; corner++) {
      const at = positions.push(0, 0, 0) - 3;
      const isSecondOrThird = corner === 1 || corner === 2;
      positions[at + axis] = plane;
      positions[at + u] = (isFar ? isSecondOrThird : corner >= 2) ? maxU : minU;
      positions[at + v] = (isFar ? corner >= 2 : isSecondOrThird) ? maxV : minV;
    }
    this.indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }
}

/** Cuts a face along every edge of the covers, and gives the parts that lie under none. */
function uncoveredPartsOf(face: Rectangle, covers: readonly Rectangle[]): Rectangle[] {
  const cutsAlong = (first: number): number[] =>
    [...new Set([face, ...covers].flatMap((each) => each.slice(first, first + 2)))]
      .filter((cut) => cut >= face[first] && cut <= face[first + 1])
      .sort((a, b) => a - b);
  const us = cutsAlong(0);
  const vs = cutsAlong(2);
  const parts: Rectangle[] = [];
  for (let column = 1; column < us.length; column++) {
    for (let row = 1; row < vs.length; row++) {
      const isCovered = covers.some(([minU, maxU, minV, maxV]) =>
        minU < us[column] && us[column] <= maxU && minV < vs[row] && vs[row] <= maxV
      );
      if (!isCovered) parts.push([us[column - 1], us[column], vs[row - 1], vs[row]]);
    }
  }
  return parts;
}
