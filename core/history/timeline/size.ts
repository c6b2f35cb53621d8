/** Approximate sizes in a JavaScript engine's heap. */
const SLOT_BYTES = 8;
const OBJECT_BYTES = 32;
const STRING_BYTES = 16;
const VIEW_BYTES = 200;
/** Shorter strings are nearly always names, which the game holds anyway. */
const MIN_OWN_STRING = 32;

/** Estimates the memory of plain data, such as a captured state. */
export function sizeOf(value: unknown, seen: Set<object> = new Set()): number {
  if (typeof value === "string") {
    return value.length < MIN_OWN_STRING ? 0 : STRING_BYTES + value.length;
  }
  if (typeof value !== "object" || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return VIEW_BYTES + sizeOf(value.buffer, seen);
  if (value instanceof ArrayBuffer) return value.byteLength;
  let bytes = OBJECT_BYTES;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    bytes += SLOT_BYTES + sizeOf(item, seen);
  }
  return bytes;
}
