import type { DirectionalLight, LightShadow } from "@basalt/render/three";
import { MAX_SIDE } from "../../device/checks.ts";
import type { SceneContents } from "../scene/contents.ts";
import { ShadowMap } from "./shadow_map.ts";

/** The map of each light that casts shadows. A map is freed with its light. */
export class ShadowMaps {
  readonly #maps = new WeakMap<LightShadow, ShadowMap>();

  /** Brings a light's map up to date, unless its shadow has `autoUpdate` off. */
  update(light: DirectionalLight, contents: SceneContents): ShadowMap {
    const { shadow } = light;
    const width = sideOf(shadow.mapSize.x);
    const height = sideOf(shadow.mapSize.y);
    let map = this.#maps.get(shadow);
    if (map?.width !== width || map.height !== height) {
      this.#maps.set(shadow, map = new ShadowMap(width, height));
      // Like three, read the camera's settings when the map is made.
      shadow.camera.updateProjectionMatrix();
    } else if (!shadow.autoUpdate && !shadow.needsUpdate) return map;
    shadow.needsUpdate = false;
    shadow.updateMatrices(light);
    map.view.aim(shadow.camera, { x: 0, y: 0, width, height });
    map.clear();
    if (!shadow.camera.isOrthographicCamera) {
      contents.unsupported.report("a shadow whose camera is not orthographic");
      return map;
    }
    for (const draw of contents.castersIn(map.view)) {
      if (draw.shape === "triangles") map.add(draw);
      else contents.unsupported.report("the shadow of a line or a wireframe");
    }
    return map;
  }
}

function sideOf(size: number): number {
  return size >= 1 ? Math.min(Math.floor(size), MAX_SIDE) : 1;
}
