/** Makes the pictures and glTF files that the tests load. */
import { type Gltf, loadGltf } from "@basalt/render/gltf";
import { Document, WebIO } from "@gltf-transform/core";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { crc32, deflateSync } from "node:zlib";

export const RED = [255, 0, 0, 255];
export const BLUE = [0, 0, 255, 255];

interface PngOptions {
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  readonly type: number;
  readonly interlaced?: boolean;
  readonly chunks?: Record<string, number[]>;
}

/** A PNG of raw rows, so that no test rests on the encoder of the library that decodes. */
export function png(rows: number[][], options: PngOptions): Uint8Array {
  const { width, height = rows.length, depth = 8, type, interlaced, chunks } = options;
  const word = (value: number) => [24, 16, 8, 0].map((shift) => value >>> shift & 255);
  const parts = Object.entries({
    IHDR: [...word(width), ...word(height), depth, type, 0, 0, interlaced ? 1 : 0],
    ...chunks,
    IDAT: [...deflateSync(Uint8Array.from(rows.flatMap((row) => [0, ...row])))],
    IEND: [],
  }).flatMap(([name, data]) => {
    const body = Buffer.from([...Buffer.from(name), ...data]);
    return [...word(data.length), ...body, ...word(crc32(body))];
  });
  return Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10, ...parts]);
}

export const RED_OVER_BLUE = png([RED, BLUE], { width: 1, type: 6 });

/** A textured triangle facing +Z, on "Wall.001" and its mirrored child "Twin", with one clip. */
export function wall(picture = RED_OVER_BLUE): Document {
  const document = new Document();
  const buffer = document.createBuffer().setURI("wall.bin");
  const numbers = (type: "SCALAR" | "VEC2" | "VEC3", ...values: number[]) =>
    document.createAccessor("", buffer).setType(type).setArray(new Float32Array(values));
  const texture = (uri: string) =>
    document.createTexture().setImage(picture).setMimeType("image/png").setURI(uri);
  const material = document.createMaterial()
    .setBaseColorTexture(texture("old%20brick.png")).setNormalTexture(texture("bumps.png"));
  material.getBaseColorTextureInfo()!.setMagFilter(9728).setMinFilter(9728).setWrapS(33071);
  const mesh = document.createMesh().addPrimitive(
    document.createPrimitive().setMaterial(material)
      .setAttribute("POSITION", numbers("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0))
      .setAttribute("TEXCOORD_0", numbers("VEC2", 0, 1, 1, 1, 0, 0)),
  );
  const twin = document.createNode("Twin").setMesh(mesh).setTranslation([0, 0, 2])
    .setScale([-1, 1, 1]);
  const node = document.createNode("Wall.001").setMesh(mesh).setTranslation([5, 0, 0])
    .addChild(twin);
  document.createScene().addChild(node).addChild(document.createNode("Marker"));
  const sampler = document.createAnimationSampler().setInput(numbers("SCALAR", 0, 2))
    .setOutput(numbers("VEC3", 5, 0, 0, 5, 4, 0));
  document.createAnimation("rise").addSampler(sampler).addChannel(
    document.createAnimationChannel().setSampler(sampler).setTargetNode(node)
      .setTargetPath("translation"),
  );
  return document;
}

export function glb(document: Document): Promise<Uint8Array> {
  return new WebIO().writeBinary(document);
}

/** The JSON of a document, with its buffer and pictures as data URIs. */
export async function embedded(document: Document) {
  const { json, resources } = await new WebIO().writeJSON(document);
  for (const each of [...json.buffers!, ...json.images ?? []]) {
    const base64 = Buffer.from(resources[each.uri!]).toString("base64");
    each.uri = `data:application/octet-stream;base64,${base64}`;
  }
  return json;
}

/** A document as `wall.gltf` and the files beside it. */
export async function separate(document: Document): Promise<Record<string, Uint8Array>> {
  const { json, resources } = await new WebIO().writeJSON(document);
  const files = Object.entries(resources).map(([uri, bytes]) => [decodeURIComponent(uri), bytes]);
  return { ...Object.fromEntries(files), "wall.gltf": bytesOf(json) };
}

export function bytesOf(json: unknown): Uint8Array {
  return new TextEncoder().encode(typeof json === "string" ? json : JSON.stringify(json, null, 1));
}

/** Loads bare nodes as "yard.gltf". Those that are no one's child are in the scene. */
export function yard(nodes: Record<string, unknown>[], scene: object = {}): Promise<Gltf> {
  const children = nodes.flatMap((node) => node.children ?? []);
  const roots = [...nodes.keys()].filter((index) => !children.includes(index));
  const json = { asset: { version: "2.0" }, scenes: [{ nodes: roots, ...scene }], nodes };
  return loadGltf(bytesOf(json), { name: "yard.gltf" });
}

export function folderOf(files: Record<string, Uint8Array>): { base: URL } & Disposable {
  const path = Deno.makeTempDirSync();
  for (const [name, bytes] of Object.entries(files)) Deno.writeFileSync(`${path}/${name}`, bytes);
  return {
    base: pathToFileURL(`${path}/main.ts`),
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

/** Runs a job, and gives what it wrote with `console.warn`. */
export async function warningsOf(job: () => unknown): Promise<string[]> {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(String(message));
  try {
    await job();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

export type Data = [type: keyof typeof WIDTHS, values: Float32Array | Uint8Array];

export const TRIANGLE: Data = ["VEC3", Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)];

/** A .gltf file that is written by hand, with an accessor for each of `data`, and node 0 as its scene. */
export function rawFile(json: object, ...data: Data[]): Uint8Array {
  return bytesOf({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    buffers: data.map(([, { buffer, byteLength }]) => ({
      byteLength,
      uri: `data:;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
    bufferViews: data.map(([, { byteLength }], buffer) => ({ buffer, byteLength })),
    accessors: data.map(([type, values], bufferView) => ({
      bufferView,
      type,
      componentType: values instanceof Float32Array ? 5126 : 5121,
      count: values.length / WIDTHS[type],
      min: [-9, -9, -9],
      max: [9, 9, 9],
    })),
    ...json,
  });
}
