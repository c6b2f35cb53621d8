import { NO_ROW, type Row, type World } from "@basalt/core";
import { type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { ChangeReader, compareVoxels } from "../chunk/change_reader.ts";
import type { Grid } from "../chunk/grid.ts";
import { columnKeyOf } from "../chunk/loaded_columns.ts";
import { isInFluid } from "../fluid/fluid_at.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { claimedTypesOf, InFluid } from "./in_fluid.ts";

/** Where each part of a row's last answer is. The version is that of the blocks, and is never 0. */
const X = 0, Y = 1, Z = 2;
const VERSION = 3;
const IS_IN_FLUID = 4;
const STRIDE = 5;

/**
 * Keeps `InFluid` up to date. It remembers the answer for each row's position, so that it reads blocks,
 * and may have to generate them, only for an entity that has moved or whose chunk column was edited.
 */
export class FluidTagger {
  #answers = new Float64Array(0);
  #reader: ChangeReader | undefined;
  #version = 0;
  /** The chunk columns that differ between this version and the one before. */
  readonly #editedColumns = new Set<number>();
  readonly #pose = {} as Pose;

  update(world: World): void {
    const claimed = claimedTypesOf(world);
    const blocks = world.tryResource(VoxelWorld);
    if (blocks && !internalsOf("find what is in a fluid", blocks).flow) {
      // This world has no fluid, though the one that it replaced may have had.
      for (const row of world.query(InFluid).rows()) world.remove(world.entityAt(row), InFluid);
      return;
    }
    const tagged = world.query(InFluid).without(...claimed);
    const outside = blocks ? tagged.without(Transform) : tagged;
    for (const row of outside.rows()) world.remove(world.entityAt(row), InFluid);
    if (!blocks) return;

    const { grid } = internalsOf("find what is in a fluid", blocks);
    this.#follow(grid);
    this.#updateRows(world, grid, tagged.having(Transform).rows(), true);
    this.#updateRows(
      world,
      grid,
      world.query(Transform).without(InFluid, ...claimed).rows(),
      false,
    );
  }

  #follow(grid: Grid): void {
    if (!this.#reader?.canSwitchTo(grid)) {
      this.#reader?.dispose();
      this.#reader = new ChangeReader(grid);
      // No row has the version before, so none keeps its answer.
      this.#version += 2;
    }
    const reader = this.#reader;
    if (reader.source !== grid) reader.switchTo(grid, compareVoxels);
    if (reader.isEmpty) return;
    this.#version++;
    this.#editedColumns.clear();
    for (const [index] of reader.sorted()) {
      const { x, z } = grid.layout.coordOf(index);
      this.#editedColumns.add(columnKeyOf(x, z));
    }
    reader.clear();
  }

  #updateRows(world: World, grid: Grid, rows: readonly Row[], areTagged: boolean): void {
    if (rows.length === 0) return;
    const answers = this.#reserve(rows[rows.length - 1] + 1);
    const version = this.#version;
    const { hierarchy } = world;
    const local = world.columns(Transform);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const at = row * STRIDE;
      let x = local.x[row], y = local.y[row], z = local.z[row];
      if (hierarchy.parentRow(row) !== NO_ROW) {
        ({ x, y, z } = worldPoseOf(world, world.entityAt(row), this.#pose));
      }
      const hasMoved = answers[at + X] !== x || answers[at + Y] !== y || answers[at + Z] !== z;
      if (hasMoved || answers[at + VERSION] !== version) {
        if (hasMoved || this.#mayBeEdited(x, z, answers[at + VERSION])) {
          answers[at + IS_IN_FLUID] = isInFluid(grid, x, y, z) ? 1 : 0;
        }
        answers[at + X] = x;
        answers[at + Y] = y;
        answers[at + Z] = z;
        answers[at + VERSION] = version;
      }
      if (areTagged === (answers[at + IS_IN_FLUID] === 1)) continue;
      if (areTagged) world.remove(world.entityAt(row), InFluid);
      else world.add(world.entityAt(row), InFluid);
    }
  }

  #mayBeEdited(x: number, z: number, sinceVersion: number): boolean {
    return sinceVersion !== this.#version - 1 ||
      this.#editedColumns.has(columnKeyOf(Math.floor(x) >> 4, Math.floor(z) >> 4));
  }

  #reserve(rowCount: number): Float64Array {
    if (rowCount * STRIDE <= this.#answers.length) return this.#answers;
    const grown = new Float64Array(2 * rowCount * STRIDE);
    grown.set(this.#answers);
    return this.#answers = grown;
  }
}
