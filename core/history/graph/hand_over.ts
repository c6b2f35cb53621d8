const handedOver = new WeakSet<ArrayBufferLike>();

/**
 * For a codec that has just made some bytes, and keeps no reference to them. A snapshot then takes
 * their buffer as it is, and does not copy it.
 *
 * @internal
 */
export function handOver(bytes: Uint8Array): Uint8Array {
  handedOver.add(bytes.buffer);
  return bytes;
}

/** A buffer's bytes, in memory that nothing will write to. */
export function bytesToKeep(buffer: ArrayBuffer): Uint8Array {
  return new Uint8Array(handedOver.delete(buffer) ? buffer : buffer.slice(0));
}
