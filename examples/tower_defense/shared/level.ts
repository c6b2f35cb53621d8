import type { World } from "@basalt/core";
import type { Point } from "./ground.ts";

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
  /** Taken off the damage of each hit. */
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
  /** The lull before it starts. */
  readonly delay: number;
  /** Multiplies the health of its creeps. */
  readonly toughness: number;
  readonly groups: readonly Group[];
}

export interface Group {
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
