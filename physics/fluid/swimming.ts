import type { Cylinder } from "../character/cylinder.ts";
import type { Vector } from "../math/isometry.ts";
import { DRY, type Fluids, type Immersion } from "./fluids.ts";

/** How much of a character is under the surface when it floats. */
const FLOATING_SHARE = 0.75;
/** How quickly a swimmer loses vertical speed, for each second. */
const DRAG = 4;
/** A swimmer's speed, as a share of what it was told to walk at. */
const SWIMMING_PACE = 0.5;

/** What a fluid does to a character in one step. Each multiplies something. */
export interface Swimming {
  readonly pace: number;
  /** It is negative where the fluid lifts the character. */
  readonly weight: number;
  readonly keptSpeed: number;
}

export function immersionOfCharacter(
  fluids: Fluids,
  { radius, height }: Cylinder,
  { x, y, z }: Vector,
): Immersion {
  if (fluids.isTooWide(radius)) return DRY;
  return fluids.immersionOf({
    minX: x - radius,
    minY: y,
    minZ: z - radius,
    maxX: x + radius,
    maxY: y + height,
    maxZ: z + radius,
  });
}

/** Gives nothing for a character that is dry. */
export function swimmingAt(
  fluids: Fluids,
  cylinder: Cylinder,
  feet: Vector,
  dt: number,
): Swimming | undefined {
  const immersion = immersionOfCharacter(fluids, cylinder, feet);
  if (immersion === DRY) return undefined;
  const depth = Math.min(1, immersion.share / FLOATING_SHARE);
  return {
    pace: 1 - (1 - SWIMMING_PACE) * depth,
    weight: 1 - immersion.lifted / FLOATING_SHARE,
    keptSpeed: 1 / (1 + DRAG * depth * dt),
  };
}
