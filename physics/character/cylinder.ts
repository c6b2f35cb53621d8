/**
 * Sweeps an upright cylinder against blocks and other cylinders exactly, with no call to Rapier.
 *
 * @module
 */
import type { Vector } from "../math/isometry.ts";
import { type Blocks, CUBE, type ShapeBox } from "../query/block_ground.ts";
import type { ColliderInfo } from "../query/collider_info.ts";

/** What a sweep ran into. */
export interface SweepHit {
  readonly record: ColliderInfo;
  readonly distance: number;
  /** Out of what was hit. */
  readonly normal: Vector;
  /** A height that it reaches at least. */
  readonly top: number;
}

export interface Cylinder {
  readonly radius: number;
  readonly height: number;
}

const UP: Vector = { x: 0, y: 1, z: 0 };
export const DOWN: Vector = { x: 0, y: -1, z: 0 };
const TOUCHING = 1e-9;

/** Finds the first touch of one cylinder on a straight way. One that starts in something may leave it. */
export class CylinderCast {
  hit: SweepHit | undefined;

  /** `from` is the middle of its base, and `direction` a unit vector. Each touch shortens `range`. */
  constructor(
    readonly cylinder: Cylinder,
    readonly from: Vector,
    readonly direction: Vector,
    public range: number,
  ) {}

  againstCylinder(record: ColliderInfo, { x, y, z }: Vector, { radius, height }: Cylinder): void {
    const { from, direction } = this;
    const reach = this.cylinder.radius + radius;
    // Most of a crowd is behind it or off to the side.
    const toX = x - from.x;
    const toZ = z - from.z;
    const ahead = toX * direction.x + toZ * direction.z;
    const outside = toX * toX + toZ * toZ - reach * reach;
    if (outside > 0 && (ahead <= 0 || ahead * ahead < outside * (1 - direction.y * direction.y))) {
      return;
    }
    this.#againstPrism(record, x, z, 0, 0, reach, y, y + height);
  }

  againstBlocks(record: ColliderInfo, blocks: Blocks): void {
    const { from, direction, range, cylinder: { radius, height } } = this;
    const toX = from.x + range * direction.x;
    const toY = from.y + range * direction.y;
    const toZ = from.z + range * direction.z;
    const { bounds } = blocks;
    const firstX = Math.max(bounds.minX, Math.floor(Math.min(from.x, toX) - radius));
    // Straight up or down, only what lies beyond its head or its feet can stop it.
    const lowest = direction.y === 1 ? from.y + height - 2 * TOUCHING : Math.min(from.y, toY);
    const highest = direction.y === -1 ? from.y + 2 * TOUCHING : Math.max(from.y, toY) + height;
    const firstY = Math.max(bounds.minY, Math.floor(lowest));
    const firstZ = Math.max(bounds.minZ, Math.floor(Math.min(from.z, toZ) - radius));
    const endX = Math.min(bounds.maxX, Math.max(from.x, toX) + radius);
    const endY = Math.min(bounds.maxY, highest);
    const endZ = Math.min(bounds.maxZ, Math.max(from.z, toZ) + radius);
    for (let x = firstX; x < endX; x++) {
      for (let z = firstZ; z < endZ; z++) {
        // Cubes on top of each other are one prism, from `bottom` up.
        let bottom = firstY;
        let y = firstY;
        for (; y < endY; y++) {
          const solid = blocks.solidAt(x, y, z);
          if (solid === CUBE) continue;
          if (y > bottom) this.#againstPrism(record, x + 0.5, z + 0.5, 0.5, 0.5, radius, bottom, y);
          bottom = y + 1;
          if (solid !== undefined) this.#againstShape(record, solid, x, y, z);
        }
        if (y > bottom) this.#againstPrism(record, x + 0.5, z + 0.5, 0.5, 0.5, radius, bottom, y);
      }
    }
  }

  #againstShape(
    record: ColliderInfo,
    boxes: readonly ShapeBox[],
    x: number,
    y: number,
    z: number,
  ): void {
    for (const { min, max } of boxes) {
      const halfX = (max[0] - min[0]) / 2, halfZ = (max[2] - min[2]) / 2;
      const centerX = x + min[0] + halfX, centerZ = z + min[2] + halfZ;
      const { radius } = this.cylinder;
      this.#againstPrism(record, centerX, centerZ, halfX, halfZ, radius, y + min[1], y + max[1]);
    }
  }

  /** The cylinder's axis must stay `radius` away from an upright box. */
  #againstPrism(
    record: ColliderInfo,
    centerX: number,
    centerZ: number,
    halfX: number,
    halfZ: number,
    radius: number,
    bottom: number,
    top: number,
  ): void {
    const { from, direction: { x: speedX, y: speedY, z: speedZ } } = this;
    const startX = from.x - centerX, startZ = from.z - centerZ;

    // The stretch of the way on which the two are level with each other.
    const lowest = bottom - this.cylinder.height;
    if (speedY >= 0 && from.y >= top - TOUCHING) return;
    if (speedY <= 0 && from.y <= lowest + TOUCHING) return;
    const enter = speedY === 0 ? -Infinity : ((speedY > 0 ? lowest : top) - from.y) / speedY;
    const leave = speedY === 0 ? Infinity : ((speedY > 0 ? top : lowest) - from.y) / speedY;
    let distance = Math.max(0, enter);
    if (distance > this.range) return;

    let awayX = beyond(startX + distance * speedX, halfX);
    let awayZ = beyond(startZ + distance * speedZ, halfZ);
    if (Math.sqrt(awayX * awayX + awayZ * awayZ) < radius - TOUCHING) {
      if (enter >= -TOUCHING) return this.#note(record, distance, speedY > 0 ? DOWN : UP, top);
    } else {
      distance = Math.max(
        distance,
        entryOf(startX, speedX, halfX + radius),
        entryOf(startZ, speedZ, halfZ + radius),
      );
      if (distance > this.range) return;
      const x = startX + distance * speedX, z = startZ + distance * speedZ;
      if (Math.abs(x) > halfX + radius + TOUCHING) return;
      if (Math.abs(z) > halfZ + radius + TOUCHING) return;
      if (Math.abs(x) > halfX && Math.abs(z) > halfZ) {
        const cornerX = startX - Math.sign(x) * halfX, cornerZ = startZ - Math.sign(z) * halfZ;
        distance = Math.max(distance, entryOfCircle(cornerX, cornerZ, speedX, speedZ, radius));
      }
      if (distance > this.range || distance >= leave) return;
      awayX = beyond(startX + distance * speedX, halfX);
      awayZ = beyond(startZ + distance * speedZ, halfZ);
    }
    const away = Math.sqrt(awayX * awayX + awayZ * awayZ);
    if (awayX * speedX + awayZ * speedZ >= -TOUCHING * away) return;
    this.#note(record, distance, { x: awayX / away, y: 0, z: awayZ / away }, top);
  }

  #note(record: ColliderInfo, distance: number, normal: Vector, top: number): void {
    if (this.hit && distance >= this.range) return;
    this.hit = { record, distance, normal, top };
    this.range = distance;
  }
}

/** How far, and which way, a number lies outside the range from `-half` to `half`. */
function beyond(at: number, half: number): number {
  return at > half ? at - half : at < -half ? at + half : 0;
}

/** When a moving number comes into the range from `-half` to `half`. */
function entryOf(at: number, speed: number, half: number): number {
  if (speed === 0) return Math.abs(at) <= half ? 0 : Infinity;
  return ((speed > 0 ? -half : half) - at) / speed;
}

/** When a moving point comes into a circle about the origin. */
function entryOfCircle(
  x: number,
  z: number,
  speedX: number,
  speedZ: number,
  radius: number,
): number {
  const speedSquared = speedX * speedX + speedZ * speedZ;
  const outward = x * speedX + z * speedZ;
  const discriminant = outward * outward - speedSquared * (x * x + z * z - radius * radius);
  return outward >= 0 || discriminant <= 0
    ? Infinity
    : (-outward - Math.sqrt(discriminant)) / speedSquared;
}

/** How deep one cylinder is in another, and its shortest way out. Each place is the middle of a base. */
export function overlapOfCylinders(
  at: Vector,
  own: Cylinder,
  otherAt: Vector,
  other: Cylinder,
  padding: number,
): { depth: number; normal: Vector } | undefined {
  const x = at.x - otherAt.x;
  const z = at.z - otherAt.z;
  const apart = Math.sqrt(x * x + z * z);
  const aside = own.radius + other.radius + padding - apart;
  if (aside <= 0) return undefined;
  const up = otherAt.y + other.height + padding - at.y;
  const down = at.y + own.height + padding - otherAt.y;
  if (up <= 0 || down <= 0) return undefined;
  if (up < aside && up <= down) return { depth: up, normal: UP };
  if (down < aside) return { depth: down, normal: DOWN };
  return {
    depth: aside,
    normal: apart > 0 ? { x: x / apart, y: 0, z: z / apart } : { x: 1, y: 0, z: 0 },
  };
}
