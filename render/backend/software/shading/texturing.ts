import type { Color } from "@basalt/render/three";
import { type Sampler, texel } from "../texture/sampler.ts";
import { alphas, blues, greens, interpolate, pixelArray, reds } from "./batch.ts";
import type { Corners, CornerUvs } from "./corners.ts";

const us = pixelArray();
const vs = pixelArray();
const footprints = pixelArray();
/** The light that each pixel reflects from a light map. */
const mappedReds = pixelArray();
const mappedGreens = pixelArray();
const mappedBlues = pixelArray();

/** Multiplies a batch by its texture. `scales` is one over the sum of the corners' weights. */
export function applyTexture(
  sampler: Sampler,
  corners: Corners,
  scales: Float64Array,
  count: number,
): void {
  locate(sampler, corners.mapUvs, corners, scales, count);
  for (let index = 0; index < count; index++) {
    sampler.sample(us, vs, footprints, index);
    reds[index] *= texel[0];
    greens[index] *= texel[1];
    blues[index] *= texel[2];
    alphas[index] *= texel[3];
  }
}

/** Works out what a batch reflects from its light map. It must come before the scene's lights. */
export function sampleLightMap(
  sampler: Sampler,
  scale: number,
  corners: Corners,
  scales: Float64Array,
  count: number,
): void {
  locate(sampler, corners.lightUvs, corners, scales, count);
  for (let index = 0; index < count; index++) {
    sampler.sample(us, vs, footprints, index);
    mappedReds[index] = reds[index] * texel[0] * scale;
    mappedGreens[index] = greens[index] * texel[1] * scale;
    mappedBlues[index] = blues[index] * texel[2] * scale;
  }
}

/** Adds what `sampleLightMap` found to a lit batch. An unlit batch has no other light. */
export function applyLightMap(isLit: boolean, count: number): void {
  const kept = isLit ? 1 : 0;
  for (let index = 0; index < count; index++) {
    reds[index] = kept * reds[index] + mappedReds[index];
    greens[index] = kept * greens[index] + mappedGreens[index];
    blues[index] = kept * blues[index] + mappedBlues[index];
  }
}

/** Adds to a lit batch the light that it gives off: a colour times a texture. */
export function addEmissiveMap(
  sampler: Sampler,
  { r, g, b }: Color,
  corners: Corners,
  scales: Float64Array,
  count: number,
): void {
  locate(sampler, corners.emissiveUvs, corners, scales, count);
  for (let index = 0; index < count; index++) {
    sampler.sample(us, vs, footprints, index);
    reds[index] += r * texel[0];
    greens[index] += g * texel[1];
    blues[index] += b * texel[2];
  }
}

/**
 * Sets `us` and `vs` to each pixel's place in a texture. If the sampler needs them, it sets
 * `footprints` to the square of the most texels between each pixel and its neighbours.
 */
function locate(
  sampler: Sampler,
  { u, v }: CornerUvs,
  { perColumn, perRow }: Corners,
  scales: Float64Array,
  count: number,
): void {
  interpolate(u, us, count);
  interpolate(v, vs, count);
  if (!sampler.needsFootprint) return;
  const { width, height } = sampler.levels[0];
  const sumAcross = perColumn[0] + perColumn[1] + perColumn[2];
  const sumDown = perRow[0] + perRow[1] + perRow[2];
  const uAcross = dot(u, perColumn), vAcross = dot(v, perColumn);
  const uDown = dot(u, perRow), vDown = dot(v, perRow);
  for (let index = 0; index < count; index++) {
    // The quotient rule, since a coordinate is a weighted sum over the sum of the weights.
    const acrossX = (uAcross - us[index] * sumAcross) * width;
    const acrossY = (vAcross - vs[index] * sumAcross) * height;
    const downX = (uDown - us[index] * sumDown) * width;
    const downY = (vDown - vs[index] * sumDown) * height;
    const across = acrossX * acrossX + acrossY * acrossY;
    const down = downX * downX + downY * downY;
    footprints[index] = (across > down ? across : down) * scales[index] * scales[index];
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
