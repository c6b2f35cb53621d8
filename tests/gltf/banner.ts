/** A model with one of nearly everything that a glTF file can have. */
import { Document } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  KHRLightsPunctual,
  KHRMaterialsSheen,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import { BLUE, png, RED } from "./files.ts";

const SIDE = 16;

/** Red in its top half, and blue below. */
export const BANNER_PICTURE = png(
  Array.from({ length: SIDE }, (_, y) => Array(SIDE).fill(y < SIDE / 2 ? RED : BLUE).flat()),
  { width: SIDE, type: 6 },
);

/**
 * "Cloth" is a textured square from (-1, -1) to (1, 1) that faces +Z. It has a morph target and a
 * skin, which leave it in place until the clip "wave" plays. The other nodes are behind it.
 */
export function banner(): Document {
  const document = new Document();
  const buffer = document.createBuffer();
  const floats = (type: "SCALAR" | "VEC2" | "VEC3" | "VEC4" | "MAT4", values: number[]) =>
    document.createAccessor("", buffer).setType(type).setArray(new Float32Array(values));
  const bytes = (type: "SCALAR" | "VEC4", values: number[]) =>
    document.createAccessor("", buffer).setType(type).setArray(new Uint8Array(values));
  const forEachCorner = (...values: number[]) => Array(4).fill(values).flat();

  const texture = document.createTexture().setImage(BANNER_PICTURE).setMimeType("image/png");
  const material = document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0);
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  material.getBaseColorTextureInfo()!.setExtension(
    "KHR_texture_transform",
    transform.setOffset([1, 0]),
  );
  const sheen = document.createExtension(KHRMaterialsSheen).createSheen();
  sheen.setSheenColorFactor([0.1, 0.1, 0.1]).setSheenColorTexture(texture);

  const bulge = floats("VEC3", [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]).setSparse(true);
  const cloth = document.createPrimitive().setMaterial(material)
    .setIndices(bytes("SCALAR", [0, 1, 2, 0, 2, 3]))
    .setAttribute("POSITION", floats("VEC3", [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]))
    .setAttribute("NORMAL", floats("VEC3", forEachCorner(0, 0, 1)))
    .setAttribute("TEXCOORD_0", floats("VEC2", [0, 1, 1, 1, 1, 0, 0, 0]))
    .setAttribute("JOINTS_0", bytes("VEC4", forEachCorner(0, 0, 0, 0)))
    .setAttribute("WEIGHTS_0", floats("VEC4", forEachCorner(1, 0, 0, 0)))
    .addTarget(document.createPrimitiveTarget().setAttribute("POSITION", bulge));
  const pole = document.createNode("Pole");
  const skin = document.createSkin().addJoint(pole)
    .setInverseBindMatrices(floats("MAT4", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]));
  const clothNode = document.createNode("Cloth").setSkin(skin).setWeights([0])
    .setMesh(document.createMesh().addPrimitive(cloth).setWeights([0]));

  const peg = document.createPrimitive()
    .setMaterial(document.createMaterial().setExtension("KHR_materials_sheen", sheen))
    .setAttribute("POSITION", floats("VEC3", [0, 0, 0, 0.5, 0, 0, 0, 0.5, 0]))
    .setAttribute("TEXCOORD_0", floats("VEC2", [0, 1, 1, 1, 0, 0]));
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh()
    .setAttribute("TRANSLATION", floats("VEC3", [0, 0, -1, 0, 0, -2]));
  const pegs = document.createNode("Pegs").setMesh(document.createMesh().addPrimitive(peg))
    .setExtension("EXT_mesh_gpu_instancing", instances);
  const light = document.createExtension(KHRLightsPunctual).createLight().setType("spot");
  const lamp = document.createNode().setTranslation([0, 0, -3]).setCamera(document.createCamera())
    .setExtension("KHR_lights_punctual", light.setColor([1, 0.5, 0.5]));
  document.createScene().addChild(clothNode).addChild(pole.addChild(lamp)).addChild(pegs);

  const clip = document.createAnimation("wave");
  const tracks = [
    [pole, "translation", floats("VEC3", [0, 0, 0, 0, 2, 0])],
    [lamp, "rotation", floats("VEC4", [0, 0, 0, 1, 0, 1, 0, 0])],
    [clothNode, "weights", floats("SCALAR", [0, 1])],
  ] as const;
  for (const [node, path, values] of tracks) {
    const sampler = document.createAnimationSampler()
      .setInput(floats("SCALAR", [0, 1])).setOutput(values);
    const channel = document.createAnimationChannel()
      .setSampler(sampler).setTargetNode(node).setTargetPath(path);
    clip.addSampler(sampler).addChannel(channel);
  }
  return document;
}
