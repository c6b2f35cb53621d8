import { type Accessor, Document, type Node, type Scene } from "@gltf-transform/core";
import { model, type Piece } from "../../common/modelling.ts";

/** A glTF document with one scene, and one material that takes its colours from the vertices. */
export class GltfFile {
  readonly document: Document = new Document();
  readonly scene: Scene = this.document.createScene();
  readonly #buffer = this.document.createBuffer();
  readonly #material = this.document.createMaterial("painted").setMetallicFactor(0);

  constructor() {
    this.document.getRoot().setDefaultScene(this.scene);
  }

  accessor(type: "SCALAR" | "VEC3" | "VEC4", values: ArrayLike<number>): Accessor {
    return this.document.createAccessor().setType(type).setArray(Float32Array.from(values))
      .setBuffer(this.#buffer);
  }

  /** It has no normals, which glTF takes to mean flat faces. */
  node(name: string, pieces: readonly Piece[] = []): Node {
    const node = this.document.createNode(name);
    if (pieces.length === 0) return node;
    const { position, color } = model(pieces).attributes;
    const primitive = this.document.createPrimitive().setMaterial(this.#material)
      .setAttribute("POSITION", this.accessor("VEC3", position.array))
      .setAttribute("COLOR_0", this.accessor("VEC3", color.array));
    return node.setMesh(this.document.createMesh(name).addPrimitive(primitive));
  }
}
