import type { Entity } from "@basalt/core";
import { checkOptions } from "@basalt/core/support";
import type { ChunkCoord, VoxelWorld } from "@basalt/voxel";
import { buildShape, UNSCALED } from "../collider/build_shape.ts";
import { Collider } from "../collider/collider.ts";
import { checkFlag } from "../math/checks.ts";
import { UNTURNED, vectorOf } from "../math/isometry.ts";
import type { Loose, LooseSet } from "../query/loose.ts";
import { setPatch } from "../space/ground.ts";
import type { Space } from "../space/space.ts";
import { planBoxes, planSurface } from "./chunk_colliders.ts";

/** How blocks collide. */
export interface VoxelCollisionOptions {
  /**
   * Uses each chunk's surface in place of its boxes, so that what rolls does not hop at the seams. It costs
   * about ten times as much to replace, and a body that gets inside the ground is not pushed out.
   */
  readonly smooth?: boolean;
  /** By default 0.5. */
  readonly friction?: number;
  /** By default 0. */
  readonly restitution?: number;
  /** A mask of the layers that blocks are on. By default the first. */
  readonly layers?: number;
  /** A mask of the layers that they meet. By default all. */
  readonly collidesWith?: number;
}

export function checkCollisionOptions(
  action: string,
  options: VoxelCollisionOptions,
): VoxelCollisionOptions {
  checkOptions(action, options, ["smooth", "friction", "restitution", "layers", "collidesWith"]);
  const { smooth = false, ...surface } = options;
  Collider.box(1, 1, 1, surface);
  return { ...surface, smooth: checkFlag(action, "smooth", smooth) };
}

const NEIGHBOURS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** Makes one ground's patches from a world's chunks. What it has made is all in the space. */
export class GroundBuilder {
  constructor(
    readonly space: Space,
    readonly ground: Entity,
    readonly blocks: VoxelWorld,
    readonly options: VoxelCollisionOptions,
  ) {}

  /** Gives how many chunks' colliders it replaced. They go in one order however they are listed. */
  refresh(chunks: readonly ChunkCoord[]): number {
    const { smooth, ...surface } = this.options, plan = smooth ? planSurface : planBoxes;
    let count = 0;
    for (const [key, chunk] of this.#reachedBy(chunks)) {
      const { signature, make } = plan(this.blocks, chunk, surface);
      if (setPatch(this.space, this.ground, key, signature, make)) count++;
    }
    return count;
  }

  /** Also drops what lies outside this world, and is left from a larger one. */
  refreshAll(): void {
    const keys = [...this.space.patches.get(this.ground)?.keys() ?? []];
    this.refresh([
      ...this.blocks.chunks(),
      ...keys.map((key) => ({ x: key >> 6 & 255, y: key & 63, z: key >> 14 })),
    ]);
  }

  /** Has a query see chunks as they are now, though their colliders are not yet replaced. */
  standIn(chunks: readonly ChunkCoord[], into: LooseSet): void {
    const { smooth: _, ...surface } = this.options;
    for (const [key, chunk] of this.#reachedBy(chunks)) {
      for (const record of this.space.patches.get(this.ground)?.get(key)?.colliders ?? []) {
        into.hidden.add(record);
      }
      for (const box of planBoxes(this.blocks, chunk, surface).make()) {
        into.list.push(this.#looseBox(box));
      }
    }
  }

  /** A chunk's surface depends on its neighbours too. */
  #reachedBy(chunks: readonly ChunkCoord[]): [key: number, ChunkCoord][] {
    const around = this.options.smooth
      ? chunks.flatMap(({ x, y, z }) =>
        NEIGHBOURS.map(([dx, dy, dz]) => ({ x: x + dx, y: y + dy, z: z + dz }))
      )
      : [];
    const inAnyWorld = [...chunks, ...around].filter(({ x, y, z }) =>
      Math.min(x, y, z) >= 0 && y < 64 && Math.max(x, z) < 256
    );
    return [...new Map(inAnyWorld.map((chunk) => [chunk.z << 14 | chunk.x << 6 | chunk.y, chunk]))]
      .sort((a, b) => a[0] - b[0]);
  }

  #looseBox({ shape: box, position, layers, collidesWith }: Collider): Loose {
    const { shape, reach } = buildShape(this.space.rapier, box, UNSCALED),
      at = vectorOf(position),
      { ground } = this;
    return {
      record: { entity: ground, owner: ground, isSensor: false, layers, collidesWith, reach },
      toRapier: undefined,
      collider: {
        translation: () => at,
        rotation: () => UNTURNED,
        castRayAndGetNormal: (...args) =>
          shape.castRayAndGetNormal(args[0], at, UNTURNED, args[1], args[2]),
        castShape: (...args) =>
          shape.castShape(at, UNTURNED, ...args as Parameters<Loose["collider"]["castShape"]>),
        contactShape: (...args) => shape.contactShape(at, UNTURNED, ...args),
      },
    };
  }
}
