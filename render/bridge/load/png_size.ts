/** The PNG decoder inflates all that it is given, and a zlib stream can grow a thousand times. */
import type { MemoryBudget } from "./memory_budget.ts";

const SIGNATURE_BYTES = 8;
/** A chunk has a length, a name, its data and a checksum. */
const CHUNK_OVERHEAD = 12;
const MAX_INFLATION = 1032;
/** These give the pixels. Others, such as colour profiles and frames, would only be inflated. */
const NEEDED = new Set(["IHDR", "PLTE", "tRNS", "IDAT", "IEND"]);

/** Gives the file with only the chunks that are needed, having checked that they fit when inflated. */
export async function limitPng(bytes: Uint8Array, budget: MemoryBudget): Promise<Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = [bytes.subarray(0, SIGNATURE_BYTES)];
  const pixels: Uint8Array[] = [];
  for (let at = SIGNATURE_BYTES; at + CHUNK_OVERHEAD <= bytes.length;) {
    const end = at + CHUNK_OVERHEAD + view.getUint32(at);
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (NEEDED.has(name)) kept.push(bytes.subarray(at, end));
    if (name === "IDAT") pixels.push(bytes.subarray(at + 8, end - 4));
    at = end;
  }
  if (bytes.length * MAX_INFLATION > budget.left && await inflatesBeyond(pixels, budget.left)) {
    throw budget.exceededBy("inflating the PNG");
  }
  return new Uint8Array(await new Blob(kept as BlobPart[]).arrayBuffer());
}

async function inflatesBeyond(parts: Uint8Array[], limit: number): Promise<boolean> {
  const stream = new Blob(parts as BlobPart[]).stream();
  const reader = stream.pipeThrough(new DecompressionStream("deflate")).getReader();
  for (let size = 0; size <= limit;) {
    // Damage is left for the decoder to report.
    const part = await reader.read().catch(() => undefined);
    if (!part?.value) return false;
    size += part.value.length;
  }
  await reader.cancel();
  return true;
}
