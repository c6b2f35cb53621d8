import { checkNonNegative } from "@basalt/core/support";
import { checkColor } from "./effect.ts";
import type { Emission } from "./spawner.ts";

/** How the particles of one burst or emitter differ from their effect. Each value multiplies the effect's. */
export interface ParticleVariation {
  /** A 0xRRGGBB colour. By default white, which changes nothing. */
  readonly color?: number;
  /** By default 1. */
  readonly size?: number;
  /** By default 1. */
  readonly speed?: number;
}

export function checkVariation(action: string, variation: ParticleVariation): void {
  const { color = 0xffffff, size = 1, speed = 1 } = variation;
  checkColor(action, "color", color);
  checkNonNegative(action, "size", size);
  checkNonNegative(action, "speed", speed);
}

export function applyVariation(variation: ParticleVariation, emission: Emission): void {
  emission.color = variation.color ?? 0xffffff;
  emission.size = variation.size ?? 1;
  emission.speed = variation.speed ?? 1;
}
