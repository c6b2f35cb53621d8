import * as THREE from "@basalt/render/three";

/** Properties of a material that change its look when they are set, and that are not drawn. */
const UNDRAWN = [
  "alphaHash",
  "alphaMap",
  "anisotropy",
  "aoMap",
  "bumpMap",
  "clearcoat",
  "displacementMap",
  "envMap",
  "iridescence",
  "metalnessMap",
  "normalMap",
  "premultipliedAlpha",
  "sheen",
  "stencilWrite",
  "transmission",
];

/** Tells the user, once each, of the things in a scene that are not drawn. */
export class UnsupportedWarnings {
  readonly #reported = new Set<string>();

  report(thing: string, outcome = "It is left out"): void {
    if (this.#reported.has(thing)) return;
    this.#reported.add(thing);
    console.warn(`Cannot draw ${thing}: the software rasteriser does not support it. ${outcome}`);
  }

  checkScene(scene: THREE.Scene, camera: THREE.Camera): void {
    if (scene.background && !(scene.background as THREE.Color).isColor) {
      this.report("a texture as scene.background", "The background is black");
    }
    if (scene.environment) this.report("scene.environment");
    if (scene.overrideMaterial) this.report("scene.overrideMaterial");
    if ("isArrayCamera" in camera) this.report("an ArrayCamera", "Render each viewport in turn");
  }

  checkObject(object: THREE.Object3D): void {
    const plain = THREE.Object3D.prototype;
    if (object.onBeforeRender !== plain.onBeforeRender) {
      this.report("with onBeforeRender", "It is not called");
    }
    if (object.onAfterRender !== plain.onAfterRender) {
      this.report("with onAfterRender", "It is not called");
    }
  }

  checkMaterial(material: THREE.Material): void {
    for (const name of UNDRAWN) {
      if (Reflect.get(material, name)) this.report(`material.${name}`);
    }
    if (material.onBeforeCompile !== THREE.Material.prototype.onBeforeCompile) {
      this.report("material.onBeforeCompile");
    }
    if (material.clippingPlanes?.length) this.report("material.clippingPlanes");
    if (material.depthFunc !== THREE.LessEqualDepth) {
      this.report("material.depthFunc", "LessEqualDepth is used");
    }
    if (material.blending > THREE.AdditiveBlending) {
      this.report("subtractive, multiply or custom blending", "NormalBlending is used");
    }
    if ("isLineDashedMaterial" in material) this.report("LineDashedMaterial", "Lines are solid");
    if ("isMeshPhongMaterial" in material || "isMeshStandardMaterial" in material) {
      this.report(`the highlights of ${material.type}`, "It is drawn matte");
    }
  }
}
