import { X, Y, Z } from "../world_transform/pose.ts";
import { POINT_LENGTH, type PointList } from "./point_list.ts";

const SAMPLE_SIZE = 32;

/** The golden ratio's fraction. Its multiples spread evenly, and follow no pattern in the rows. */
const SAMPLE_STEP = 0.6180339887498949;

// Scratch space, which holds nothing from one call to the next.
const sample = /* @__PURE__ */ new Int32Array(SAMPLE_SIZE);
const squaredGaps = /* @__PURE__ */ new Float64Array(SAMPLE_SIZE);

/**
 * A rough distance between neighbours, in the denser parts of the world. It comes from a sample and
 * not from the bounds, which one distant entity would stretch.
 */
export function estimateSpacing({ values, count }: PointList): number {
  for (let index = 0; index < SAMPLE_SIZE; index++) {
    sample[index] = Math.floor(index * SAMPLE_STEP % 1 * count) * POINT_LENGTH;
  }
  for (let index = 0; index < SAMPLE_SIZE; index++) {
    const at = sample[index];
    const x = values[at + X], y = values[at + Y], z = values[at + Z];
    let least = Infinity;
    for (let other = 0; other < SAMPLE_SIZE; other++) {
      const to = sample[other];
      const dx = values[to + X] - x, dy = values[to + Y] - y, dz = values[to + Z] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > 0 && squared < least) least = squared;
    }
    squaredGaps[index] = least;
  }
  const lowerQuartile = squaredGaps.sort()[SAMPLE_SIZE / 4];
  // Most worlds are nearly flat, and then the squared gap is inversely proportional to the count.
  // The lower quartile of the gaps is about a third of the spacing of a regular layout.
  const spacing = 3 * Math.sqrt(lowerQuartile * SAMPLE_SIZE / count);
  return spacing < Infinity ? spacing : 1;
}
