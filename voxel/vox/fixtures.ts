/** Builds `.vox` bytes for the tests. Coordinates are MagicaVoxel's, with z up. */
import type { Vec3 } from "@basalt/core";

type Attributes = Record<string, string>;

export function join(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) bytes.set(part, (at += part.length) - part.length);
  return bytes;
}

export const ints = (values: readonly number[]) => new Uint8Array(Int32Array.from(values).buffer);
export const letters = (text: string) => new TextEncoder().encode(text);

function dictionary(attributes: Attributes): Uint8Array {
  const texts = Object.entries(attributes).flat().map(letters);
  return join([ints([texts.length / 2]), ...texts.flatMap((text) => [ints([text.length]), text])]);
}

export function chunk(id: string, ...parts: Uint8Array[]): Uint8Array {
  const content = join(parts);
  return join([letters(id), ints([content.length, 0]), content]);
}

export function vox(chunks: readonly Uint8Array[], version = 150): Uint8Array<ArrayBuffer> {
  const body = join(chunks);
  return join([letters("VOX "), ints([version]), letters("MAIN"), ints([0, body.length]), body]);
}

/** `voxels` has four numbers for each: x, y, z and its palette index. */
export function model(size: Vec3, voxels: ArrayLike<number>): Uint8Array {
  return join([
    chunk("SIZE", ints(size)),
    chunk("XYZI", ints([voxels.length / 4]), Uint8Array.from(voxels)),
  ]);
}

/** Every voxel of a box, with the palette index that `indexOf` gives its number. */
export function filled([width, depth, height]: Vec3, indexOf: (n: number) => number): Uint8Array {
  const voxels = new Uint8Array(4 * width * depth * height);
  for (let n = 0; n < voxels.length / 4; n++) {
    voxels.set([n % width, (n / width | 0) % depth, n / width / depth | 0, indexOf(n)], 4 * n);
  }
  return voxels;
}

export function transform(
  id: number,
  child: number,
  frames: Attributes | Attributes[] = {},
  attributes: Attributes = {},
  layerId = -1,
): Uint8Array {
  const all = [frames].flat().map(dictionary);
  return chunk(
    "nTRN",
    ints([id]),
    dictionary(attributes),
    ints([child, -1, layerId, all.length]),
    ...all,
  );
}

export function group(id: number, children: readonly number[]): Uint8Array {
  return chunk("nGRP", ints([id, 0, children.length]), ints(children));
}

export function shape(id: number, ...models: number[]): Uint8Array {
  return chunk("nSHP", ints([id, 0, models.length, ...models.flatMap((each) => [each, 0])]));
}

export function layer(id: number, attributes: Attributes): Uint8Array {
  return chunk("LAYR", ints([id]), dictionary(attributes), ints([-1]));
}

/** A palette in which index n has red n, green 1 and blue 2. */
export function palette(): Uint8Array {
  return chunk("RGBA", ints(Array.from({ length: 256 }, (_, n) => 0xff020100 | n + 1 & 255)));
}
