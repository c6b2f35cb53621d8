import * as THREE from "@basalt/render/three";
import { type Sampler, samplerOf } from "../texture/sampler.ts";
import type { UnsupportedWarnings } from "./unsupported.ts";

/** The properties that the drawn materials have between them. */
type DrawnMaterial =
  & THREE.Material
  & Pick<THREE.MeshBasicMaterial, "color" | "map" | "fog">
  & Partial<
    Pick<
      THREE.MeshStandardMaterial,
      | "lightMap"
      | "lightMapIntensity"
      | "emissive"
      | "emissiveIntensity"
      | "emissiveMap"
      | "metalness"
      | "flatShading"
      | "wireframe"
    >
  >;

const UNLIT = ["isMeshBasicMaterial", "isLineBasicMaterial"];
const LIT = ["isMeshLambertMaterial", "isMeshPhongMaterial", "isMeshStandardMaterial"];

/** Metal is all highlight, and would be black without it. Rough metal returns about this much light. */
const METAL_BRIGHTNESS = 0.3;

const BLACK = new THREE.Color(0);

/** A material as it is for one frame. Every kind has this one shape, which keeps the loops fast. */
export class MaterialState {
  readonly color: THREE.Color;
  /** The light that it gives off, which `emissiveSampler` multiplies if there is one. */
  readonly emissive = new THREE.Color(0);
  readonly emissiveSampler: Sampler | undefined;
  /** Light that is added to the scene's, or for an unlit material is all that it gets. */
  readonly lightSampler: Sampler | undefined;
  /** What `lightSampler` is multiplied by, with the 1 / pi of a matte surface. */
  readonly lightScale: number;
  readonly opacity: number;
  readonly alphaTest: number;
  readonly sampler: Sampler | undefined;
  readonly hasVertexColors: boolean;
  readonly isFlat: boolean;
  readonly isWireframe: boolean;
  readonly isFogged: boolean;
  readonly isBlended: boolean;
  readonly isAdditive: boolean;
  readonly testsDepth: boolean;
  readonly writesDepth: boolean;
  readonly writesColor: boolean;
  readonly offsetFactor: number;
  readonly offsetUnits: number;

  constructor(
    readonly material: DrawnMaterial,
    readonly isLit: boolean,
    unsupported: UnsupportedWarnings,
  ) {
    const { blending, emissive, emissiveIntensity = 1, metalness = 0, polygonOffset } = material;
    this.color = material.color.clone().multiplyScalar(1 - metalness * (1 - METAL_BRIGHTNESS));
    if (emissive) this.emissive.copy(emissive).multiplyScalar(emissiveIntensity);
    const emissiveMap = isLit && !this.emissive.equals(BLACK) ? material.emissiveMap : null;
    this.emissiveSampler = emissiveMap ? samplerOf(emissiveMap, unsupported) : undefined;
    // Such a map is mostly black, so without it no glow is closer than a glow all over.
    if (emissiveMap && !this.emissiveSampler) this.emissive.copy(BLACK);
    this.lightSampler = material.lightMap ? samplerOf(material.lightMap, unsupported) : undefined;
    this.lightScale = (material.lightMapIntensity ?? 1) / Math.PI;
    this.opacity = material.opacity;
    this.alphaTest = material.alphaTest;
    this.sampler = material.map ? samplerOf(material.map, unsupported) : undefined;
    this.hasVertexColors = material.vertexColors;
    this.isWireframe = material.wireframe === true;
    this.isFlat = material.flatShading === true;
    this.isFogged = material.fog;
    this.isBlended = blending === THREE.NormalBlending
      ? material.transparent
      : blending !== THREE.NoBlending;
    this.isAdditive = blending === THREE.AdditiveBlending;
    this.testsDepth = material.depthTest;
    this.writesDepth = material.depthWrite;
    this.writesColor = material.colorWrite;
    this.offsetFactor = polygonOffset ? material.polygonOffsetFactor : 0;
    this.offsetUnits = polygonOffset ? material.polygonOffsetUnits : 0;
  }
}

/** Undefined for a material that cannot be drawn. */
export function materialStateOf(
  material: THREE.Material,
  unsupported: UnsupportedWarnings,
): MaterialState | undefined {
  const isLit = LIT.some((flag) => flag in material);
  if ("isNodeMaterial" in material || !(isLit || UNLIT.some((flag) => flag in material))) {
    unsupported.report(material.type, "Objects with it are left out");
    return undefined;
  }
  unsupported.checkMaterial(material);
  return new MaterialState(material as DrawnMaterial, isLit, unsupported);
}
