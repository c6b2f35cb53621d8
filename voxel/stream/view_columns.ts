import type { Vec3Like } from "@basalt/core";
import { CHUNK_SIZE } from "../chunk/chunk.ts";
import type { Layout } from "../chunk/layout.ts";

/** A chunk column that is in view. */
export interface ViewColumn {
  readonly x: number;
  readonly z: number;
  /** The index of its lowest chunk. */
  readonly index: number;
  /** How many of the steps of `prepareColumn` it has had. */
  preparedSteps: number;
}

/** How far the eye may move, in metres, before the columns are listed again. */
const SLACK = 2;
/** How much farther than the distance at which it enters a column must be before it leaves. */
const HYSTERESIS = CHUNK_SIZE;

/** The distance from a coordinate to the nearest point of a chunk, along one axis. */
export function gapTo(chunk: number, coordinate: number): number {
  return Math.max(chunk * CHUNK_SIZE - coordinate, coordinate - (chunk + 1) * CHUNK_SIZE, 0);
}

/** Keeps the set of chunk columns that have a point within a horizontal distance of the eye. */
export class ViewColumns {
  readonly #columns = new Map<number, ViewColumn>();
  #eyeX = NaN;
  #eyeZ = NaN;

  constructor(
    readonly layout: Layout,
    readonly distance: number,
    readonly onEnter: (column: ViewColumn) => void,
    readonly onLeave: (column: ViewColumn) => void,
  ) {}

  /** Every column in view. */
  all(): Iterable<ViewColumn> {
    return this.#columns.values();
  }

  at(x: number, z: number): ViewColumn | undefined {
    const { layout } = this;
    return layout.hasChunk(x, 0, z) ? this.#columns.get(layout.indexOf(x, 0, z)) : undefined;
  }

  moveTo(eye: Vec3Like): void {
    const moved = (eye[0] - this.#eyeX) ** 2 + (eye[2] - this.#eyeZ) ** 2;
    if (moved <= SLACK * SLACK || this.distance === Infinity && this.#columns.size > 0) return;
    this.#eyeX = eye[0];
    this.#eyeZ = eye[2];
    this.#dropBeyond(this.distance + SLACK + HYSTERESIS);
    this.#addWithin(this.distance + SLACK);
  }

  #isWithin(x: number, z: number, reach: number): boolean {
    return gapTo(x, this.#eyeX) ** 2 + gapTo(z, this.#eyeZ) ** 2 <= reach * reach;
  }

  #dropBeyond(reach: number): void {
    for (const column of this.#columns.values()) {
      if (this.#isWithin(column.x, column.z, reach)) continue;
      this.#columns.delete(column.index);
      this.onLeave(column);
    }
  }

  #addWithin(reach: number): void {
    const { layout } = this;
    const [minX, maxX] = this.#rangeAround(this.#eyeX, reach, layout.chunksX);
    const [minZ, maxZ] = this.#rangeAround(this.#eyeZ, reach, layout.chunksZ);
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX; x <= maxX; x++) {
        const index = layout.indexOf(x, 0, z);
        if (!this.#isWithin(x, z, reach) || this.#columns.has(index)) continue;
        // `| 0` turns -0 into 0.
        const column = { x: x | 0, z: z | 0, index, preparedSteps: 0 };
        this.#columns.set(index, column);
        this.onEnter(column);
      }
    }
  }

  /** The first and last of the world's chunks along one axis that are within reach. */
  #rangeAround(coordinate: number, reach: number, count: number): [number, number] {
    const { firstChunk } = this.layout;
    return [
      Math.max(firstChunk, Math.floor((coordinate - reach) / CHUNK_SIZE)),
      Math.min(firstChunk + count - 1, Math.floor((coordinate + reach) / CHUNK_SIZE)),
    ];
  }
}
