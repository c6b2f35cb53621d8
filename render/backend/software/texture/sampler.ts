import * as THREE from "@basalt/render/three";
import type { UnsupportedWarnings } from "../scene/unsupported.ts";
import { isReadable, type Level, levelsOf } from "./levels.ts";

const { ClampToEdgeWrapping, RepeatWrapping } = THREE;

/** The red, green, blue and alpha of the last sample. */
export const texel = new Float64Array(4);

/** Where to sample, and the weight that `#blend` gives it. Passing them would box them. */
const samplePoint = new Float64Array(3);
const uv = new THREE.Vector2();

/** A texture as it is for one frame. */
export class Sampler {
  readonly levels: readonly Level[];
  /** The name of the attribute with its coordinates. */
  readonly attribute: string;
  /** Whether a sample depends on how small the texture is in the picture. */
  readonly needsFootprint: boolean;
  readonly #matrix: THREE.Matrix3;
  readonly #wrapS: number;
  readonly #wrapT: number;
  readonly #smoothsLarge: boolean;
  readonly #smoothsSmall: boolean;
  readonly #mixesLevels: boolean;
  readonly #lastLevel: number;

  constructor(texture: THREE.Texture) {
    const { minFilter, channel } = texture;
    if (texture.matrixAutoUpdate) texture.updateMatrix();
    this.levels = levelsOf(texture);
    this.attribute = channel === 0 ? "uv" : `uv${channel}`;
    this.#matrix = texture.matrix;
    this.#wrapS = texture.wrapS;
    this.#wrapT = texture.wrapT;
    this.#smoothsLarge = texture.magFilter === THREE.LinearFilter;
    this.#smoothsSmall = minFilter >= THREE.LinearFilter;
    this.#mixesLevels = minFilter === THREE.NearestMipmapLinearFilter ||
      minFilter === THREE.LinearMipmapLinearFilter;
    const usesMipmaps = minFilter !== THREE.NearestFilter && minFilter !== THREE.LinearFilter;
    this.#lastLevel = usesMipmaps ? this.levels.length - 1 : 0;
    this.needsFootprint = this.#lastLevel > 0 || this.#smoothsLarge !== this.#smoothsSmall;
  }

  /** A vertex's place in the texture. The vector is borrowed. */
  uvAt(uvs: Float32Array | undefined, vertex: number): THREE.Vector2 {
    return (uvs ? uv.fromArray(uvs, vertex * 2) : uv.set(0, 0)).applyMatrix3(this.#matrix);
  }

  /** Sets `texel` for one entry of the arrays. A footprint is the square of the texels in a pixel. */
  sample(us: Float64Array, vs: Float64Array, footprints: Float64Array, index: number): void {
    const isSmall = this.needsFootprint && footprints[index] > 1;
    const isSmooth = isSmall ? this.#smoothsSmall : this.#smoothsLarge;
    texel[0] =
      texel[1] =
      texel[2] =
      texel[3] =
        0;
    samplePoint[0] = us[index];
    samplePoint[1] = vs[index];
    samplePoint[2] = 1;
    let level = 0;
    if (isSmall && this.#lastLevel > 0) {
      const detail = Math.min(Math.log2(footprints[index]) / 2, this.#lastLevel);
      level = (this.#mixesLevels ? detail : detail + 0.5) | 0;
      if (this.#mixesLevels && detail > level) {
        samplePoint[2] = detail - level;
        this.#blend(this.levels[level + 1], isSmooth);
        samplePoint[2] = 1 - samplePoint[2];
      }
    }
    this.#blend(this.levels[level], isSmooth);
  }

  #blend({ width, height, texels }: Level, isSmooth: boolean): void {
    const inset = isSmooth ? 0.5 : 0;
    const weight = samplePoint[2];
    const x = samplePoint[0] * width - inset, y = samplePoint[1] * height - inset;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const left = wrap(column | 0, width, this.#wrapS) * 4;
    const low = wrap(row | 0, height, this.#wrapT) * width * 4;
    if (!isSmooth) {
      texel[0] += weight * texels[low + left];
      texel[1] += weight * texels[low + left + 1];
      texel[2] += weight * texels[low + left + 2];
      texel[3] += weight * texels[low + left + 3];
      return;
    }
    const right = wrap((column + 1) | 0, width, this.#wrapS) * 4;
    const high = wrap((row + 1) | 0, height, this.#wrapT) * width * 4;
    const across = x - column;
    const up = y - row;
    for (let channel = 0; channel < 4; channel++) {
      const lowLeft = texels[low + left + channel];
      const highLeft = texels[high + left + channel];
      const below = lowLeft + (texels[low + right + channel] - lowLeft) * across;
      const above = highLeft + (texels[high + right + channel] - highLeft) * across;
      texel[channel] += weight * (below + (above - below) * up);
    }
  }
}

/** Undefined for a texture that cannot be read. */
export function samplerOf(
  texture: THREE.Texture,
  unsupported: UnsupportedWarnings,
): Sampler | undefined {
  if (isReadable(texture)) return new Sampler(texture);
  unsupported.report("a texture that is not a DataTexture of RGBA bytes");
  return undefined;
}

function wrap(index: number, size: number, mode: number): number {
  if (mode === ClampToEdgeWrapping) return index < 0 ? 0 : index < size ? index : size - 1;
  const period = mode === RepeatWrapping ? size : size * 2;
  const isPowerOfTwo = (period & (period - 1)) === 0;
  const place = isPowerOfTwo ? index & (period - 1) : (index % period + period) % period;
  return place < size ? place : period - 1 - place;
}
