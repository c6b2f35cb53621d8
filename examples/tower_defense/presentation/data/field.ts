import type { Vec3 } from "@basalt/core";
import { cornersOf } from "../../../common/framing.ts";
import type { Point } from "../../shared/ground.ts";
import type { Level } from "../../shared/level.ts";
import { LIFE_SIZE_SPAN } from "./config.ts";

/** Where a level lies, and how large its figures are drawn. */
export class Field {
  static readonly transient = true;
  readonly min: Point;
  readonly max: Point;
  readonly scale: number;
  /** What the camera keeps in view: the room that a tower or the keep would need at each point. */
  readonly outline: readonly Vec3[];

  constructor(readonly level: Level) {
    const points = [...level.path, ...level.spots];
    const xs = points.map(({ x }) => x), zs = points.map(({ z }) => z);
    const min = this.min = { x: Math.min(...xs), z: Math.min(...zs) };
    const max = this.max = { x: Math.max(...xs), z: Math.max(...zs) };
    this.scale = Math.max(1, (max.x - min.x) / LIFE_SIZE_SPAN, (max.z - min.z) / LIFE_SIZE_SPAN);
    const room = 1.6 * this.scale;
    const keep = level.path.at(-1)!;
    const wall = 2 * this.scale;
    this.outline = [
      ...cornersOf([min.x - room, 0, min.z - room], [max.x + room, 0, max.z + room]),
      ...cornersOf([min.x, 0, min.z], [max.x, 2 * room, max.z]),
      ...cornersOf([keep.x - wall, 0, keep.z - wall], [keep.x + wall, wall, keep.z + wall]),
    ];
  }

  /** Whether another level has the same ground, as it does after most restores. */
  fits({ path, spots }: Level): boolean {
    return samePoints(path, this.level.path) && samePoints(spots, this.level.spots);
  }
}

function samePoints(some: readonly Point[], others: readonly Point[]): boolean {
  return some.length === others.length &&
    some.every(({ x, z }, index) => x === others[index].x && z === others[index].z);
}
