/**
 * A **follow camera** looks at a target from a fixed angle and distance. The point that it looks at
 * is its **focus**, which approaches the target smoothly. It is presentation, and changes no digest.
 *
 * @module
 */
import {
  type Entity,
  type Feature,
  Phases,
  Schedules,
  smoothTo,
  StrictMath,
  type Vec3,
  type Vec3Like,
  type World,
} from "@basalt/core";
import {
  checkFinite,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkVector,
  oncePerGame,
  refuse,
  watchRestores,
} from "@basalt/core/support";
import { drawnPoseOf } from "../interpolation/drawn_poses.ts";
import { watchTeleports } from "../interpolation/teleport_watch.ts";
import { addTransientSystem, MoveTransients } from "../support/frame_order.ts";
import { Transform } from "../transform/transform.ts";
import { Camera, type PerspectiveOptions } from "./camera.ts";
import { View } from "./view.ts";

/** Options for {@linkcode installFollowCamera}. */
export interface FollowCameraOptions {
  /** Gives the entity or the point to look at, in each frame. The camera waits while there is none. */
  readonly target: (world: World) => Entity | Vec3Like | undefined;
  /** Added to the target's position, in world space: to look at a head rather than at feet. */
  readonly offset?: Vec3Like;
  /** The metres from the focus to the camera. By default 10. */
  readonly distance?: number;
  /** The direction of view about +Y, in radians. By default 0, which looks along -Z. */
  readonly yaw?: number;
  /** The angle of view above the horizon, from -pi / 2 to pi / 2. By default -0.6, which looks down. */
  readonly pitch?: number;
  /** The wall seconds in which the focus covers half the way to the target. By default 0.15. */
  readonly halfLife?: number;
  /** The metres that must fit across the picture at the focus. A narrow window widens the lens. */
  readonly minWidth?: number;
  /** The lens, as for `Camera.perspective`. */
  readonly lens?: PerspectiveOptions;
}

/**
 * The transient resource that controls the camera of {@linkcode installFollowCamera}. Its fields
 * may be changed at any time.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { FollowCamera, installFollowCamera } from "@basalt/scene";
 *
 * using game = Game.boot({ features: [installFollowCamera({ target: () => [0, 0, 0] })] });
 * game.world.resource(FollowCamera).distance = 20; // zooms out
 * game.world.resource(FollowCamera).shake = 0.2; // after an explosion
 * ```
 */
export class FollowCamera {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The metres from the focus to the camera. */
  distance = 10;
  /** The direction of view about +Y, in radians. */
  yaw = 0;
  /** The angle of view above the horizon, in radians. */
  pitch: number = -0.6;
  /** How far the camera shakes, in metres. It halves every 0.06 wall seconds. */
  shake = 0;
}

const SHAKE_HALF_LIFE = 0.06;
/** A target has teleported if in one frame it moves more than both of these: metres, and camera distances. */
const TELEPORT_METRES = 100;
const TELEPORT_DISTANCES = 10;
/** Physics also marks small corrections as teleports, and the camera should not jerk at those. */
const NUDGE_METRES = 2;
const OPTIONS = ["target", "offset", "distance", "yaw", "pitch", "halfLife", "minWidth", "lens"];

/**
 * Makes the feature that spawns a transient camera, has the `View` draw through it, and moves it
 * after a target. It runs on wall time, so it also moves during a pause or a hit-stop.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { currentView, installFollowCamera, Transform } from "@basalt/scene";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * const Player = tag("Player");
 * const camera = installFollowCamera({ target: (world) => world.query(Player).first() });
 * using game = Game.boot({ features: [camera] });
 * game.world.spawn([Player, Transform({ x: 40 })]);
 * game.step();
 * assertAlmostEquals(currentView(game.world)!.worldToScreen(40, 0, 0)!.x, 0.5);
 * ```
 */
export function installFollowCamera(options: FollowCameraOptions): Feature {
  const action = "install a follow camera";
  checkOptions(action, options, OPTIONS);
  const defaults = new FollowCamera();
  const { distance = defaults.distance, yaw = defaults.yaw, pitch = defaults.pitch } = options;
  const { target, offset = [0, 0, 0], halfLife = 0.15, minWidth = 0 } = options;
  if (typeof target !== "function") refuse(action, "target", "a function of the world", target);
  checkControls(action, { distance, yaw, pitch, shake: 0 });
  checkVector(action, "offset", offset);
  checkNonNegative(action, "halfLife", halfLife);
  checkNonNegative(action, "minWidth", minWidth);
  const lens = Camera.perspective(options.lens);
  const [offsetX, offsetY, offsetZ] = offset;

  const install: Feature = (game) => {
    const follow = game.world.insert(Object.assign(new FollowCamera(), { distance, yaw, pitch }));
    const focus: Vec3 = [0, 0, 0];
    const teleports = watchTeleports(game.world);
    const kindOfRestore = watchRestores(game.world);
    let lastGoal: Vec3 = [0, 0, 0];
    let hasFocus = false;
    // The wall time that the focus has yet to use, which is 0 when `present` repeats a frame.
    let dt = 0;
    let camera: Entity;
    let fov: number | undefined;

    function spawnFollowCamera(world: World): void {
      camera = world.spawn([Transform, lens], { transient: true });
      (world.tryResource(View) ?? world.insert(new View())).camera = camera;
    }

    function advanceFollowCamera(world: World): void {
      dt = world.clock.unscaledDt;
      follow.shake = smoothTo(follow.shake, 0, dt, SHAKE_HALF_LIFE);
    }

    function moveFollowCamera(world: World): void {
      if (!world.isAlive(camera)) return;
      const followed = target(world);
      const point = pointOf(world, followed);
      const limit = teleports.hasTeleported
        ? NUDGE_METRES
        : Math.max(TELEPORT_METRES, TELEPORT_DISTANCES * follow.distance);
      teleports.hasTeleported = false;
      teleports.entity = typeof followed === "number" ? followed : undefined;
      if (point) {
        const goal: Vec3 = [point[0] + offsetX, point[1] + offsetY, point[2] + offsetZ];
        const isSmoothed = hasFocus && halfLife > 0 && isWithin(lastGoal, goal, limit);
        for (let axis = 0; axis < 3; axis++) {
          focus[axis] = isSmoothed ? smoothTo(focus[axis], goal[axis], dt, halfLife) : goal[axis];
        }
        lastGoal = goal;
        hasFocus = true;
      }
      dt = 0;
      fov ??= world.get(camera, Camera).fov;
      placeCamera(world, camera, focus, { fov, minWidth });
    }

    game.addSystem(Schedules.startup, spawnFollowCamera, { transient: true })
      .addSystem(Phases.frameBegin, advanceFollowCamera, { transient: true })
      // A loaded game's target may be anywhere, and the camera should not fly there.
      .onRestore(() => {
        if (kindOfRestore() === "jump") hasFocus = false;
      });
    addTransientSystem(game, MoveTransients, moveFollowCamera);
  };
  const settings = [target, [...offset], distance, yaw, pitch, halfLife, minWidth, {
    ...options.lens,
  }];
  return oncePerGame(install, { name: "a follow camera", options: settings });
}

function checkControls(action: string, follow: FollowCamera): void {
  const { distance, yaw, pitch, shake } = follow;
  checkPositive(action, "distance", distance);
  checkFinite(action, "yaw", yaw);
  checkFinite(action, "shake", shake);
  if (!(Number.isFinite(pitch) && Math.abs(pitch) <= Math.PI / 2)) {
    refuse(action, "pitch", "in radians, from -pi / 2 to pi / 2", pitch);
  }
}

function isWithin(from: Vec3Like, to: Vec3Like, limit: number): boolean {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const z = to[2] - from[2];
  return x * x + y * y + z * z <= limit * limit;
}

function pointOf(
  world: World,
  target: Entity | Vec3Like | undefined,
): Vec3Like | undefined {
  if (target === undefined) return undefined;
  if (typeof target !== "number") {
    checkVector("move the follow camera", "the target", target);
    return target;
  }
  if (!world.isAlive(target)) return undefined;
  const { x, y, z } = drawnPoseOf(world, target);
  return [x, y, z];
}

function placeCamera(
  world: World,
  camera: Entity,
  [x, y, z]: Vec3Like,
  { fov, minWidth }: { readonly fov: number; readonly minWidth: number },
): void {
  const follow = world.resource(FollowCamera);
  checkControls("move the follow camera", follow);
  const { distance, yaw, pitch, shake } = follow;
  const lens = world.get(camera, Camera);
  const aspect = world.tryResource(View)?.aspect ?? lens.aspect;
  lens.fov = Math.max(fov, 2 * StrictMath.atan(minWidth / 2 / distance / aspect));

  // The top edge of a widened picture keeps its angle, or a tall window would be half sky.
  const at = world.get(camera, Transform);
  at.setEuler({ yaw, pitch: Math.max(-Math.PI / 2, pitch - (lens.fov - fov) / 2) });

  // Two unrelated frequencies make the shake look random.
  const sideways = shake * StrictMath.sin(2.4 * world.clock.frame);
  const upwards = shake * StrictMath.cos(3.7 * world.clock.frame);
  at.x = x - distance * at.forwardX + sideways * at.rightX;
  at.y = y - distance * at.forwardY + upwards;
  at.z = z - distance * at.forwardZ + sideways * at.rightZ;
}
