/** A rectangle of pixels. Its right and bottom are one past its last. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Rounds a coordinate to 1/256 of a pixel, as GPUs do, so that rounding errors do not decide ties. */
export function snap(coordinate: number): number {
  return Math.floor(coordinate * 256 + 0.5) / 256;
}

/** Twice a triangle's area, positive if it runs clockwise. The corners are offsets of x and y in `points`. */
export function areaOf(points: Float64Array, a: number, b: number, c: number): number {
  return (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
    (points[c] - points[a]) * (points[b + 1] - points[a + 1]);
}

/** A value that changes evenly across a triangle. */
export class Gradient {
  perColumn = 0.5;
  perRow = 0.5;
  /** At the centre of the pixel in column 0 and row 0. */
  origin = 0.5;

  /** Fits it to the value that lies `field` places after each corner's x. */
  fit(points: Float64Array, a: number, b: number, c: number, field: number): void {
    const x = points[a];
    const y = points[a + 1];
    const value = points[a + field];
    const toB = points[b + field] - value;
    const toC = points[c + field] - value;
    const scale = 1 / areaOf(points, a, b, c);
    this.perColumn = (toB * (points[c + 1] - y) - toC * (points[b + 1] - y)) * scale;
    this.perRow = (toC * (points[b] - x) - toB * (points[c] - x)) * scale;
    this.origin = value + (0.5 - x) * this.perColumn + (0.5 - y) * this.perRow;
  }
}

/**
 * Finds the pixels whose centres a triangle covers, as `starts` and `ends` for a range of rows. A
 * centre on a top or left edge counts, so that neighbours neither overlap nor leave a gap.
 */
export class Coverage {
  firstRow = 0;
  endRow = 0;
  // The first covered column of each row, and one past the last. They cannot be shared: a shadow
  // tile may be drawn halfway through a triangle of the picture.
  readonly starts: Int32Array;
  readonly ends: Int32Array;

  constructor(readonly bounds: Bounds, rowCount: number) {
    this.starts = new Int32Array(rowCount);
    this.ends = new Int32Array(rowCount);
  }

  /** Whether the triangle reaches any row. */
  find(points: Float64Array, a: number, b: number, c: number): boolean {
    let high = a;
    let middle = b;
    let low = c;
    let swapped;
    if (points[middle + 1] < points[high + 1]) swapped = high, high = middle, middle = swapped;
    if (points[low + 1] < points[middle + 1]) swapped = low, low = middle, middle = swapped;
    if (points[middle + 1] < points[high + 1]) swapped = high, high = middle, middle = swapped;
    const { starts, ends, bounds: { top, bottom } } = this;
    const firstRow = this.firstRow = pixelAfter(points[high + 1], top, bottom);
    const endRow = this.endRow = pixelAfter(points[low + 1], top, bottom);
    if (firstRow >= endRow) return false;
    const middleRow = pixelAfter(points[middle + 1], top, bottom);
    const bendsRight = areaOf(points, high, middle, low) > 0;
    const bent = bendsRight ? ends : starts;
    this.#trace(points, high, low, firstRow, endRow, bendsRight ? starts : ends);
    this.#trace(points, high, middle, firstRow, middleRow, bent);
    this.#trace(points, middle, low, middleRow, endRow, bent);
    return true;
  }

  #trace(
    points: Float64Array,
    from: number,
    to: number,
    firstRow: number,
    endRow: number,
    columns: Int32Array,
  ): void {
    const { left, right } = this.bounds;
    const x = points[from];
    const y = points[from + 1] - 0.5;
    const perRow = (points[to] - x) / (points[to + 1] - points[from + 1]);
    for (let row = firstRow; row < endRow; row++) {
      columns[row] = pixelAfter(x + (row - y) * perRow, left, right);
    }
  }
}

/** The first pixel whose centre is at or after a coordinate, kept within limits. */
export function pixelAfter(coordinate: number, least: number, most: number): number {
  const pixel = Math.ceil(coordinate - 0.5);
  return pixel > least ? (pixel < most ? pixel | 0 : most) : least;
}
