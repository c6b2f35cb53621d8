/**
 * Blender's exporter multiplies lights by 683 lumens a watt in its default lighting mode, Standard.
 * That is right for a camera with a real exposure, but Basalt draws an intensity of about 3 as
 * full daylight, as the mode Unitless expects.
 *
 * A file does not record the mode. But people type short numbers and 683 is prime, so an intensity
 * that is exactly 683 times a short number of watts shows it.
 *
 * @module
 */
import type { LightJson } from "./gltf_json.ts";

const LUMENS_PER_WATT = 683;
/** Optimisers put their own name in place of the exporter's. */
const MAYBE_BLENDER = /Blender|glTF-Transform|gltfpack/;
/** Blender holds watts as a 32-bit float. Any looser, and a whole number / 683 could pass. */
const TOLERANCE = 1e-7;
const DIGITS = 4;

/** A sun of this many lux turns every lit surface white. */
const BRIGHT_SUN = 20;
/** A lamp of this many candela does so across a room. It is Blender's 10 W in the mode Standard. */
const BRIGHT_LAMP = 500;
/** A bright lamp may be meant to light a large place, so only a stronger one is warned of. */
const VERY_BRIGHT_LAMP = 1000;

/** Converts lights that are known to be from the mode Standard, and warns of other blinding ones. */
export function correctLights(
  lights: readonly LightJson[],
  generator: unknown,
  warn: (message: string) => void,
): void {
  const lit = lights.filter((light) => intensityOf(light) > 0);
  const maybeBlender = typeof generator === "string" && MAYBE_BLENDER.test(generator);
  // One export has one mode, so the others follow the majority.
  const isStandard = maybeBlender && lit.filter(isShortInWatts).length >= lit.length / 2;
  if (isStandard && lit.some((light) => isBright(light, BRIGHT_LAMP))) {
    for (const light of lit) light.intensity = intensityOf(light) / LUMENS_PER_WATT;
    return;
  }
  const bright = lit.find((light) => isBright(light, maybeBlender ? VERY_BRIGHT_LAMP : Infinity));
  if (!bright) return;
  warn(
    `it has a ${bright.type} light of intensity ${Math.round(intensityOf(bright))}, which may ` +
      "turn the picture white. In Blender's glTF exporter, set Data > Lighting > Lighting Mode " +
      `to Unitless: Standard makes lights ${LUMENS_PER_WATT} times as strong`,
  );
}

function intensityOf({ intensity = 1 }: LightJson): number {
  return intensity;
}

function isBright(light: LightJson, brightLamp: number): boolean {
  return intensityOf(light) >= (light.type === "directional" ? BRIGHT_SUN : brightLamp);
}

function isShortInWatts(light: LightJson): boolean {
  const solidAngle = light.type === "directional" ? 1 : 4 * Math.PI;
  const watts = intensityOf(light) * solidAngle / LUMENS_PER_WATT;
  return Math.abs(watts - Number(watts.toPrecision(DIGITS))) <= watts * TOLERANCE;
}
