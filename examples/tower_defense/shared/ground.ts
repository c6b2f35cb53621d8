/** A place on the ground. A view of a `Transform` is one too. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

export function distance(from: Point, to: Point): number {
  const dx = to.x - from.x, dz = to.z - from.z;
  return Math.sqrt(dx * dx + dz * dz); // Math.hypot differs between runtimes
}

/** Moves up to `stride` towards a point. Gives the stride left over, or undefined if it fell short. */
export function approach(
  mover: { x: number; z: number },
  to: Point,
  stride: number,
): number | undefined {
  const gap = distance(mover, to);
  if (gap <= stride) {
    mover.x = to.x;
    mover.z = to.z;
    return stride - gap;
  }
  mover.x += (to.x - mover.x) * stride / gap;
  mover.z += (to.z - mover.z) * stride / gap;
  return undefined;
}
