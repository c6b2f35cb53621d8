/**
 * Measures along lists of points. Lengths are on the level.
 *
 * @module
 */
import type { Vector } from "../math/isometry.ts";

/** A place on a polyline, and the index of the point that comes after it. */
export interface Sample extends Vector {
  readonly next: number;
}

export function levelDistance(one: Vector, other: Vector): number {
  const dx = other.x - one.x, dz = other.z - one.z;
  return Math.sqrt(dx * dx + dz * dz);
}

export function distanceToSegment(point: Vector, from: Vector, to: Vector): number {
  const dx = to.x - from.x, dz = to.z - from.z;
  const pointX = point.x - from.x, pointZ = point.z - from.z;
  const along = pointX * dx + pointZ * dz;
  const share = along <= 0 ? 0 : Math.min(1, along / (dx * dx + dz * dz));
  const awayX = pointX - dx * share, awayZ = pointZ - dz * share;
  return Math.sqrt(awayX * awayX + awayZ * awayZ);
}

/** It leaves out the segments that are more than `height` above or below the point. */
export function distanceToLine(point: Vector, line: readonly Vector[], height: number): number {
  let least = Infinity;
  for (let index = 0; index < line.length; index++) {
    const from = line[Math.max(0, index - 1)];
    const to = line[index];
    if (point.y > Math.max(from.y, to.y) + height || point.y < Math.min(from.y, to.y) - height) {
      continue;
    }
    least = Math.min(least, distanceToSegment(point, from, to));
  }
  return least;
}

/** Places about `spacing` apart on the first `length` of a line. Each has the height of the next point. */
export function samplesOf(line: readonly Vector[], spacing: number, length: number): Sample[] {
  const samples: Sample[] = [];
  for (let next = 1; next < line.length; next++) {
    const from = line[next - 1];
    const to = line[next];
    const count = Math.ceil(levelDistance(from, to) / spacing);
    for (let index = 1; index <= count; index++) {
      if (samples.length * spacing >= length) return samples;
      const x = from.x + (to.x - from.x) * index / count;
      const z = from.z + (to.z - from.z) * index / count;
      samples.push({ x, y: to.y, z, next });
    }
  }
  return samples;
}
