import type { Cylinder } from "../character/cylinder.ts";
import { SKIN } from "../character/obstacles.ts";
import { DRY } from "../fluid/fluids.ts";
import type { Vector } from "../math/isometry.ts";
import { type Blocks, isTooWideFor } from "../query/block_ground.ts";
import { canCollide, type ColliderInfo } from "../query/collider_info.ts";
import { fitsBlocks, type Footprint } from "../query/free_space.ts";
import type { Space } from "../space/space.ts";

/** The most that a character goes up or down at once when it is off its path: a block, and its skin. */
const MAX_RISE = 1.1;
/** How far apart the places are at which a line is checked, and how much of it is checked. */
const SAMPLE_SPACING = 0.25;
const MAX_CHECKED_LENGTH = 32;

/** Tells where one character can stand among the blocks. Where there are none, the ground is level. */
export class Footing {
  readonly #grounds: Blocks[] = [];
  readonly #body: Footprint;
  readonly #core: Footprint;

  constructor(readonly space: Space, record: ColliderInfo, { radius, height }: Cylinder) {
    this.#body = { halfX: radius, halfZ: radius, height, isRound: true };
    this.#core = { halfX: radius / 2, halfZ: radius / 2, height, isRound: true };
    for (const ground of [space.blockGround, ...space.manualGrounds.values()]) {
      if (ground && canCollide(record, ground.record) && !isTooWideFor(ground.blocks, radius)) {
        this.#grounds.push(ground.blocks);
      }
    }
  }

  /** The top of the highest block under a disc that is within `MAX_RISE` of `y`, or NaN. */
  floorAt(x: number, y: number, z: number, radius: number): number {
    let floor = -Infinity;
    for (const blocks of this.#grounds) floor = Math.max(floor, floorOf(blocks, x, y, z, radius));
    return floor >= y - MAX_RISE ? floor : NaN;
  }

  /** The lowest of the floors under the corners of a square, or NaN if one has none. */
  floorAround(x: number, y: number, z: number, half: number): number {
    return Math.min(
      this.floorAt(x - half, y, z - half, 0),
      this.floorAt(x + half, y, z - half, 0),
      this.floorAt(x - half, y, z + half, 0),
      this.floorAt(x + half, y, z + half, 0),
    );
  }

  /** Whether sliding round a character on the way to `goal` would take it towards a fall close by. */
  slidesToFall({ x, y, z }: Vector, goal: Vector, other: Vector): boolean {
    const radius = this.#body.halfX;
    const toX = other.x - x, toZ = other.z - z;
    const side = Math.sign(toX * (goal.z - z) - toZ * (goal.x - x));
    if (side === 0 || Number.isNaN(this.floorAt(x, y, z, radius))) return false;
    const scale = side * radius / 2 / Math.sqrt(toX * toX + toZ * toZ);
    return Number.isNaN(this.floorAt(x - toZ * scale, y, z + toX * scale, 0));
  }

  /** Whether the middle of its body is out of the blocks, so that it slides round any that it meets. */
  nearlyFits(x: number, y: number, z: number): boolean {
    return this.fits(x, y, z, this.#core);
  }

  fits(x: number, y: number, z: number, body: Footprint = this.#body): boolean {
    return this.#grounds.every((blocks) => fitsBlocks(blocks, body, x, y + SKIN, z, 0));
  }

  isInFluid(x: number, y: number, z: number): boolean {
    const { fluids } = this.space;
    if (!fluids) return false;
    const { halfX: radius } = this.#body;
    const minX = x - radius, minY = y + SKIN, minZ = z - radius;
    const maxX = x + radius, maxY = y + 0.5, maxZ = z + radius;
    return fluids.immersionOf({ minX, minY, minZ, maxX, maxY, maxZ }) !== DRY;
  }

  /** Whether it can walk straight to a place, if it may slide round corners that it only brushes. */
  canWalk(from: Vector, to: Vector): boolean {
    const radius = this.#core.halfX;
    const dx = to.x - from.x, dz = to.z - from.z;
    const length = Math.sqrt(dx * dx + dz * dz);
    // Its last part may lead over an edge or up to a step.
    const checked = Math.min(MAX_CHECKED_LENGTH, length - 3 * radius);
    const isOnBlocks = !Number.isNaN(this.floorAt(from.x, from.y, from.z, radius));
    for (let along = SAMPLE_SPACING; along < checked; along += SAMPLE_SPACING) {
      const x = from.x + dx * along / length, z = from.z + dz * along / length;
      if (!this.nearlyFits(x, to.y, z)) return false;
      if (isOnBlocks && !(this.floorAt(x, to.y, z, 2 * radius) > to.y - 0.1)) return false;
    }
    return true;
  }
}

function floorOf(blocks: Blocks, x: number, y: number, z: number, radius: number): number {
  let floor = -Infinity;
  for (let cellX = Math.floor(x - radius); cellX <= x + radius; cellX++) {
    for (let cellZ = Math.floor(z - radius); cellZ <= z + radius; cellZ++) {
      for (
        let cellY = Math.floor(y + MAX_RISE);
        cellY + 1 > Math.max(floor, y - MAX_RISE);
        cellY--
      ) {
        const boxes = blocks.solidAt(cellX, cellY, cellZ);
        if (!boxes) continue;
        for (const { min, max } of boxes) {
          const top = cellY + max[1];
          if (top > y + MAX_RISE || top <= floor) continue;
          const awayX = Math.max(0, cellX + min[0] - x, x - cellX - max[0]);
          const awayZ = Math.max(0, cellZ + min[2] - z, z - cellZ - max[2]);
          if (awayX * awayX + awayZ * awayZ <= radius * radius) floor = top;
        }
      }
    }
  }
  return floor;
}
