import { StrictMath } from "@basalt/core";
import type { BuiltShape } from "../collider/build_shape.ts";
import {
  add,
  dot,
  type Isometry,
  lengthOf,
  scaled,
  unit,
  UNTURNED,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { Tagged } from "../query/loose.ts";
import type { Impact, Probe } from "../query/probe.ts";
import type { Character } from "./character.ts";

/** A character keeps this far from everything, so that neither seams nor the few millimetres of error in a cast catch it. */
export const SKIN = 0.02;
/** How far past its goal a sweep looks, to keep that distance also from what it nears at a slant. */
const LOOK_AHEAD = 10 * SKIN;
const MAX_SLIDES = 5;

export interface Sweep {
  readonly end: Vector;
  /** What stopped it, and the motion that was left. */
  readonly impact: Impact | undefined;
  readonly rest: Vector;
}

export interface Slide {
  readonly end: Vector;
  /** What it ran into that was too steep to walk up. */
  readonly walls: readonly Impact[];
}

/**
 * What something does to a character that is inside it. A loose body moves away by itself, a driven one
 * shoves it as far as there is room, and scenery puts it outside.
 */
export type Force = "yields" | "shoves" | "expels";

/** Moves a character's cylinder about. Positions are those of its feet. */
export class Sweeper {
  readonly #shape: BuiltShape;
  /** Half a skin larger, since shapes that just touch have no clear normal. */
  readonly #padded: BuiltShape;
  readonly #slim: BuiltShape;
  readonly #halfHeight: number;
  readonly #leastUp: number;

  constructor(readonly probe: Probe, { radius, height, maxSlope }: Character["options"]) {
    this.#halfHeight = height / 2;
    const cylinder = (padding: number, widening = padding): BuiltShape => ({
      shape: new probe.space.rapier.Cylinder(height / 2 + padding, radius + widening),
      reach: height / 2 + radius + 2 * padding,
    });
    this.#shape = cylinder(0);
    this.#padded = cylinder(SKIN / 2);
    this.#slim = cylinder(0, -SKIN);
    this.#leastUp = StrictMath.cos(maxSlope) - 1e-3;
  }

  isFloor({ normal }: Impact): boolean {
    return normal.y >= this.#leastUp;
  }

  /** Whether slopes that are too steep hold it up between them. It then stands, or it could never jump out. */
  isWedged(feet: Vector): boolean {
    const { end, impact } = this.drift(feet, { x: 0, y: -LOOK_AHEAD, z: 0 });
    return impact !== undefined && !this.isFloor(impact) && feet.y - end.y < SKIN;
  }

  /** Gets out of whatever has moved into it, or it was put in. `forceOf` says how each thing acts on it. */
  freed(feet: Vector, forceOf: (record: Tagged) => Force): { feet: Vector; isCrushed: boolean } {
    let isCrushed = false;
    for (let round = 0; round < 4; round++) {
      const overlaps = this.probe.overlaps(this.#padded, this.#at(feet))
        .filter(({ record }) => forceOf(record) !== "yields");
      // At a seam the way out of one box leads into the next, so the most upward way goes first.
      const [first] = overlaps.sort((a, b) => b.normal.y - a.normal.y || b.depth - a.depth);
      if (!first || !(lengthOf(first.normal) > 0.5)) break;
      const push = scaled(first.normal, first.depth + SKIN / 2);
      if (forceOf(first.record) === "expels") {
        feet = add(feet, push);
        continue;
      }
      const { accepts } = this.probe;
      this.probe.accepts = (record) =>
        accepts(record) && record.owner !== first.record.owner && forceOf(record) !== "yields";
      const { end } = this.drift(feet, push);
      this.probe.accepts = accepts;
      isCrushed = first.depth - dot(add(end, feet, -1), first.normal) > 2 * SKIN;
      feet = end;
      if (isCrushed) break;
    }
    return { feet, isCrushed };
  }

  /** Goes straight, until it is a skin away from something. */
  sweep(from: Vector, motion: Vector): Sweep {
    const length = lengthOf(motion),
      free = { end: add(from, motion), impact: undefined, rest: ZERO };
    if (length < 1e-9) return free;
    const direction = scaled(motion, 1 / length),
      impact = this.#cast(from, direction, length + LOOK_AHEAD);
    if (!impact || !(lengthOf(impact.normal) > 0.5)) {
      return impact && impact.distance < length ? { ...free, end: from } : free;
    }
    const closing = Math.max(1e-6, -dot(direction, impact.normal)),
      allowed = impact.distance - SKIN / closing;
    if (allowed >= length) return free;
    // One that is nearer already backs off to a skin's distance: the way it came, unless that is far.
    return allowed >= 0 || closing > 0.5
      ? { end: add(from, direction, allowed), impact, rest: scaled(direction, length - allowed) }
      : { end: add(from, impact.normal, SKIN - impact.distance * closing), impact, rest: motion };
  }

  /** Walks level: up slopes at its whole speed, and along walls. */
  walk(from: Vector, motion: Vector): Slide {
    const walls: Impact[] = [], wanted = motion;
    for (let round = 0; round < MAX_SLIDES && dot(motion, wanted) > 0; round++) {
      const { end, impact, rest } = this.sweep(from, motion);
      from = end;
      if (!impact) break;
      const { normal } = impact,
        across = { x: normal.x, y: 0, z: normal.z },
        level = { x: rest.x, y: 0, z: rest.z };
      if (this.isFloor(impact)) {
        motion = { ...level, y: -dot(level, across) / normal.y };
        continue;
      }
      walls.push(impact);
      motion = lengthOf(across) < 1e-3 ? level : withoutPart(level, unit(across));
      // Turned back into an earlier wall, it is in a corner.
      if (walls.some((wall) => wall !== impact && dot(motion, wall.normal) < -1e-6)) break;
    }
    return { end: from, walls };
  }

  /** Goes any way, sliding off whatever is neither a floor under it nor a ceiling over it. */
  drift(from: Vector, motion: Vector): Sweep {
    let sweep = this.sweep(from, motion);
    for (
      let round = 1;
      round < MAX_SLIDES && sweep.impact && Math.abs(sweep.impact.normal.y) < this.#leastUp;
      round++
    ) {
      sweep = this.sweep(sweep.end, withoutPart(sweep.rest, sweep.impact.normal));
    }
    return sweep;
  }

  #cast(from: Vector, direction: Vector, range: number): Impact | undefined {
    const at = this.#at(from),
      impact = this.probe.castShape(this.#shape, at, direction, range, false);
    if (!impact || direction.y > -1 || impact.normal.y > 0.9999) return impact;
    // A rim that grazes a seam gets a slanted normal. If the ground is as near under a slimmer foot, it is level.
    const under = this.probe.castShape(
      this.#slim,
      at,
      direction,
      impact.distance + SKIN / 4,
      false,
    );
    return under && under.normal.y > impact.normal.y ? under : impact;
  }

  #at({ x, y, z }: Vector): Isometry {
    return { position: { x, y: y + this.#halfHeight, z }, rotation: UNTURNED };
  }
}

function withoutPart(motion: Vector, normal: Vector): Vector {
  return add(motion, normal, -Math.min(0, dot(motion, normal)));
}
