/**
 * Particles, sky and daylight. They are presentation only, so they never change a digest.
 *
 * ```ts
 * import "@basalt/render/effects";
 * ```
 *
 * @module
 */
export {};
