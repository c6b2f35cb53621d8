import type { World } from "@basalt/core";

/** Everything that a level file says, as plain data. Lengths are metres, and times seconds. */
export interface Level {
  readonly name: string;
  readonly gold: number;
  readonly lives: number;
  /** Creeps walk from the first point to the last. */
  readonly path: readonly Point[];
  /** Where towers can stand. Commands name a spot by its index. */
  readonly spots: readonly Point[];
  readonly creeps: readonly CreepKind[];
  readonly towers: readonly TowerKind[];
  readonly waves: readonly Wave[];
}

export interface CreepKind {
  readonly name: string;
  readonly health: number;
  /** Subtracted from the damage of each hit. */
  readonly armor: number;
  readonly speed: number;
  /** The gold that killing it earns. */
  readonly bounty: number;
  /** The lives that its escape costs. */
  readonly lives: number;
}

export interface TowerKind {
  readonly name: string;
  /** The first is built, and the rest are its upgrades. */
  readonly tiers: readonly Tier[];
}

export interface Tier {
  readonly cost: number;
  readonly range: number;
  readonly reload: number;
  readonly attack: Attack;
}

export type Attack =
  | { readonly type: "bolt"; readonly damage: number }
  | { readonly type: "shell"; readonly damage: number; readonly radius: number }
  | { readonly type: "frost"; readonly speedFactor: number; readonly seconds: number };

export interface Wave {
  /** The wait before it starts. */
  readonly delay: number;
  /** Multiplies the health of its creeps. */
  readonly toughness: number;
  readonly groups: readonly Group[];
}

interface Group {
  readonly creep: string;
  readonly count: number;
  readonly interval: number;
}

/** The resource that holds the level, so that a snapshot carries it. */
export class CurrentLevel {
  constructor(readonly level: Level) {}
}

export function levelOf(world: World): Level {
  return world.resource(CurrentLevel).level;
}

export function findKind<Kind extends { readonly name: string }>(
  kinds: readonly Kind[],
  name: string,
): Kind | undefined {
  return kinds.find((kind) => kind.name === name);
}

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
