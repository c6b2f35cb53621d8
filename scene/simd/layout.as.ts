/** The bytes from an f64 column to the next field's. */
export let stride: usize = 0;

export function setStride(bytes: usize): void {
  stride = bytes;
}
