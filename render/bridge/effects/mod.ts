/**
 * Particles, sky, daylight and post-processing. They are presentation only, so they never change a digest.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { burst, installParticles, particleEffect, Particles } from "@basalt/render/effects";
 * import { assertEquals } from "@std/assert";
 *
 * const Sparks = particleEffect({ life: [0.3, 0.6], speed: 4, gravity: 1, color: [0xffdd66, 0xff3300] });
 * using game = Game.boot({ features: [installRender(), installParticles()] });
 * burst(game.world, Sparks, { at: [0, 1, 0], count: 20 });
 * game.step(10);
 * assertEquals(game.world.resource(Particles).count, 20);
 * ```
 *
 * @module
 */
export { burst, type BurstOptions } from "./particles/burst.ts";
export {
  type EmissionShape,
  type ParticleEffect,
  particleEffect,
  type ParticleEffectOptions,
} from "./particles/effect.ts";
export { ParticleEmitter, type ParticleEmitterOptions } from "./particles/emitter.ts";
export {
  installParticles,
  type InstallParticlesOptions,
  Particles,
} from "./particles/install_particles.ts";
export type { ParticleVariation } from "./particles/variation.ts";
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
