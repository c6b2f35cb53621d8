import * as THREE from "@basalt/render/three";
import type { SceneContents } from "../scene/contents.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { ShadowMaps } from "../shadow/shadow_maps.ts";
import { ShadowFilter } from "../shadow/shadow_filter.ts";
import type { RasterView } from "../raster_view.ts";
import { blues, greens, interpolate, pixelArray, reds } from "./batch.ts";
import type { Corners } from "./corners.ts";

// Lights in the camera's space. Their colours include the 1 / pi of a matte surface.

/** Half the difference between sky and ground. Their mean is part of the ambient light. */
interface Sky {
  readonly up: THREE.Vector3;
  readonly color: THREE.Color;
}

interface Sun {
  readonly toward: THREE.Vector3;
  readonly color: THREE.Color;
  readonly shadow: ShadowFilter | undefined;
}

interface PointLightData {
  readonly position: THREE.Vector3;
  readonly color: THREE.Color;
  readonly distance: number;
  readonly decay: number;
}

const BLACK = new THREE.Color(0);

const normalsX = pixelArray(), normalsY = pixelArray(), normalsZ = pixelArray();
const xs = pixelArray(), ys = pixelArray(), zs = pixelArray();
/** How much of one light reaches each pixel. */
const strengths = pixelArray();
/** The sum of the lights. */
const lightReds = pixelArray();
const lightGreens = pixelArray();
const lightBlues = pixelArray();

/** The lights of one frame. */
export class Lighting {
  readonly #ambient = new THREE.Color(0);
  readonly #hemisphereLights: Sky[] = [];
  readonly #directionalLights: Sun[] = [];
  readonly #pointLights: PointLightData[] = [];

  constructor(contents: SceneContents, view: RasterView, shadowMaps: ShadowMaps) {
    for (const light of contents.lights) {
      const scale = light.intensity / Math.PI;
      const color = light.color.clone().multiplyScalar(scale);
      const position = new THREE.Vector3().setFromMatrixPosition(light.matrixWorld);
      if ("isAmbientLight" in light) this.#ambient.add(color);
      else if ("isHemisphereLight" in light) {
        const ground = (light as THREE.HemisphereLight).groundColor.clone().multiplyScalar(scale);
        this.#ambient.add(color.lerp(ground, 0.5));
        color.setRGB(color.r - ground.r, color.g - ground.g, color.b - ground.b);
        this.#hemisphereLights.push({ up: position.transformDirection(view.fromWorld), color });
      } else if ("isDirectionalLight" in light) {
        const sun = light as THREE.DirectionalLight;
        const target = new THREE.Vector3().setFromMatrixPosition(sun.target.matrixWorld);
        const toward = position.sub(target).transformDirection(view.fromWorld);
        const shadow = sun.castShadow
          ? new ShadowFilter(shadowMaps.update(sun, contents), sun.shadow, view)
          : undefined;
        this.#directionalLights.push({ toward, color, shadow });
      } else if ("isPointLight" in light) {
        const { distance, decay } = light as THREE.PointLight;
        if (light.castShadow) contents.unsupported.report("the shadow of a PointLight");
        position.applyMatrix4(view.fromWorld);
        this.#pointLights.push({ position, color, distance, decay });
      } else contents.unsupported.report(`the light of ${light.type}`);
    }
  }

  /** Lights a batch, and adds its emissive colour unless that varies by a map. */
  apply({ surface, receivesShadow }: DrawCall, corners: Corners, count: number): void {
    // A flat triangle has one normal, and the same light all over but for shadows and point lights.
    const { isFlat } = corners;
    const normalCount = isFlat ? 1 : count;
    findNormals(corners, normalCount);
    fillLight(this.#ambient.r, this.#ambient.g, this.#ambient.b, normalCount);
    for (const { up, color } of this.#hemisphereLights) {
      face(up, -1, normalCount);
      addLight(color, normalCount);
    }
    for (const { toward, color, shadow } of this.#directionalLights) {
      if (shadow && receivesShadow) continue;
      face(toward, 0, normalCount);
      addLight(color, normalCount);
    }
    if (isFlat) fillLight(lightReds[0], lightGreens[0], lightBlues[0], count);
    for (const { toward, color, shadow } of this.#directionalLights) {
      if (!shadow || !receivesShadow) continue;
      face(toward, 0, normalCount);
      if (isFlat && strengths[0] === 0) continue;
      if (isFlat) strengths.fill(strengths[0], 1, count);
      shadow.applyShadow(corners, strengths, count);
      addLight(color, count);
    }
    if (this.#pointLights.length > 0) this.#addPointLights(corners, count);
    reflect(surface.emissiveSampler ? BLACK : surface.emissive, count);
  }

  #addPointLights(corners: Corners, count: number): void {
    if (corners.isFlat) findNormals(corners, count);
    interpolate(corners.x, xs, count);
    interpolate(corners.y, ys, count);
    interpolate(corners.z, zs, count);
    for (const pointLight of this.#pointLights) {
      attenuate(pointLight, count);
      addLight(pointLight.color, count);
    }
  }
}

function findNormals(corners: Corners, count: number): void {
  interpolate(corners.normalX, normalsX, count);
  interpolate(corners.normalY, normalsY, count);
  interpolate(corners.normalZ, normalsZ, count);
  if (corners.isFlat) return;
  for (let index = 0; index < count; index++) {
    const x = normalsX[index], y = normalsY[index], z = normalsZ[index];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    normalsX[index] = x * scale;
    normalsY[index] = y * scale;
    normalsZ[index] = z * scale;
  }
}

/** Sets `strengths` to how squarely each pixel faces a direction. */
function face({ x, y, z }: THREE.Vector3, least: number, count: number): void {
  for (let index = 0; index < count; index++) {
    const cosine = normalsX[index] * x + normalsY[index] * y + normalsZ[index] * z;
    strengths[index] = cosine > least ? cosine : least;
  }
}

/** Sets `strengths` for a point light, with three's fall-off. */
function attenuate({ position, distance, decay }: PointLightData, count: number): void {
  const cutoff = distance > 0 ? 1 / (distance * distance) : 0;
  for (let index = 0; index < count; index++) {
    const x = position.x - xs[index], y = position.y - ys[index], z = position.z - zs[index];
    const facing = normalsX[index] * x + normalsY[index] * y + normalsZ[index] * z;
    const squared = x * x + y * y + z * z;
    const reach = squared * cutoff;
    const fade = 1 - reach * reach;
    strengths[index] = 0;
    if (facing <= 0 || fade <= 0) continue;
    const falloff = Math.max(decay === 2 ? squared : squared ** (decay / 2), 0.01);
    strengths[index] = facing * fade * fade / (Math.sqrt(squared) * falloff);
  }
}

function fillLight(red: number, green: number, blue: number, count: number): void {
  for (let index = 0; index < count; index++) {
    lightReds[index] = red;
    lightGreens[index] = green;
    lightBlues[index] = blue;
  }
}

function addLight({ r, g, b }: THREE.Color, count: number): void {
  for (let index = 0; index < count; index++) {
    const strength = strengths[index];
    lightReds[index] += r * strength;
    lightGreens[index] += g * strength;
    lightBlues[index] += b * strength;
  }
}

function reflect({ r, g, b }: THREE.Color, count: number): void {
  for (let index = 0; index < count; index++) {
    reds[index] = reds[index] * lightReds[index] + r;
    greens[index] = greens[index] * lightGreens[index] + g;
    blues[index] = blues[index] * lightBlues[index] + b;
  }
}
