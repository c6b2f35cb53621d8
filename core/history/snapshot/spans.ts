/**
 * **Spans** are ascending pairs of first row and end row. **Packed** data lists the values of those
 * rows only, in order.
 *
 * @module
 */
import { expect } from "../save/body.ts";

export function countRows(spans: Int32Array): number {
  let count = 0;
  for (let span = 0; span < spans.length; span += 2) count += spans[span + 1] - spans[span];
  return count;
}

export function listRows(spans: Int32Array): number[] {
  const rows: number[] = [];
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) rows.push(row);
  }
  return rows;
}

/** Whether the rows from `start` up to `end` lie within one of `spans`. */
export function covers(spans: Int32Array, start: number, end = start + 1): boolean {
  let low = 0;
  let high = spans.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[2 * middle + 1] <= start) low = middle + 1;
    else high = middle;
  }
  return Number.isInteger(start) && spans[2 * low] <= start && end <= spans[2 * low + 1];
}

export function checkSpans(spans: Int32Array): void {
  const ascends = spans.every((row, index) => row > (index === 0 ? -1 : spans[index - 1]));
  expect(spans.length % 2 === 0 && ascends, "its rows are out of order");
}
