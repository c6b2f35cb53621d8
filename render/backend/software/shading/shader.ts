import type { Fog, FogExp2 } from "@basalt/render/three";
import type { Frame } from "../frame.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { MaterialState } from "../scene/material_state.ts";
import { DECODED, pack } from "../srgb.ts";
import type { RasterView } from "../raster_view.ts";
import {
  alphas,
  barycentricB,
  barycentricC,
  BATCH_SIZE,
  blues,
  greens,
  interpolate,
  pixelArray,
  reds,
} from "./batch.ts";
import { Corners } from "./corners.ts";
import { applyFog } from "./fog.ts";
import type { Lighting } from "./lighting.ts";
import { addEmissiveMap, applyLightMap, applyTexture, sampleLightMap } from "./texturing.ts";

const pixels = new Int32Array(BATCH_SIZE);
const pixelDepths = pixelArray();
/** One over the sum of the corners' weights. */
const scales = pixelArray();

/** Colours pixels: begin a triangle or a line, add the pixels where it shows, and flush. */
export class Shader {
  readonly #corners: Corners;
  #draw: DrawCall | undefined;
  #count = 0;
  /** Whether the batch came as runs, whose depths are already stored and whose colours replace the frame's. */
  #isDeferred = false;

  constructor(
    readonly frame: Frame,
    view: RasterView,
    readonly lighting: Lighting,
    readonly fog: Fog | FogExp2 | null,
  ) {
    this.#corners = new Corners(view);
  }

  beginTriangle(
    draw: DrawCall,
    instance: number,
    a: number,
    b: number,
    c: number,
    isBack: boolean,
  ): void {
    this.#draw = draw;
    this.#corners.load(draw, instance, a, b, c, isBack);
  }

  beginLine(draw: DrawCall, instance: number, a: number, b: number): void {
    this.beginTriangle(draw, instance, a, b, a, false);
  }

  /** Adds pixels in a row that hold the triangle's id. */
  addRun(row: number, start: number, end: number): void {
    this.#isDeferred = true;
    while (start < end) {
      const stop = Math.min(end, start + BATCH_SIZE - this.#count);
      this.#append(row, start, stop);
      if (this.#count === BATCH_SIZE) this.flush();
      start = stop;
    }
  }

  /** Adds a pixel of the triangle that passed the depth test. */
  addPixel(column: number, row: number, depth: number): void {
    this.#isDeferred = false;
    pixelDepths[this.#count] = depth;
    this.#append(row, column, column + 1);
    if (this.#count === BATCH_SIZE) this.flush();
  }

  /** Adds a pixel of the line that passed the depth test, with the share of its second end. */
  addLinePixel(column: number, row: number, depth: number, share: number): void {
    const index = this.#count++;
    this.#isDeferred = false;
    pixels[index] = row * this.frame.width + column;
    pixelDepths[index] = depth;
    barycentricB[index] = share;
    barycentricC[index] = scales[index] = 0;
    if (this.#count === BATCH_SIZE) this.flush();
  }

  flush(): void {
    const count = this.#count;
    const corners = this.#corners;
    const draw = this.#draw!;
    const { surface } = draw;
    if (count === 0) return;
    this.#count = 0;
    interpolate(corners.red, reds, count);
    interpolate(corners.green, greens, count);
    interpolate(corners.blue, blues, count);
    if (!this.#isDeferred) interpolate(corners.alpha, alphas, count);
    if (surface.sampler) applyTexture(surface.sampler, corners, scales, count);
    if (surface.lightSampler) {
      sampleLightMap(surface.lightSampler, surface.lightScale, corners, scales, count);
    }
    if (surface.isLit) this.lighting.apply(draw, corners, count);
    if (surface.lightSampler) applyLightMap(surface.isLit, count);
    if (surface.emissiveSampler) {
      addEmissiveMap(surface.emissiveSampler, surface.emissive, corners, scales, count);
    }
    if (surface.isFogged && this.fog) applyFog(this.fog, corners, count);
    const { light } = this.frame;
    if (light && this.#isDeferred) storeLight(light, count);
    else if (light) this.#mergeLight(light, surface, count);
    else if (this.#isDeferred) this.#store(count);
    else this.#merge(surface, count);
  }

  #append(row: number, start: number, end: number): void {
    const { perColumn, perRow, origin } = this.#corners;
    const offset = row * this.frame.width;
    const stepB = perColumn[1];
    const stepC = perColumn[2];
    const stepSum = perColumn[0] + stepB + stepC;
    let weightB = stepB * start + perRow[1] * row + origin[1];
    let weightC = stepC * start + perRow[2] * row + origin[2];
    let sum = perColumn[0] * start + perRow[0] * row + origin[0] + weightB + weightC;
    let index = this.#count;
    for (let column = start; column < end; column++, index++) {
      const scale = scales[index] = 1 / sum;
      pixels[index] = offset + column;
      barycentricB[index] = weightB * scale;
      barycentricC[index] = weightC * scale;
      weightB += stepB;
      weightC += stepC;
      sum += stepSum;
    }
    this.#count = index;
  }

  #store(count: number): void {
    const { colors } = this.frame;
    for (let index = 0; index < count; index++) {
      colors[pixels[index]] = pack(reds[index], greens[index], blues[index]);
    }
  }

  #merge(surface: MaterialState, count: number): void {
    const { colors, depths, triangleIds } = this.frame;
    const { alphaTest, writesDepth, writesColor, isBlended, isAdditive } = surface;
    for (let index = 0; index < count; index++) {
      if (alphaTest > 0 && alphas[index] <= alphaTest) continue;
      const pixel = pixels[index];
      if (writesDepth) depths[pixel] = pixelDepths[index];
      if (!writesColor) continue;
      const alpha = isBlended ? Math.min(1, Math.max(0, alphas[index])) : 1;
      const behind = colors[pixel];
      const kept = isAdditive ? 1 : 1 - alpha;
      triangleIds[pixel] = 0;
      colors[pixel] = pack(
        reds[index] * alpha + DECODED[behind & 255] * kept,
        greens[index] * alpha + DECODED[behind >> 8 & 255] * kept,
        blues[index] * alpha + DECODED[behind >> 16 & 255] * kept,
      );
    }
  }

  /** As `#merge`, for a frame that keeps its light. A test for that in each pixel would slow other frames. */
  #mergeLight(light: Float32Array, surface: MaterialState, count: number): void {
    const { depths, triangleIds } = this.frame;
    const { alphaTest, writesDepth, writesColor, isBlended, isAdditive } = surface;
    for (let index = 0; index < count; index++) {
      if (alphaTest > 0 && alphas[index] <= alphaTest) continue;
      const pixel = pixels[index];
      if (writesDepth) depths[pixel] = pixelDepths[index];
      if (!writesColor) continue;
      const alpha = isBlended ? Math.min(1, Math.max(0, alphas[index])) : 1;
      const kept = isAdditive ? 1 : 1 - alpha;
      const at = 3 * pixel;
      triangleIds[pixel] = 0;
      // Zero times an infinite or NaN value would not replace it.
      if (kept === 0) light[at] = light[at + 1] = light[at + 2] = 0;
      light[at] = reds[index] * alpha + light[at] * kept;
      light[at + 1] = greens[index] * alpha + light[at + 1] * kept;
      light[at + 2] = blues[index] * alpha + light[at + 2] * kept;
    }
  }
}

function storeLight(light: Float32Array, count: number): void {
  for (let index = 0; index < count; index++) {
    const at = 3 * pixels[index];
    light[at] = reds[index];
    light[at + 1] = greens[index];
    light[at + 2] = blues[index];
  }
}
