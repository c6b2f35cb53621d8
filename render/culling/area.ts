/**
 * An **area** is the space in which a camera keeps entities. It is given in the camera's own terms:
 * how far a point lies across the line of sight, above it, and at what depth along it.
 *
 * @module
 */
import type { ValueOf } from "@basalt/core";
import type { Camera, CameraView } from "@basalt/scene";
import type { Settings } from "./settings.ts";

type Lens = ValueOf<typeof Camera>;

/**
 * Two opposite faces of an area. A point that is `offset` from the line of sight lies
 * `abs(offset) * cosine - depth * sine - half` metres beyond the nearer one.
 */
export interface Sides {
  readonly cosine: number;
  readonly sine: number;
  readonly half: number;
}

export interface Area {
  readonly viewMatrix: Float64Array;
  readonly leftAndRight: Sides;
  readonly bottomAndTop: Sides;
  readonly near: number;
  readonly far: number;
  /** It also contains whatever is within this distance of the camera. `NO_REACH` for nothing. */
  readonly reach: number;
  /** How far beyond its faces an entity that is already kept stays kept. */
  readonly margin: number;
}

export const NO_REACH = -Infinity;

/** An orthographic area has no ends. Not `Infinity`, since the sphere test takes their middle. */
const ANY_DEPTH = 1e12;

/** What one camera has kept active, no other may drop. Not `Infinity`, which 0 cannot cancel. */
const UNLIMITED_MARGIN = Number.MAX_VALUE;

/** Where entities are drawn. */
export function renderArea(lens: Lens, view: CameraView, settings: Settings): Area {
  const margin = lens.orthographic ? settings.orthographicMargin : settings.perspectiveMargin;
  return makeArea(lens, view, settings.renderRadiusMultiplier, NO_REACH, margin);
}

/** Where entities are simulated. */
export function activeArea(lens: Lens, view: CameraView, settings: Settings): Area {
  return lens.orthographic
    ? makeArea(lens, view, settings.activeRadiusMultiplier, NO_REACH, UNLIMITED_MARGIN)
    : makeArea(lens, view, 1, settings.activeDistance, UNLIMITED_MARGIN);
}

function makeArea(
  { orthographic, near, far }: Lens,
  { viewMatrix, projectionMatrix }: CameraView,
  multiplier: number,
  reach: number,
  margin: number,
): Area {
  const sides = orthographic ? orthographicSides : perspectiveSides;
  return {
    viewMatrix,
    leftAndRight: sides(multiplier / projectionMatrix[0]),
    bottomAndTop: sides(multiplier / projectionMatrix[5]),
    near: orthographic ? -ANY_DEPTH : near,
    far: orthographic ? ANY_DEPTH : far,
    reach,
    margin,
  };
}

function orthographicSides(half: number): Sides {
  return { cosine: 1, sine: 0, half };
}

function perspectiveSides(slope: number): Sides {
  const length = Math.sqrt(1 + slope * slope);
  return { cosine: 1 / length, sine: slope / length, half: 0 };
}
