import type { Vector } from "./isometry.ts";

/** A box along the world's axes. */
export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ: number;
}

export type WritableBounds = { -readonly [Side in keyof Bounds]: number };

/** Scratch space. Its fields start as fractions, so that writing one allocates nothing. */
export function newBounds(): WritableBounds {
  return { minX: 0.5, minY: 0.5, minZ: 0.5, maxX: 0.5, maxY: 0.5, maxZ: 0.5 };
}

/** The bounds of a ball that goes from one point to another. */
export function boundsAlong(from: Vector, to: Vector, radius: number): Bounds {
  return {
    minX: Math.min(from.x, to.x) - radius,
    minY: Math.min(from.y, to.y) - radius,
    minZ: Math.min(from.z, to.z) - radius,
    maxX: Math.max(from.x, to.x) + radius,
    maxY: Math.max(from.y, to.y) + radius,
    maxZ: Math.max(from.z, to.z) + radius,
  };
}

export function boundsAround(center: Vector, radius: number): Bounds {
  return boundsAlong(center, center, radius);
}

export function centerOf({ minX, minY, minZ, maxX, maxY, maxZ }: Bounds): Vector {
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2, z: (minZ + maxZ) / 2 };
}

export function halfSizeOf({ minX, minY, minZ, maxX, maxY, maxZ }: Bounds): Vector {
  return { x: (maxX - minX) / 2, y: (maxY - minY) / 2, z: (maxZ - minZ) / 2 };
}

export function intersects(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minZ <= b.maxZ && b.minZ <= a.maxZ &&
    a.minY <= b.maxY && b.minY <= a.maxY;
}

/** The stretch of a ray, from 0 on, that is within `margin` of the bounds along each axis. */
export function spanOfRay(
  bounds: Bounds,
  margin: number,
  origin: Vector,
  direction: Vector,
): [enter: number, leave: number] | undefined {
  let enter = 0;
  let leave = Infinity;
  const clip = (at: number, speed: number, min: number, max: number): void => {
    if (speed === 0) {
      if (at < min - margin || at > max + margin) leave = -1;
      return;
    }
    const one = (min - margin - at) / speed;
    const other = (max + margin - at) / speed;
    enter = Math.max(enter, Math.min(one, other));
    leave = Math.min(leave, Math.max(one, other));
  };
  clip(origin.x, direction.x, bounds.minX, bounds.maxX);
  clip(origin.y, direction.y, bounds.minY, bounds.maxY);
  clip(origin.z, direction.z, bounds.minZ, bounds.maxZ);
  return enter <= leave ? [enter, leave] : undefined;
}
