/**
 * Particles, sky and daylight. They are presentation only, so they never change a digest.
 *
 * ```ts
 * import "@basalt/render/effects";
 * ```
 *
 * @module
 */
export { Daylight } from "./sky/daylight.ts";
export { installDaylight } from "./sky/install_daylight.ts";
export type { DaylightField, DaylightOptions, FogRange } from "./sky/options.ts";
export type { SkyPalette } from "./sky/palette.ts";
export type { BloomOptions } from "./post/bloom.ts";
export type { ToneMapping } from "./post/curves.ts";
export {
  installPostProcessing,
  PostProcessing,
  type PostProcessingOptions,
} from "./post/post_processing.ts";
