export function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const { length } = sorted;
  return (sorted[length - 1 >> 1] + sorted[length >> 1]) / 2;
}
