import { Color, type HemisphereLight, type Light, type Object3D } from "../../three.ts";

/** How much of a directional light an object's lit side gets, on average. */
const DIRECTIONAL_SHARE = 0.6;
/** How much of a hemisphere light comes from its sky, for an object seen from a little above. */
const SKY_SHARE = 0.7;
/** Keeps a division by the brightness finite. */
const LEAST = 0.01;

const color = new Color();

/**
 * Sets `out` to about how bright a scene's lights make a white matte object. Lights with a position are
 * left out, and so is the group `skipped`, which is large and holds no lights.
 */
export function measureBrightness(scene: Object3D, skipped: Object3D, out: Color): Color {
  addLights(scene, skipped, out.setScalar(0));
  out.multiplyScalar(1 / Math.PI);
  return out.setRGB(Math.max(out.r, LEAST), Math.max(out.g, LEAST), Math.max(out.b, LEAST));
}

function addLights(object: Object3D, skipped: Object3D, sum: Color): void {
  if (!object.visible || object === skipped) return;
  if ("isLight" in object) addLight(object as Light, sum);
  const { children } = object;
  for (let index = 0; index < children.length; index++) addLights(children[index], skipped, sum);
}

function addLight(light: Light, sum: Color): void {
  color.copy(light.color);
  if ("isHemisphereLight" in light) {
    color.lerp((light as HemisphereLight).groundColor, 1 - SKY_SHARE);
  } else if ("isDirectionalLight" in light) color.multiplyScalar(DIRECTIONAL_SHARE);
  else if (!("isAmbientLight" in light)) return;
  sum.add(color.multiplyScalar(light.intensity));
}
