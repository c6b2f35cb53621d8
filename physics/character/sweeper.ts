import { StrictMath } from "@basalt/core";
import { type Vector, ZERO } from "../math/isometry.ts";
import type { SweepHit } from "./cylinder.ts";
import { LOOK_AHEAD, type Obstacles, SKIN } from "./obstacles.ts";
import { add, dot, lengthOf, scaled, unit } from "./vectors.ts";

const MAX_SLIDES = 5;
/** Each of Rapier's casts rounds differently, by about this much. */
export const CAST_ROUNDING = 1e-3;

export interface Sweep {
  readonly end: Vector;
  /** What stopped it, and the motion that was left. */
  readonly impact: SweepHit | undefined;
  readonly rest: Vector;
}

export interface Slide {
  readonly end: Vector;
  /** What it ran into that was too steep to walk up. */
  readonly walls: readonly SweepHit[];
}

/** Moves a character's cylinder about. Positions are those of its feet. */
export class Sweeper {
  #maxSlope = NaN;
  #minNormalY = NaN;

  constructor(readonly obstacles: Obstacles) {}

  /** The least y that a floor's normal has. */
  get minNormalY(): number {
    const { maxSlope } = this.obstacles.controller.character.options;
    if (maxSlope !== this.#maxSlope) {
      this.#maxSlope = maxSlope;
      this.#minNormalY = StrictMath.cos(maxSlope) - 1e-3;
    }
    return this.#minNormalY;
  }

  isFloor({ normal }: { readonly normal: Vector }): boolean {
    return normal.y >= this.minNormalY;
  }

  /** Whether slopes that are too steep hold it up between them. It then stands, or it could never jump out. */
  isWedged(feet: Vector): boolean {
    const { end, impact } = this.slide(feet, { x: 0, y: -LOOK_AHEAD, z: 0 });
    return impact !== undefined && !this.isFloor(impact) && feet.y - end.y < SKIN;
  }

  /** Goes straight, until it is a skin away from something. */
  sweep(from: Vector, motion: Vector): Sweep {
    const length = lengthOf(motion);
    if (length < 1e-9) return unobstructed(add(from, motion));
    const direction = scaled(motion, 1 / length);
    const impact = this.obstacles.cast(from, direction, length + LOOK_AHEAD);
    if (!impact) return unobstructed(add(from, motion));
    if (!(lengthOf(impact.normal) > 0.5)) {
      return unobstructed(impact.distance < length ? from : add(from, motion));
    }
    const closing = Math.max(1e-6, -dot(direction, impact.normal));
    const allowed = impact.distance - SKIN / closing;
    if (allowed >= length) return unobstructed(add(from, motion));

    const rest = scaled(direction, length - allowed);
    if (allowed >= 0) return { end: add(from, direction, allowed), impact, rest };
    // One that is nearer already backs off to a skin's distance: the way it came, unless that is far.
    return closing > 0.5
      ? { end: this.#backOff(from, scaled(direction, -1), -allowed), impact, rest }
      : {
        end: this.#backOff(from, impact.normal, SKIN - impact.distance * closing),
        impact,
        rest: motion,
      };
  }

  /** Walks level: up slopes at its whole speed, and along walls. */
  walk(from: Vector, motion: Vector): Slide {
    const walls: SweepHit[] = [];
    const wanted = motion;
    for (let round = 0; round < MAX_SLIDES && dot(motion, wanted) > 0; round++) {
      const { end, impact, rest } = this.sweep(from, motion);
      from = end;
      if (!impact) break;
      const { normal } = impact;
      const level = { x: rest.x, y: 0, z: rest.z };
      if (this.isFloor(impact)) {
        motion = { x: level.x, y: -dot(level, normal) / normal.y, z: level.z };
        continue;
      }
      motion = alongWall(level, normal);
      const isInCorner = turnsInto(motion, walls);
      walls.push(impact);
      if (isInCorner) break;
    }
    return { end: from, walls };
  }

  /** Goes any way, sliding off whatever is neither a floor under it nor a ceiling over it. */
  slide(from: Vector, motion: Vector): Sweep {
    let sweep = this.sweep(from, motion);
    for (
      let round = 1;
      round < MAX_SLIDES && sweep.impact && Math.abs(sweep.impact.normal.y) < this.minNormalY;
      round++
    ) {
      sweep = this.sweep(sweep.end, clipAgainst(sweep.rest, sweep.impact.normal));
    }
    return sweep;
  }

  /** Goes back only as far as there is room, so that a roof cannot press it into the floor. */
  #backOff(from: Vector, direction: Vector, distance: number): Vector {
    const behind = distance > CAST_ROUNDING
      ? this.obstacles.cast(from, direction, distance + SKIN / 2)
      : undefined;
    return add(from, direction, behind ? Math.max(0, behind.distance - SKIN / 2) : distance);
  }
}

/** What is left of a level motion beside a wall. */
export function alongWall(motion: Vector, { x, z }: Vector): Vector {
  const across = { x, y: 0, z };
  return lengthOf(across) < 1e-3 ? motion : clipAgainst(motion, unit(across));
}

function turnsInto(motion: Vector, walls: readonly SweepHit[]): boolean {
  for (const { normal } of walls) if (dot(motion, normal) < -1e-6) return true;
  return false;
}

function unobstructed(end: Vector): Sweep {
  return { end, impact: undefined, rest: ZERO };
}

function clipAgainst(motion: Vector, normal: Vector): Vector {
  return add(motion, normal, -Math.min(0, dot(motion, normal)));
}
