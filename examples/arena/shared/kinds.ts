export type Kind = "hero" | "raider" | "giant";

/** What a fighter is doing. An attack is a `windup`, a `strike` and a `recover`. */
export type Stance = "ready" | "windup" | "strike" | "recover" | "roll" | "stagger";

export interface Build {
  /** Times the size of a person. */
  readonly scale: number;
  readonly health: number;
  readonly speed: number;
  /** In radians a second. */
  readonly turnSpeed: number;
  readonly damage: number;
  /** From its middle to the edge of whoever it strikes. */
  readonly reach: number;
  /** The cosine of how far to each side a strike reaches. */
  readonly arc: number;
  /** How many ticks each stance lasts. One with no `stagger` fights on through a hit. */
  readonly ticks: Readonly<Record<Exclude<Stance, "ready">, number>>;
}

export const TICK = 1 / 60;
export const RADIUS = 0.35;
export const HEIGHT = 1.8;

/** Counting the tick in which a roll starts as 0: the first that no strike hits, and how many there are. */
export const DODGE_START = 2;
export const DODGE_TICKS = 16;

export const KINDS: Readonly<Record<Kind, Build>> = {
  hero: {
    scale: 1,
    health: 100,
    speed: 5.2,
    turnSpeed: 16,
    damage: 20,
    reach: 1.7,
    arc: 0.3,
    ticks: { windup: 7, strike: 5, recover: 13, roll: 28, stagger: 16 },
  },
  raider: {
    scale: 1,
    health: 55,
    speed: 3.1,
    turnSpeed: 6,
    damage: 12,
    reach: 1.4,
    arc: 0.6,
    ticks: { windup: 32, strike: 5, recover: 34, roll: 0, stagger: 18 },
  },
  giant: {
    scale: 2.2,
    health: 320,
    speed: 2.1,
    turnSpeed: 2.4,
    damage: 30,
    reach: 3.5,
    arc: 0.45,
    ticks: { windup: 54, strike: 6, recover: 56, roll: 0, stagger: 0 },
  },
};
