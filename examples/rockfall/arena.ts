import {
  type Bundle,
  type GameBuilder,
  Schedules,
  StrictMath,
  type Vec3,
  type World,
} from "@basalt/core";
import { Collider, type ColliderOptions } from "@basalt/physics";
import { Camera, Transform, type TransformOptions } from "@basalt/scene";
import { HALF_WIDTH, SLOPE_RISE, SLOPE_RUN, STRIP_DEPTH } from "./field.ts";
import { Layer, Scenery } from "./shared.ts";

const THICKNESS = 1;
/** Walls are drawn low, so that they hide nothing. Their colliders are too high to bounce over. */
const DRAWN_WALL_HEIGHT = 1.2;
const SOLID_WALL_HEIGHT = 12;
/** The slope grips, to keep rocks tumbling. The strip is slick, or their corners would stop them. */
const FRICTION = { slope: 0.7, strip: 0, wall: 0 } as const;

/** The slope, the strip, their walls and the camera. */
export function installArena(game: GameBuilder): void {
  game.addSystem(Schedules.startup, buildArena);
}

function buildArena(world: World): void {
  for (const parts of [...sceneryBundles(), ...fenceBundles(), cameraBundle()]) world.spawn(parts);
}

function surface(kind: Scenery["kind"]): ColliderOptions {
  return { layers: Layer.scenery, friction: FRICTION[kind] };
}

/** A floor with a wall on each side, whose surface runs from the origin for `length` along z. */
function lane(kind: "slope" | "strip", length: number, pitch: number): Bundle[] {
  const sin = StrictMath.sin(pitch);
  const cos = StrictMath.cos(pitch);
  const along = length / 2;
  const place = (x: number, up: number): TransformOptions => (
    { x, y: up * cos - along * sin, z: up * sin + along * cos, pitch }
  );
  const floor: Vec3 = [2 * HALF_WIDTH, THICKNESS, Math.abs(length)];
  const walls = [-1, 1].map((side): Bundle => [
    Transform.from(place(side * (HALF_WIDTH + THICKNESS / 2), (DRAWN_WALL_HEIGHT - THICKNESS) / 2)),
    new Scenery("wall", [THICKNESS, DRAWN_WALL_HEIGHT + THICKNESS, floor[2]]),
    Collider.box(THICKNESS, 2 * SOLID_WALL_HEIGHT, floor[2], surface("wall")),
  ]);
  return [
    [
      Transform.from(place(0, -THICKNESS / 2)),
      new Scenery(kind, floor),
      Collider.box(...floor, surface(kind)),
    ],
    ...walls,
  ];
}

function sceneryBundles(): Bundle[] {
  const length = StrictMath.hypot(SLOPE_RUN, SLOPE_RISE);
  return [
    ...lane("slope", -length, StrictMath.atan2(SLOPE_RISE, SLOPE_RUN)),
    ...lane("strip", STRIP_DEPTH, 0),
  ];
}

/** Invisible fences keep the player off the slope and back from the edge. */
function fenceBundles(): Bundle[] {
  return [-THICKNESS / 2, STRIP_DEPTH + THICKNESS / 2].map((z) => [
    Transform({ z }),
    Collider.box(2 * HALF_WIDTH, 2 * SOLID_WALL_HEIGHT, THICKNESS, { layers: Layer.fence }),
  ]);
}

/** It sees the whole field from behind the player, in any window that is at least square. */
function cameraBundle(): Bundle {
  return [
    Transform.from({ y: 12, z: 19, lookAt: [0, 4.2, 0] }),
    Camera.perspective({ fov: 0.88, far: 150 }),
  ];
}
