/**
 * The particle effects that several games use. Each is white, so that a burst can choose its
 * `color`. The meshes are those of `commonAssets`.
 *
 * @module
 */
import { particleEffect } from "@basalt/render/effects";

/** Solid fragments that are thrown up and fall. */
export const Chips = particleEffect({
  mesh: "shard",
  life: [0.55, 0.95],
  speed: [2, 5],
  direction: [0, 1, 0],
  spread: 1.1,
  gravity: 1.2,
  size: [0.25, 0.22, 0],
  sizeVariation: 0.35,
  spin: [-9, 9],
});

/** Short streaks. They blend normally, so that they keep their colour on sunlit ground. */
export const Sparks = particleEffect({
  life: [0.3, 0.55],
  speed: [3, 7],
  direction: [0, 1, 0],
  spread: 1.5,
  gravity: 0.8,
  drag: 2,
  size: [0.24, 0.18, 0.04],
  opacity: 1,
  stretch: 0.05,
});

/** Puffs of smoke or dust that spread and rise. */
export const Smoke = particleEffect({
  life: [0.6, 1],
  speed: [0.8, 2],
  drag: 3,
  gravity: -0.15,
  size: [0.6, 1.1, 1.4],
  sizeVariation: 0.3,
  opacity: [0.8, 0.5, 0],
  lit: true,
});

/** A horizontal ring that spreads until its radius is the burst's `size`. */
export const Ripple = particleEffect({
  mesh: "ring",
  lit: false,
  life: 0.35,
  speed: 0,
  size: [0.4, 0.85, 1],
  opacity: [0.9, 0.6, 0],
});
