import type { Cursor } from "./cursor.ts";
import type { VoxModel } from "./vox_file.ts";

/** Reads an RGBA chunk, whose first colour is that of index 1. */
export function readPalette(chunk: Cursor): number[] {
  const bytes = chunk.bytes(4 * 255);
  const palette = [0];
  for (let at = 0; at < bytes.length; at += 4) {
    palette.push(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]);
  }
  return palette;
}

/** The web-safe colours from white down, less black, and then the shades they lack of red, green, blue and grey. */
export function defaultPalette(): number[] {
  const palette = [0];
  const levels = [0xff, 0xcc, 0x99, 0x66, 0x33, 0];
  for (const red of levels) {
    for (const green of levels) {
      for (const blue of levels) palette.push(red << 16 | green << 8 | blue);
    }
  }
  palette.pop();
  for (const hue of [0x110000, 0x001100, 0x000011, 0x111111]) {
    for (let shade = 14; shade > 0; shade--) if (shade % 3 !== 0) palette.push(hue * shade);
  }
  return palette;
}

/** The palette indices that some models use, ascending. */
export function usedIndices(models: Iterable<VoxModel>): number[] {
  const isUsed = new Uint8Array(256);
  const indices: number[] = [];
  for (const { voxels } of models) {
    for (let at = 3; at < voxels.length; at += 4) isUsed[voxels[at]] = 1;
  }
  for (let index = 1; index < 256; index++) if (isUsed[index]) indices.push(index);
  return indices;
}
