/**
 * Bloom. The light above a threshold is halved in size again and again, which blurs it more each time.
 * These **levels** are then added together, from the smallest up.
 *
 * @module
 */
import type { WebGLRenderTarget } from "../../three.ts";
import { lightTargetFor } from "./light_target.ts";
import { type Gpu, ShaderPass } from "./shader_pass.ts";

/** How bright things glow. */
export interface BloomOptions {
  /** How much of the light above the threshold is added as a glow. By default 0.5. */
  readonly strength?: number;
  /** The brightness, after exposure, above which a colour glows. By default 1, which is white. */
  readonly threshold?: number;
  /** How far the glow spreads, as a fraction of the viewport's height, up to 1. By default 0.04. */
  readonly radius?: number;
}

/** The most light that one pixel gives to the glow, so that a single glint cannot flood the picture. */
const MAX_GLOW = 64;

/** Keeps the light above the threshold. `values` holds the exposure, the threshold and the limit. */
const EXTRACT = `
  vec3 sum = vec3(0.0);
  for (float y = -0.5; y < 1.0; y += 1.0) {
    for (float x = -0.5; x < 1.0; x += 1.0) {
      vec3 color = first(place + vec2(x, y) * texel).rgb * values.x;
      float peak = max(color.r, max(color.g, color.b));
      if (peak > values.y) {
        sum += max(color, vec3(0.0)) * (min(peak - values.y, values.z) / peak);
      }
    }
  }
  return vec4(sum / 4.0, 1.0);`;

const SHRINK = `
  vec2 diagonal = 0.75 * texel;
  vec2 crossing = vec2(diagonal.x, -diagonal.y);
  return (first(place + diagonal) + first(place - diagonal) +
    first(place + crossing) + first(place - crossing)) / 4.0;`;

/** Adds a blur of the smaller levels' sum to this level. `values` holds the weight of each. */
const COMBINE = `
  vec4 sum = vec4(0.0);
  for (float y = -1.0; y < 1.5; y += 1.0) {
    for (float x = -1.0; x < 1.5; x += 1.0) {
      sum += first(place + vec2(x, y) * texel) * (2.0 - abs(x)) * (2.0 - abs(y));
    }
  }
  return sum / 16.0 * values.x + second(place) * values.y;`;

interface Level {
  readonly blurred: WebGLRenderTarget;
  /** This level and all the smaller ones, weighted. */
  readonly sum: WebGLRenderTarget;
  /** Fills `blurred` from the level before. */
  readonly shrink: ShaderPass;
  /** Fills `sum` when this is the smallest level in use. */
  readonly start: ShaderPass;
  /** Fills `sum` otherwise. */
  combine?: ShaderPass;
  weight: number;
}

/** Computes the glow of a target's viewport. */
export class Bloom {
  /** The result, at half the size. */
  readonly glow: WebGLRenderTarget;
  readonly #gpu: Gpu;
  readonly #picture: WebGLRenderTarget;
  readonly #light: WebGLRenderTarget;
  readonly #levels: Level[] = [];

  constructor(gpu: Gpu, picture: WebGLRenderTarget, light: WebGLRenderTarget) {
    this.#gpu = gpu;
    this.#picture = picture;
    this.#light = light;
    this.glow = this.#level(0).sum;
  }

  draw({ threshold, radius }: Required<BloomOptions>, exposure: number): void {
    const count = this.#fitLevels(radius);
    const levels = this.#levels;
    levels[0].shrink.values.set(exposure, threshold, MAX_GLOW, 0);
    let totalWeight = 0;
    for (let index = 0; index < count; index++) {
      levels[index].shrink.draw(levels[index].blurred);
      totalWeight += levels[index].weight;
    }
    for (let index = count - 1; index >= 0; index--) {
      const level = levels[index];
      const isSmallest = index === count - 1;
      const pass = isSmallest ? level.start : level.combine!;
      pass.values.set(isSmallest ? 0 : 1, level.weight / totalWeight, 0, 0);
      pass.draw(level.sum);
    }
  }

  /**
   * Sizes and weights the levels, and returns how many are needed. A weight depends on the level's blur
   * as a fraction of the viewport, so the glow looks the same at any resolution.
   */
  #fitLevels(radius: number): number {
    const { width, height, viewport: { z: columns, w: rows } } = this.#light;
    const radiusInPixels = Math.max(radius * rows, 1);
    const count = Math.ceil(Math.log2(radiusInPixels)) + 1;
    for (let index = 0; index < count; index++) {
      const level = this.#level(index);
      const scale = 2 ** (index + 1);
      // The targets keep their size when viewports differ, so that a split screen allocates nothing.
      for (const target of [level.blurred, level.sum]) {
        target.setSize(Math.ceil(width / scale), Math.ceil(height / scale));
        target.viewport.set(0, 0, Math.ceil(columns / scale), Math.ceil(rows / scale));
      }
      // It peaks where a level's pixels are half the radius, and is 0 where they are four times it.
      const octaves = Math.log2(2 * scale / radiusInPixels);
      level.weight = Math.max(1 - Math.abs(octaves) / 3, 0);
    }
    return count;
  }

  #level(index: number): Level {
    if (index < this.#levels.length) return this.#levels[index];
    const gpu = this.#gpu;
    const larger = this.#levels.at(-1);
    const blurred = lightTargetFor(this.#picture);
    const sum = lightTargetFor(this.#picture);
    const shrink = larger
      ? new ShaderPass(gpu, SHRINK, larger.blurred)
      : new ShaderPass(gpu, EXTRACT, this.#light);
    const start = new ShaderPass(gpu, "return first(place) * values.y;", blurred);
    if (larger) larger.combine = new ShaderPass(gpu, COMBINE, sum, larger.blurred);
    return this.#levels[index] = { blurred, sum, shrink, start, weight: 0 };
  }
}
