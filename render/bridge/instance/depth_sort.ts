// Scratch space, which holds nothing from one call to the next.
let order = new Int32Array(0);
let depths = new Float32Array(0);
let oldRows = new Int32Array(0);
let oldMatrices = new Float32Array(0);

const fartherFirst = (one: number, other: number): number => depths[one] - depths[other];

/**
 * Puts instances in order from far to near, by their origins, so that each blends over those behind it.
 * `scaleX` is that of the object which holds them.
 */
export function sortByDepth(
  rows: Int32Array,
  matrices: Float32Array,
  viewMatrix: Float64Array,
  scaleX: number,
): void {
  const count = rows.length;
  if (order.length < count) grow(2 * count);
  const x = scaleX * viewMatrix[2], y = viewMatrix[6], z = viewMatrix[10];
  for (let index = 0, at = 12; index < count; index++, at += 16) {
    order[index] = index;
    depths[index] = x * matrices[at] + y * matrices[at + 1] + z * matrices[at + 2];
  }
  order.subarray(0, count).sort(fartherFirst);
  oldRows.set(rows);
  oldMatrices.set(matrices.subarray(0, 16 * count));
  for (let index = 0; index < count; index++) {
    const from = order[index];
    rows[index] = oldRows[from];
    for (let part = 0; part < 16; part++) {
      matrices[16 * index + part] = oldMatrices[16 * from + part];
    }
  }
}

function grow(capacity: number): void {
  order = new Int32Array(capacity);
  depths = new Float32Array(capacity);
  oldRows = new Int32Array(capacity);
  oldMatrices = new Float32Array(16 * capacity);
}
