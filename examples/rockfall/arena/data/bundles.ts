import { type Bundle, Name, type Vec3 } from "@basalt/core";
import { Collider } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { HALF_DEPTH, HALF_WIDTH, Layers, SLOPE_RISE, SLOPE_RUN } from "../../shared/arena.ts";

const TOP_Z = -HALF_DEPTH - SLOPE_RUN, WALL_HEIGHT = SLOPE_RISE + 6;
const SCENERY = { layers: Layers.scenery, friction: 0.8 };

export function yardBundle(): Bundle {
  const slab = Collider.box(2 * HALF_WIDTH, 1, 2 * HALF_DEPTH, SCENERY);
  return [new Name("yard"), Transform({ y: -0.5 }), slab];
}

export function slopeBundle(): Bundle {
  const corners = [-HALF_WIDTH, HALF_WIDTH].flatMap((x): Vec3[] => [
    [x, 0, -HALF_DEPTH],
    [x, -1, -HALF_DEPTH],
    [x, SLOPE_RISE, TOP_Z],
    [x, -1, TOP_Z],
  ]);
  return [new Name("slope"), Transform, Collider.hull(corners, SCENERY)];
}

/** Runs the length of the yard and the slope. */
export function wallBundle(side: number): Bundle {
  return [
    new Name("wall"),
    Transform({ x: side * (HALF_WIDTH + 0.5), y: WALL_HEIGHT / 2 - 1, z: -SLOPE_RUN / 2 }),
    Collider.box(1, WALL_HEIGHT, HALF_DEPTH - TOP_Z, { layers: Layers.scenery, friction: 0 }),
  ];
}

/** Keeps the player in the yard, and lets rocks and shots through. */
export function fenceBundle(side: number): Bundle {
  const options = { layers: Layers.fence, collidesWith: Layers.player };
  return [
    new Name("fence"),
    Transform({ y: WALL_HEIGHT / 2 - 1, z: side * (HALF_DEPTH + 0.5) }),
    Collider.box(2 * HALF_WIDTH, WALL_HEIGHT, 1, options),
  ];
}
