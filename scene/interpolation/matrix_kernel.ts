import { isTransient, type Row, type Vec3, type World } from "@basalt/core";
import { kernelsOf, ScratchColumns } from "@basalt/core/support";
import { Transform, type TransformFields } from "../transform/transform.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import type { Blend } from "./pose_history.ts";

interface MatrixExports {
  beginEpoch(
    epoch: number,
    now: number,
    past: number,
    lag: number,
    parents: number,
    placed: number,
    ancestors: number,
    epochs: number,
    stack: number,
  ): void;
  setOrigin(x: number, y: number, z: number): void;
  writeMatrices(count: number): number;
}

/** The workspace starts with up to this many rows. Their poses and matrices fit the nearest cache. */
const CHUNK_ROWS = 128;
const MATRICES_ADDRESS = 1024;

/** Beside the ancestors' drawn poses: the epoch that visited each, a stack of rows, and a bitset. */
const EXTRA_FIELDS = { epochs: "f64", stack: "i32", placed: "i32" } as const;

/** The resource that writes drawn matrices on SIMD. */
export class MatrixKernel {
  static readonly transient = true;
  readonly #scratch: ScratchColumns<TransformFields & typeof EXTRA_FIELDS>;
  /** Numbers each call, so that no ancestor's pose outlives it. */
  #epoch = 0;

  constructor(readonly world: World) {
    this.#scratch = new ScratchColumns(world, { ...Transform.fields, ...EXTRA_FIELDS });
  }

  /** Gives how many of the matrices mirror, or `undefined` if plain code must write them. */
  write(
    poses: Blend,
    rows: ArrayLike<Row>,
    out: Float32Array,
    origin: Readonly<Vec3>,
  ): number | undefined {
    const { world } = this;
    const kernels = kernelsOf<MatrixExports>(world, KERNEL_WASM);
    if (!kernels) return undefined;
    const { run, buffer, parents, addressOf } = kernels;
    const { columns } = this.#scratch;
    const isFlat = world.hierarchy.size === 0;
    if (!isFlat) this.#scratch.copyMembership("placed", Transform);
    run.beginEpoch(
      ++this.#epoch,
      addressOf(poses.now.x),
      addressOf(poses.past.x),
      poses.lag,
      isFlat ? 0 : parents,
      addressOf(columns.placed),
      addressOf(columns.x),
      addressOf(columns.epochs),
      addressOf(columns.stack),
    );
    run.setOrigin(origin[0], origin[1], origin[2]);
    const chunk = new Int32Array(buffer, 0, CHUNK_ROWS);
    const matrices = new Float32Array(buffer, MATRICES_ADDRESS, 16 * CHUNK_ROWS);
    let mirrored = 0;
    for (let start = 0; start < rows.length;) {
      const count = fillChunk(chunk, rows, start);
      mirrored += run.writeMatrices(count);
      out.set(count === CHUNK_ROWS ? matrices : matrices.subarray(0, 16 * count), 16 * start);
      start += count;
    }
    return mirrored;
  }
}

/** Copies rows from an index on, while they are all simulated or all transient, and counts them. */
function fillChunk(chunk: Int32Array, rows: ArrayLike<Row>, start: number): number {
  const limit = Math.min(CHUNK_ROWS, rows.length - start);
  const kind = isTransient(rows[start]);
  for (let index = 0; index < limit; index++) {
    const row = rows[start + index];
    if (isTransient(row) !== kind) return index;
    chunk[index] = row;
  }
  return limit;
}
