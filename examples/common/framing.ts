import { type Entity, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { SceneSync } from "@basalt/render";
import { Camera, Transform, View } from "@basalt/scene";

/** The fractions of the window to leave empty. The HUD covers the top and the bottom. */
export const MARGIN = { top: 0.08, bottom: 0.15, side: 0.02 } as const;

export interface Angle {
  readonly yaw: number;
  readonly pitch: number;
  readonly fov: number;
}

/** Gives the view a transient camera of its own. */
export function installViewCamera(game: GameBuilder): void {
  game.addSystem(Schedules.startup, spawnViewCamera, { transient: true });
}

function spawnViewCamera(world: World): void {
  world.resource(View).camera = world.spawn([Transform, Camera], { transient: true });
}

export function cameraOf(world: World): Entity {
  return world.resource(View).camera!;
}

export function aspectOf(world: World): number {
  return world.resource(View).aspect ?? 16 / 9;
}

export function cornersOf(min: Readonly<Vec3>, max: Readonly<Vec3>): Vec3[] {
  return [min, max].flatMap(([x]) =>
    [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Vec3 => [x, y, z]))
  );
}

/** Moves the view's camera as close as it can be at that angle, with every point inside `MARGIN`. */
export function fitCamera(world: World, points: readonly Readonly<Vec3>[], angle: Angle): void {
  const at = world.get(cameraOf(world), Transform);
  const lens = world.get(cameraOf(world), Camera);
  at.setEuler({ yaw: angle.yaw, pitch: angle.pitch });
  const { rightX, rightY, rightZ, upX, upY, upZ, forwardX, forwardY, forwardZ } = at;

  // Each edge of the area inside the margins is a plane through the camera, with these slopes.
  const slope = Math.tan(angle.fov / 2);
  const side = slope * aspectOf(world) * (1 - 2 * MARGIN.side);
  const top = slope * (1 - 2 * MARGIN.top);
  const bottom = slope * (1 - 2 * MARGIN.bottom);
  // Push each plane out until it has passed every point.
  let toLeft = -Infinity;
  let toRight = -Infinity;
  let toTop = -Infinity;
  let toBottom = -Infinity;
  let nearest = -Infinity;
  let furthest = Infinity;
  for (const [x, y, z] of points) {
    const right = x * rightX + y * rightY + z * rightZ;
    const up = x * upX + y * upY + z * upZ;
    const back = -(x * forwardX + y * forwardY + z * forwardZ);
    toLeft = Math.max(toLeft, side * back - right);
    toRight = Math.max(toRight, side * back + right);
    toTop = Math.max(toTop, top * back + up);
    toBottom = Math.max(toBottom, bottom * back - up);
    nearest = Math.max(nearest, back);
    furthest = Math.min(furthest, back);
  }
  const back = Math.max((toLeft + toRight) / (2 * side), (toTop + toBottom) / (top + bottom));
  const right = (toRight - toLeft) / 2;
  const up = (toTop - toBottom + (bottom - top) * back) / 2;

  at.x = right * rightX + up * upX - back * forwardX;
  at.y = right * rightY + up * upY - back * forwardY;
  at.z = right * rightZ + up * upZ - back * forwardZ;
  lens.fov = angle.fov;
  lens.near = (back - nearest) / 5;
  lens.far = (back - furthest) * 8;
}

/**
 * Adds systems that position what is drawn, using only the game's state and the window's shape. They
 * run in `renderSync`, so `game.present()` runs them too, as it does after a load or for a screenshot.
 */
export function addPoses(game: GameBuilder, ...systems: ((world: World) => void)[]): void {
  for (const system of systems) game.addSystem(Schedules.renderSync, system, { before: SceneSync });
}
