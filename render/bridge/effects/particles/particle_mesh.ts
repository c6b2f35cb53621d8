import { messageOf, show } from "@basalt/core/support";
import type { AssetStore } from "../../assets/assets.ts";
import {
  AdditiveBlending,
  type BufferGeometry,
  type Color,
  DataTexture,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedMesh,
  LinearFilter,
  type Material,
  Mesh,
  MeshBasicMaterial,
  NormalBlending,
  PlaneGeometry,
  Sphere,
  SRGBColorSpace,
  type Texture,
} from "../../three.ts";
import type { EffectSettings } from "./effect.ts";

type ParticleMaterial = Material & { color: Color; fog: boolean };

/**
 * Draws one pool. three's `instanceColor` has no alpha, so each particle's colour and opacity are the
 * geometry's `color` attribute, which advances once for each instance. That needs no custom shader.
 */
export class ParticleMesh extends InstancedMesh<BufferGeometry, ParticleMaterial> {
  readonly matrices: Float32Array;
  /** Linear red, green, blue and opacity. */
  readonly colors: Float32Array;
  /** Only its centre is used, for the order in which effects are drawn. */
  override boundingSphere: Sphere = new Sphere();

  /** Throws if the assets lack something that the effect names. */
  constructor(effect: EffectSettings, capacity: number, assets: AssetStore, spot: Texture) {
    const geometry = effect.mesh
      ? assetOf(assets, "meshes", effect.mesh).clone()
      : new PlaneGeometry();
    super(geometry, materialFor(effect, assets, spot), capacity);
    const { material } = this;
    this.matrices = this.instanceMatrix.array as Float32Array;
    this.colors = new Float32Array(4 * capacity);
    // The two colour attributes swap roles, so a mesh keeps its own vertex colours.
    if (material.vertexColors && geometry.hasAttribute("color")) {
      this.instanceColor = geometry.getAttribute("color") as InstancedBufferAttribute;
    }
    material.vertexColors = true;
    geometry.setAttribute("color", new InstancedBufferAttribute(this.colors, 4));
    // WebGL needs a weight for each morph target, which an instanced mesh does not make for itself.
    Mesh.prototype.updateMorphTargets.call(this);
    // WebGL sorts objects by their own sphere, and WebGPU by their geometry's.
    geometry.boundingSphere = this.boundingSphere;
    this.name = "Particles";
    this.frustumCulled = false;
    this.castShadow = !material.transparent;
    this.receiveShadow = effect.mesh !== undefined;
    // After water and glass, which may write no depth. Additive light comes last.
    if (material.transparent) this.renderOrder = effect.isAdditive ? 2 : 1;
  }

  /** Has the first `count` instances sent to the GPU. */
  markWritten(): void {
    const colors = this.geometry.getAttribute("color") as InstancedBufferAttribute;
    for (const attribute of [this.instanceMatrix, colors]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
    this.boundingSphere.center.fromArray(this.matrices, 16 * (this.count >> 1) + 12);
  }

  /** Particles are never picked, and hide nothing from a pick. */
  override raycast(): void {}

  /** `markWritten` sets it, without a pass over the instances. */
  override computeBoundingSphere(): void {}

  /** Removes it, and frees its own geometry and material. Textures are shared, so they stay. */
  free(): void {
    this.removeFromParent().dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}

/** Gets an asset. If it is missing, the error also says how to add it. */
function assetOf<Kind extends "meshes" | "materials" | "textures">(
  assets: AssetStore,
  kind: Kind,
  name: string,
): ReturnType<AssetStore[Kind]["get"]> {
  try {
    return assets[kind].get(name) as ReturnType<AssetStore[Kind]["get"]>;
  } catch (cause) {
    throw new Error(
      `${
        messageOf(cause)
      }. An effect names an asset, not a file. Give installRender({ assets }) a ` +
        `new Assets({ ${kind}: { ${show(name)}: ... } }), or the result of loadAssets`,
      { cause },
    );
  }
}

function materialFor(effect: EffectSettings, assets: AssetStore, spot: Texture): ParticleMaterial {
  const material = effect.mesh
    ? assetOf(assets, "materials", effect.material).clone() as ParticleMaterial
    : new MeshBasicMaterial({
      map: effect.texture ? assetOf(assets, "textures", effect.texture) : spot,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
    });
  material.transparent ||= effect.isTranslucent || effect.isAdditive;
  if (effect.isAdditive) material.blending = AdditiveBlending;
  if (material.transparent) material.depthWrite = false;
  if (material.blending === AdditiveBlending) material.fog = false;
  return material;
}

/** Whether the order of a material's instances changes the picture. */
export function needsDepthOrder({ transparent, blending }: Material): boolean {
  return transparent && blending === NormalBlending;
}

const SPOT_PIXELS = 32;

/** A white spot whose opacity falls smoothly to 0 at its edge. */
export function softSpot(): Texture {
  const bytes = new Uint8Array(4 * SPOT_PIXELS * SPOT_PIXELS).fill(255);
  for (let texel = 0; texel < SPOT_PIXELS * SPOT_PIXELS; texel++) {
    const x = 2 * (texel % SPOT_PIXELS) / (SPOT_PIXELS - 1) - 1;
    const y = 2 * Math.floor(texel / SPOT_PIXELS) / (SPOT_PIXELS - 1) - 1;
    bytes[4 * texel + 3] = Math.round(255 * Math.max(0, 1 - x * x - y * y) ** 2);
  }
  return Object.assign(new DataTexture(bytes, SPOT_PIXELS, SPOT_PIXELS), {
    name: "ParticleSpot",
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}
