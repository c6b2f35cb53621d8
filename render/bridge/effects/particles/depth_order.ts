import type { Pool } from "./pool.ts";

/** Particles whose depths differ by less than one slice of their pool's range may be out of order. */
const SLICES = 4096;

// Scratch space, which holds nothing from one call to the next.
const starts = new Int32Array(SLICES + 1);
let depths = new Float32Array(0);
let slots = new Int32Array(0);

/**
 * The instance that each particle is drawn as, in an array that the next call overwrites. With a view
 * the farthest come first. It is a counting sort, so its time is proportional to the count.
 */
export function slotsOf(pool: Pool, viewMatrix: Float64Array | undefined): Int32Array {
  const { count } = pool;
  if (slots.length < count) {
    depths = new Float32Array(pool.capacity);
    slots = new Int32Array(pool.capacity);
  }
  if (viewMatrix && count > 1) sortSlots(pool, viewMatrix, depths, slots);
  else for (let index = 0; index < count; index++) slots[index] = index;
  return slots;
}

function sortSlots(pool: Pool, view: Float64Array, depths: Float32Array, slots: Int32Array): void {
  const { count, x, y, z, anchors, effect: { follow } } = pool;
  const backX = view[2], backY = view[6], backZ = view[10];
  const backOffset = view[14];
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < count; index++) {
    let exact = backX * x[index] + backY * y[index] + backZ * z[index] + backOffset;
    if (follow) {
      const anchor = anchors[index];
      exact += backX * anchor.x + backY * anchor.y + backZ * anchor.z;
    }
    const depth = depths[index] = Math.fround(exact);
    if (depth < least) least = depth;
    if (depth > most) most = depth;
  }
  const scale = most > least ? (SLICES - 1) / (most - least) : 0;
  starts.fill(0);
  for (let index = 0; index < count; index++) {
    const slice = slots[index] = (depths[index] - least) * scale & SLICES - 1;
    starts[slice + 1]++;
  }
  for (let slice = 1; slice < SLICES; slice++) starts[slice] += starts[slice - 1];
  for (let index = 0; index < count; index++) slots[index] = starts[slots[index]]++;
}
