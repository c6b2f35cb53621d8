/**
 * Writes Frontier's textures as PNG files, and its models as glTF files.
 *
 * @module
 */
import { toPng } from "@basalt/backend/testing";
import { Document, NodeIO } from "@gltf-transform/core";
import { model, type Piece } from "../../common/modelling.ts";
import { MODELS } from "./models.ts";
import { textures } from "./textures.ts";

function gltfOf(pieces: readonly Piece[]): Document {
  const { position, normal, color } = model(pieces).attributes;
  // Each face shows a texture as a block's face would, with one repeat in a metre.
  const uvs = Array.from({ length: position.count }, (_, vertex) => [
    Math.abs(normal.getX(vertex)) > 0.7 ? position.getZ(vertex) : position.getX(vertex),
    Math.abs(normal.getY(vertex)) > 0.7 ? position.getZ(vertex) : position.getY(vertex),
  ]);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: "VEC2" | "VEC3", values: ArrayLike<number>) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const primitive = document.createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", position.array))
    .setAttribute("COLOR_0", accessor("VEC3", color.array))
    .setAttribute("TEXCOORD_0", accessor("VEC2", uvs.flat()));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}

export async function makeAssets(): Promise<Map<string, Uint8Array>> {
  const made = new Map(textures().map(([name, pixels]) => [`${name}.png`, toPng(pixels)]));
  for (const [name, pieces] of Object.entries(MODELS)) {
    made.set(`${name}.glb`, await new NodeIO().writeBinary(gltfOf(pieces)));
  }
  return made;
}

if (import.meta.main) {
  for (const [name, bytes] of await makeAssets()) {
    Deno.writeFileSync(new URL(`../assets/${name}`, import.meta.url), bytes);
  }
}
