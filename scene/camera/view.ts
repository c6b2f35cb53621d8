/**
 * The **view** is the camera that one client draws through, with its window's aspect. It is
 * presentation, so each client may have another.
 *
 * @module
 */
import type { Entity, World } from "@basalt/core";
import { checkOptions, checkPositive, refuse } from "@basalt/core/support";
import { Camera } from "./camera.ts";
import { type CameraView, cameraView } from "./camera_view.ts";

/** Options for {@linkcode View}. */
export interface ViewOptions {
  /** The camera to draw through, simulation or transient. By default the first. */
  readonly camera?: Entity;
  /** The window's width over its height. By default the camera's own. */
  readonly aspect?: number;
}

/**
 * The transient resource that chooses the view. A world without one draws through its first camera.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Camera, Transform, View, viewCamera } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const { world } = Game.boot();
 * const player = world.spawn([Transform, Camera]);
 * assertEquals(viewCamera(world), player);
 * const drone = world.spawn([Transform({ y: 9 }), Camera], { transient: true });
 * world.insert(new View({ camera: drone, aspect: 4 / 3 }));
 * assertEquals(viewCamera(world), drone);
 * ```
 */
export class View {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The camera to draw through. While it is absent or gone, the first camera stands in. */
  camera: Entity | undefined;
  /** The window's width over its height. While it is absent, the camera's own counts. */
  aspect: number | undefined;

  /** Makes a view to insert. Its fields may be changed at any time. */
  constructor(options: ViewOptions = {}) {
    const action = "make a View";
    checkOptions(action, options, ["camera", "aspect"]);
    const { camera, aspect } = options;
    if (camera !== undefined && !Number.isSafeInteger(camera)) {
      refuse(action, "camera", "an entity", camera);
    }
    if (aspect !== undefined) checkPositive(action, "aspect", aspect);
    this.camera = camera;
    this.aspect = aspect;
  }
}

/** The camera of the {@linkcode View}, or else the first simulation one, or the first transient one. */
export function viewCamera(world: World): Entity | undefined {
  const chosen = world.tryResource(View)?.camera;
  if (chosen !== undefined && world.has(chosen, Camera)) return chosen;
  const cameras = world.query(Camera);
  return cameras.simulated().first() ?? cameras.first();
}

/** What {@linkcode viewCamera} sees just now, in the window's aspect, if there is any camera. */
export function currentView(world: World): CameraView | undefined {
  const camera = viewCamera(world);
  if (camera === undefined) return undefined;
  return cameraView(world, camera, { aspect: world.tryResource(View)?.aspect });
}
