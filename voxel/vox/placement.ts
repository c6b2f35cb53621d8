/**
 * A **placement** is one of the 48 ways to turn or mirror the grid, and then a move by whole voxels.
 * All here have +Y up: MagicaVoxel's (x, y, z) is (x, z, -y).
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import { show } from "@basalt/core/support";
import type { VoxelBox } from "../chunk/layout.ts";
import type { VoxInstance } from "./vox_file.ts";

export type Placement = Pick<VoxInstance, "rotation" | "translation">;

export const IDENTITY: Placement = {
  rotation: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  translation: [0, 0, 0],
};

/** For each of MagicaVoxel's axes, which of ours it is and which way it points. */
const OUR_AXIS = [0, 2, 1];
const OUR_SIGN = [1, -1, 1];

/** The placement in a transform node's frame. */
export function placementOf(label: string, frame: Map<string, string>): Placement {
  const turn = frame.get("_r")?.trim() ?? "4";
  const move = frame.get("_t")?.trim() ?? "0 0 0";
  // Two bits each give the columns of the first two rows' entries, and three more the rows' signs.
  const bits = /^\d{1,3}$/.test(turn) ? Number(turn) : 0;
  const first = bits & 3;
  const second = bits >> 2 & 3;
  if (bits > 127 || first === 3 || second === 3 || first === second) {
    throw new Error(`${label} has the rotation ${show(turn)}, which is none of the 48`);
  }
  const rotation = new Array<number>(9).fill(0);
  [first, second, 3 - first - second].forEach((column, row) => {
    const sign = bits & 16 << row ? -1 : 1;
    rotation[3 * OUR_AXIS[row] + OUR_AXIS[column]] = sign * OUR_SIGN[row] * OUR_SIGN[column];
  });
  const parts = /^(-?\d{1,10}) +(-?\d{1,10}) +(-?\d{1,10})$/.exec(move);
  if (!parts) {
    throw new Error(
      `${label} has the translation ${show(move)}, not three whole numbers of up to 10 digits`,
    );
  }
  return { rotation, translation: [+parts[1], +parts[3], -parts[2]] };
}

/** `inner`, and then `outer`. */
export function compose(outer: Placement, inner: Placement): Placement {
  const a = outer.rotation;
  const b = inner.rotation;
  const rotation: number[] = [];
  for (let row = 0; row < 9; row += 3) {
    for (let at = 0; at < 3; at++) {
      rotation.push(a[row] * b[at] + a[row + 1] * b[3 + at] + a[row + 2] * b[6 + at] | 0);
    }
  }
  return { rotation, translation: place(outer, inner.translation) };
}

/**
 * Puts a model's pivot at the origin. The pivot is the grid corner at half the size, rounded down along
 * MagicaVoxel's axes, and so up along our z. The true centre would put an odd size off the grid.
 */
export function aboutPivot([x, y, z]: Readonly<Vec3>): Placement {
  return { rotation: IDENTITY.rotation, translation: [-(x >> 1), -(y >> 1), -(z + 1 >> 1)] };
}

/** Where a point goes. */
export function place({ rotation, translation }: Placement, [x, y, z]: Readonly<Vec3>): Vec3 {
  // Adding 0 turns -0 into 0.
  const along = (axis: number): number =>
    rotation[3 * axis] * x + rotation[3 * axis + 1] * y + rotation[3 * axis + 2] * z +
    translation[axis] + 0;
  return [along(0), along(1), along(2)];
}

/** Where a model's box goes. */
export function boundsOf(placement: Placement, size: Readonly<Vec3>): VoxelBox {
  const a = placement.translation, b = place(placement, size);
  return {
    min: [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])],
    max: [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])],
  };
}
