import { type Bundle, type Entity, Machine, Name, StrictMath, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import {
  type Build,
  DODGE_START,
  DODGE_TICKS,
  HEIGHT,
  type Kind,
  KINDS,
  RADIUS,
  type Stance,
  TICK,
} from "./kinds.ts";

export const Layers = { scenery: 1, fighters: 2, corpses: 4 } as const;

/** A place or a direction on the ground. */
export interface Flat {
  readonly x: number;
  readonly z: number;
}

export class Fighter {
  readonly stance: Machine<Stance> = new Machine<Stance>("ready");
  health: number;
  maxHealth: number;
  damage: number;
  arc: number;
  dodgeTicks = DODGE_TICKS;
  /** Where it wants to walk, of length 1 at full speed, and the yaw that it wants to face. */
  move: Flat = { x: 0, z: 0 };
  facing = 0;
  /** The direction in which a roll carries it, or a hit throws it. */
  dash: Flat = { x: 0, z: 0 };
  /** Whom its present strike has met, so that it hits none twice. */
  met: Entity[] = [];

  constructor(readonly kind: Kind = "raider") {
    const { health, damage, arc } = KINDS[kind];
    this.health = this.maxHealth = health;
    this.damage = damage;
    this.arc = arc;
  }

  get build(): Build {
    return KINDS[this.kind];
  }

  /** How many ticks ago its stance began. */
  get ticks(): number {
    return Math.round(this.stance.elapsed / TICK);
  }

  get isInvulnerable(): boolean {
    const since = this.ticks - DODGE_START;
    return this.stance.current === "roll" && since >= 0 && since < this.dodgeTicks;
  }
}

/** On the one whom the player drives. */
export class Hero {
  /** The foe that it is locked on to. */
  target: Entity | undefined = undefined;
}

/** On each of its enemies. */
export class Foe {
  /** `side` is the way that it circles, 1 or -1. */
  constructor(public side = 1, public restSeconds = 0) {}
}

/** Part of a fallen fighter. */
export class Limb {
  constructor(readonly kind: Kind, readonly bone: string) {}
}

export function fighterBundle(kind: Kind, { x, z }: Flat, yaw = 0): Bundle {
  const { scale } = KINDS[kind];
  const character = new Character({
    radius: RADIUS * scale,
    height: HEIGHT * scale,
    layers: Layers.fighters,
    collidesWith: Layers.scenery | Layers.fighters,
  });
  const fighter = Object.assign(new Fighter(kind), { facing: yaw });
  return [Transform.from({ x, z, yaw }), fighter, character, new Name(kind)];
}

export function heroOf(world: World): Entity | undefined {
  return world.query(Hero).first();
}

/** The direction from one entity to another, and how far apart their middles are. */
export function bearing(
  world: World,
  from: Entity,
  to: Entity,
): Flat & { readonly distance: number } {
  const here = world.get(from, Transform);
  const there = world.get(to, Transform);
  const x = there.x - here.x;
  const z = there.z - here.z;
  const distance = Math.sqrt(x * x + z * z);
  return distance === 0
    ? { x: 0, z: -1, distance }
    : { x: x / distance, z: z / distance, distance };
}

export function yawOf({ x, z }: Flat): number {
  return StrictMath.atan2(-x, -z);
}

export function nearestFoe(world: World, hero: Entity): Entity | undefined {
  let nearest: Entity | undefined;
  let least = Infinity;
  world.query(Foe).each((foe) => {
    const { distance } = bearing(world, hero, foe);
    if (distance < least) [nearest, least] = [foe, distance];
  });
  return nearest;
}
