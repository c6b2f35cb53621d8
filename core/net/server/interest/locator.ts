import { layoutOf } from "../../../ecs/component/layout.ts";
import type { Store } from "../../../ecs/component/store.ts";
import { type Entity, rowOf } from "../../../ecs/entity/entity.ts";
import type { RadiusInterest } from "../../protocol/protocol.ts";
import type { Schema } from "../../protocol/schema.ts";
import { findTransform } from "../../protocol/transform.ts";

/**
 * Finds entities' positions in world space. An entity without the position component is where its
 * nearest ancestor with one is. Only a `Transform` is relative to the parent.
 */
export class Locator {
  readonly #parents: Schema["ecs"]["parents"];
  readonly #store: Store;
  readonly #isTransform: boolean;
  /** The indexes of the columns `x`, `y` and `z`. A missing one has -1. */
  readonly #columns: readonly number[];

  constructor({ ecs }: Schema, { position }: RadiusInterest) {
    const layout = layoutOf(position);
    const transform = layout && findTransform(layout);
    const fields = (transform ?? layout)?.fields ?? [];
    this.#parents = ecs.parents;
    this.#store = ecs.stores.of(transform?.type ?? position);
    this.#isTransform = transform !== undefined;
    this.#columns = ["x", "y", "z"].map((axis) => fields.findIndex(({ name }) => name === axis));
  }

  /** Writes a living entity's position to `into`, from `at`. Returns false if it has none. */
  locate(entity: Entity, into: Float64Array, at: number): boolean {
    const parents = this.#parents;
    const { members, arrays, isClass } = this.#store;
    let row = rowOf(entity);
    while (!members.has(row)) {
      row = parents.parentRow(row);
      if (row < 0) return false;
    }
    if (isClass) {
      const { x, y = 0, z = 0 } = this.#store.valueAt(row) as Record<string, number>;
      into[at] = x;
      into[at + 1] = y;
      into[at + 2] = z;
      return true;
    }
    for (let axis = 0; axis < 3; axis++) {
      const column = this.#columns[axis];
      into[at + axis] = column < 0 ? 0 : arrays[column][row];
    }
    if (!this.#isTransform) return true;
    for (row = parents.parentRow(row); row >= 0; row = parents.parentRow(row)) {
      if (members.has(row)) this.#applyTransform(row, into, at);
    }
    return true;
  }

  /** Scales, rotates and moves a point by the `Transform` in a row. */
  #applyTransform(row: number, point: Float64Array, at: number): void {
    const { arrays } = this.#store;
    const x = point[at] * arrays[7][row];
    const y = point[at + 1] * arrays[8][row];
    const z = point[at + 2] * arrays[9][row];
    const qx = arrays[3][row];
    const qy = arrays[4][row];
    const qz = arrays[5][row];
    const qw = arrays[6][row];
    const crossX = 2 * (qy * z - qz * y);
    const crossY = 2 * (qz * x - qx * z);
    const crossZ = 2 * (qx * y - qy * x);
    point[at] = arrays[0][row] + x + qw * crossX + qy * crossZ - qz * crossY;
    point[at + 1] = arrays[1][row] + y + qw * crossY + qz * crossX - qx * crossZ;
    point[at + 2] = arrays[2][row] + z + qw * crossZ + qx * crossY - qy * crossX;
  }
}
