/**
 * A **body** is what a search needs to know of an agent's size and abilities, rounded so that similar
 * agents share their searches. It stands on a square of whole cells, and is placed by the cell of that
 * square with the least x and z. Heights are in sixteenths of a block, as those of shapes are.
 *
 * @module
 */

export interface Body {
  /** One number for all the other fields. */
  readonly key: number;
  /** The side of its square, in cells. */
  readonly width: number;
  readonly height: number;
  readonly climb: number;
  readonly drop: number;
  readonly swims: boolean;
}

export const SIXTEENTHS = 16;
export const MAX_RADIUS = 4;
export const MAX_HEIGHT = 16;
export const MAX_CLIMB = 16;
/** A greater drop counts as no limit. */
const MAX_DROP = 127;
const ANY_DROP = 1 << 15;

/** Packs a body into 30 bits. The height is rounded up to eighths. */
export function bodyKeyOf(
  radius: number,
  height: number,
  climb: number,
  drop: number,
  swims: number,
): number {
  return swims | Math.ceil(2 * radius) - 1 << 1 | Math.ceil(height * 8) - 1 << 4 |
    Math.floor(climb * SIXTEENTHS) << 11 | Math.floor(Math.min(drop, MAX_DROP) * 8) << 20;
}

export function bodyOf(key: number): Body {
  const drop = 2 * (key >> 20);
  return {
    key,
    swims: (key & 1) === 1,
    width: (key >> 1 & 7) + 1,
    height: 2 * ((key >> 4 & 127) + 1),
    climb: key >> 11 & 511,
    drop: drop >= MAX_DROP * SIXTEENTHS ? ANY_DROP : drop,
  };
}
