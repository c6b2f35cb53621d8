import type { Positions } from "./positions.ts";

const SAMPLE_SIZE = 32;

/** The golden ratio's fraction. Its multiples spread evenly, and follow no pattern in the rows. */
const SAMPLE_STEP = 0.6180339887498949;

// Scratch space, which holds nothing from one call to the next.
const sample = new Int32Array(SAMPLE_SIZE);
const squaredGaps = new Float64Array(SAMPLE_SIZE);

/**
 * A rough distance between neighbours, in the denser parts of the world. It comes from a sample and
 * not from the bounds, which one distant entity would stretch.
 */
export function estimateSpacing({ x, y, z, rows, count }: Positions): number {
  if (count === 0) return 1;
  for (let index = 0; index < SAMPLE_SIZE; index++) {
    sample[index] = rows[Math.floor(index * SAMPLE_STEP % 1 * count)];
  }
  for (let index = 0; index < SAMPLE_SIZE; index++) {
    const row = sample[index];
    let least = Infinity;
    for (let other = 0; other < SAMPLE_SIZE; other++) {
      const otherRow = sample[other];
      const dx = x[otherRow] - x[row], dy = y[otherRow] - y[row], dz = z[otherRow] - z[row];
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > 0 && squared < least) least = squared;
    }
    squaredGaps[index] = least;
  }
  const lowerQuartile = squaredGaps.sort()[SAMPLE_SIZE / 4];
  // Most worlds are nearly flat, and then the squared gap is inversely proportional to the count.
  // The lower quartile of the gaps is about a third of the spacing of a regular layout.
  return lowerQuartile < Infinity ? 3 * Math.sqrt(lowerQuartile * SAMPLE_SIZE / count) : 1;
}
