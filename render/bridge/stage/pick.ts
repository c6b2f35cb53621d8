import { type Entity, isTransient, type Vec3 } from "@basalt/core";
import { currentView } from "@basalt/scene";
import {
  type Intersection,
  type Mesh,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  Raycaster,
} from "../three.ts";
import type { StageParts } from "./stage_parts.ts";

/** What lies under a screen point. */
export interface Picked {
  /** The entity that is drawn there; or if that is transient, its nearest simulation ancestor, if it has one. */
  readonly entity: Entity;
  /** Where the line of sight meets it, in the world. */
  readonly point: Vec3;
  /** How far that is from the camera, or from an orthographic one's near plane. */
  readonly distance: number;
  /** The three.js mesh that was met. */
  readonly object: Object3D;
}

export function pick(
  parts: StageParts,
  camera: PerspectiveCamera | OrthographicCamera,
  x: number,
  y: number,
): Picked | undefined {
  const { world, scene, instances, mounts } = parts,
    caster = new Raycaster(),
    hits: Intersection[] = [];
  scene.updateMatrixWorld();
  // Not from the projection, whose depth range a WebGPU device changes.
  const view = currentView(world)!, { origin, direction } = view.screenToRay(x, y);
  caster.ray.origin.fromArray(origin);
  caster.ray.direction.fromArray(direction);
  scene.traverseVisible((object) => {
    if ((object as Mesh).isMesh && object.layers.test(camera.layers)) object.raycast(caster, hits);
  });
  for (
    const { object, instanceId, point, distance } of hits.sort((a, b) => a.distance - b.distance)
  ) {
    const depth = view.worldToScreen(point.x, point.y, point.z)?.depth ?? 0;
    if (depth < camera.near || depth > camera.far) continue;
    const drawn = mounts.entityOf(object) ?? instances.entityAt(object, instanceId!);
    if (drawn === undefined) {
      if (hidesWhatIsBehind(object as Mesh)) return undefined;
      continue;
    }
    let owner: Entity | undefined = drawn;
    while (owner !== undefined && isTransient(owner)) owner = world.parentOf(owner);
    return { entity: owner ?? drawn, point: point.toArray(), distance, object };
  }
}

function hidesWhatIsBehind({ material }: Mesh): boolean {
  return [material].flat().some(({ visible, depthWrite, transparent }) =>
    visible && depthWrite && !transparent
  );
}
