/** The array itself if it has that length, or else a longer copy. */
export function grown<T extends Int32Array | Float64Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(length * 2);
  longer.set(array);
  return longer;
}
