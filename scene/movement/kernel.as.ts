// The kernel of `movement.ts`.
import { stride } from "../simd/layout.as";
import { add, mul } from "../simd/pose_pair.as";

export { setStride } from "../simd/layout.as";

/** Adds velocities to positions from row `start` up to `end`. `isActive` is a column, or 0 for all. */
export function move(
  positions: usize,
  velocities: usize,
  isActive: usize,
  dt: f64,
  start: i32,
  end: i32,
): void {
  let row = start;
  for (; row + 1 < end; row += 2) {
    // Both flags in one load.
    if (isActive == 0 || load<u16>(isActive + row) == 0x0101) {
      movePair(positions + 8 * row, velocities + 8 * row, f64x2.splat(dt));
    } else {
      moveRow(positions, velocities, isActive, dt, row);
      moveRow(positions, velocities, isActive, dt, row + 1);
    }
  }
  if (row < end) moveRow(positions, velocities, isActive, dt, row);
}

function movePair(position: usize, velocity: usize, dt: v128): void {
  moveAxis(position, velocity, dt);
  moveAxis(position + stride, velocity + stride, dt);
  moveAxis(position + 2 * stride, velocity + 2 * stride, dt);
}

function moveAxis(position: usize, velocity: usize, dt: v128): void {
  v128.store(position, add(v128.load(position), mul(v128.load(velocity), dt)));
}

function moveRow(positions: usize, velocities: usize, isActive: usize, dt: f64, row: i32): void {
  if (isActive != 0 && load<u8>(isActive + row) == 0) return;
  for (let axis = 0; axis < 3; axis++) {
    const at = stride * axis + 8 * row;
    store<f64>(positions + at, load<f64>(positions + at) + load<f64>(velocities + at) * dt);
  }
}
