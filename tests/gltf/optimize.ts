/** Compresses a model with the steps of `gltf-transform optimize`, and its real encoders. */
import { type Document, type GLTF, Logger, WebIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { dedup, draco, meshopt, sparse, textureCompress, weld } from "@gltf-transform/functions";
import draco3d from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { Buffer } from "node:buffer";
import sharp from "sharp";

export interface Compression {
  readonly geometry?: "draco" | "meshopt";
  readonly webp?: boolean;
}

await MeshoptEncoder.ready;
const logger = new Logger(Logger.Verbosity.ERROR);
const io = new WebIO().setLogger(logger).registerExtensions(ALL_EXTENSIONS).registerDependencies({
  "draco3d.encoder": await draco3d.createEncoderModule(),
  "meshopt.encoder": MeshoptEncoder,
});

/** Gives a .glb file. */
export async function optimize(document: Document, options: Compression): Promise<Uint8Array> {
  const steps = [dedup(), weld(), sparse()];
  if (options.webp) steps.push(textureCompress({ encoder: sharp, targetFormat: "webp" }));
  if (options.geometry === "draco") steps.push(draco());
  if (options.geometry === "meshopt") steps.push(meshopt({ encoder: MeshoptEncoder }));
  await document.setLogger(logger).transform(...steps);
  return await io.writeBinary(document);
}

export function losslessWebp(picture: Uint8Array): Promise<Uint8Array> {
  return sharp(picture).webp({ lossless: true }).toBuffer();
}

export function avif(picture: Uint8Array): Promise<Uint8Array> {
  return sharp(picture).avif({ effort: 0 }).toBuffer();
}

/** The two chunks of a .glb file. */
export function split(file: Uint8Array): { json: GLTF.IGLTF; body: Uint8Array } {
  const end = 20 + new DataView(file.buffer, file.byteOffset).getUint32(12, true);
  const json = JSON.parse(new TextDecoder().decode(file.subarray(20, end)));
  return { json, body: file.slice(end + 8) };
}

/** The opposite of `split`, without the padding. */
export function join(json: unknown, body: Uint8Array): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const length = 28 + text.length + body.length;
  const header = words(0x46546c67, 2, length, text.length, 0x4e4f534a);
  return new Uint8Array(Buffer.concat([header, text, words(body.length, 0x004e4942), body]));
}
