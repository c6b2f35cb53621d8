import type { Entity, Vec3 } from "@basalt/core";
import type { CameraView } from "@basalt/scene";
import { updateBounds } from "../bounds/update_bounds.ts";
import { ownerOf } from "../dress/attached.ts";
import { type Intersection, type Material, type Mesh, type Object3D, Raycaster } from "../three.ts";
import type { StageInternals } from "./stage_internals.ts";

/** Options for {@linkcode Stage.pick}. */
export interface PickOptions {
  /** The camera entity to look through, as `cameraOf` shows it. By default the view's. */
  readonly camera?: Entity;
  /** The picture's width over its height. By default the view's, or the given camera's own. */
  readonly aspect?: number;
}

/** What lies under a screen point. */
export interface Picked {
  /** The entity that is drawn there; or if that is transient, its nearest simulation ancestor, if it has one. */
  readonly entity: Entity;
  /** Where the line of sight meets it, in the world. */
  readonly point: Vec3;
  /** How far that is from the camera, or from an orthographic one's near plane. */
  readonly distance: number;
  /** The three.js mesh or sprite that was met. */
  readonly object: Object3D;
}

export function pick(
  internals: StageInternals,
  eye: Entity,
  view: CameraView,
  x: number,
  y: number,
): Picked | undefined {
  const { world, scene, instances, mounts } = internals;
  const caster = new Raycaster();
  const hits: Intersection[] = [];
  // A sprite faces the camera, so it needs one.
  const camera = caster.camera = internals.cameras.picking.showing(eye, view);
  scene.updateMatrixWorld();
  // Not from the projection, whose depth range a WebGPU device changes.
  const { origin, direction } = view.screenToRay(x, y);
  caster.ray.origin.fromArray(origin);
  caster.ray.direction.fromArray(direction);
  scene.traverseVisible((object) => {
    const hasSurface = "isMesh" in object || "isSprite" in object;
    if (!hasSurface || !object.layers.test(camera.layers)) return;
    if (!object.frustumCulled) updateBounds(object);
    object.raycast(caster, hits);
  });
  for (const hit of hits.sort((a, b) => a.distance - b.distance)) {
    const { object, instanceId, point, distance } = hit;
    const material = materialAt(hit);
    const depth = view.worldToScreen(point.x, point.y, point.z)?.depth ?? 0;
    if (!material?.visible || depth < camera.near || depth > camera.far) continue;
    const drawn = mounts.entityOf(object) ?? instances.entityAt(object, instanceId!);
    if (drawn !== undefined) {
      return { entity: ownerOf(world, drawn), point: point.toArray(), distance, object };
    }
    if (material.depthWrite && !material.transparent) return undefined;
  }
}

function materialAt({ object, face }: Intersection): Material | undefined {
  const { material } = object as Mesh;
  return Array.isArray(material) ? material[face?.materialIndex ?? 0] : material;
}
