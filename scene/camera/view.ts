/**
 * The **view** is the camera that one client draws through, with its window's aspect. It is
 * presentation, so each client may have another.
 *
 * @module
 */
import { type Entity, rowOf, type World } from "@basalt/core";
import { checkOptions, checkPositive, refuse } from "@basalt/core/support";
import { DrawnPoses } from "../interpolation/drawn_poses.ts";
import { Transform } from "../transform/transform.ts";
import { currentPose } from "../world_transform/current_pose.ts";
import { Camera } from "./camera.ts";
import { type CameraView, type CameraViewOptions, viewThrough } from "./camera_view.ts";
import { applyLook, checkLook, type Look } from "./look.ts";

/** Options for {@linkcode View}. */
export interface ViewOptions {
  /** The camera to draw through, simulation or transient. By default the first. */
  readonly camera?: Entity;
  /** The window's width over its height. By default the camera's own. */
  readonly aspect?: number;
  /** The delta axes that turn the camera. */
  readonly look?: Look;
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
  /** The delta axes that turn the camera. What no step has latched of them yet turns the view at once. */
  look: Look | undefined;

  /** Makes a view to insert. Its fields may be changed at any time. */
  constructor(options: ViewOptions = {}) {
    const action = "make a View";
    checkOptions(action, options, ["camera", "aspect", "look"]);
    const { camera, aspect, look } = options;
    if (camera !== undefined && !Number.isSafeInteger(camera)) {
      refuse(action, "camera", "an entity", camera);
    }
    if (aspect !== undefined) checkPositive(action, "aspect", aspect);
    if (look !== undefined) checkLook(action, look);
    this.look = look;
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

/** What {@linkcode viewCamera} sees from where it is drawn, in the window's aspect, if there is any camera. */
export function currentView(world: World): CameraView | undefined {
  const camera = viewCamera(world);
  if (camera === undefined) return undefined;
  const { aspect, look } = world.tryResource(View) ?? {};
  return viewThrough(world, camera, { aspect }, (_world, _camera, pose) => {
    findDrawnPose(world, camera, pose);
    if (look) applyLook(world, camera, look, pose);
  });
}

/** As `cameraView`, but from where the camera is drawn in this frame: for a second player's half of a screen. */
export function drawnView(
  world: World,
  camera: Entity,
  options: CameraViewOptions = {},
): CameraView {
  return viewThrough(world, camera, options, findDrawnPose);
}

function findDrawnPose(world: World, camera: Entity, out: Float64Array): void {
  if (world.has(camera, Transform)) new DrawnPoses(world).read(rowOf(camera), out);
  else currentPose(world, camera, out);
}
