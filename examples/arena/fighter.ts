import { type Bundle, type Entity, Machine, Name, StrictMath, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";

export type Kind = "hero" | "raider" | "giant";

/** What a fighter is doing. An attack is a `windup`, a `strike` and a `recover`. */
type Stance = "ready" | "windup" | "strike" | "recover" | "roll" | "stagger";

interface FighterStats {
  /** Its size, where a person is 1. */
  readonly scale: number;
  readonly health: number;
  readonly speed: number;
  /** In radians a second. */
  readonly turnSpeed: number;
  readonly damage: number;
  /** How far it strikes, from its centre to the victim's edge. */
  readonly reach: number;
  /** The cosine of how far to each side a strike reaches. */
  readonly arc: number;
  /** How many ticks each stance lasts. With a `stagger` of 0, a hit does not interrupt it. */
  readonly ticks: Readonly<Record<Exclude<Stance, "ready">, number>>;
}

export const TICK = 1 / 60;
export const RADIUS = 0.35;
export const HEIGHT = 1.8;

/** A roll's first invulnerable tick, counting from 0, and how many ticks are invulnerable. */
const DODGE_START = 2;
const DODGE_TICKS = 16;

export const KINDS: Readonly<Record<Kind, FighterStats>> = {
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

export const Layers = { scenery: 1, fighters: 2, corpses: 4 } as const;

/** A position or a direction on the ground. */
export interface GroundVector {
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
  move: GroundVector = { x: 0, z: 0 };
  facing = 0;
  /** The direction in which a roll carries it, or a hit throws it. */
  dash: GroundVector = { x: 0, z: 0 };
  /** The fighters that its current strike has reached, so that it hits none twice. */
  met: Entity[] = [];

  constructor(readonly kind: Kind = "raider") {
    const { health, damage, arc } = KINDS[kind];
    this.health = this.maxHealth = health;
    this.damage = damage;
    this.arc = arc;
  }

  get stats(): FighterStats {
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

/** Marks the player's fighter. */
export class Hero {
  /** The foe that it is locked on to. */
  target: Entity | undefined = undefined;
}

/** Marks an enemy. */
export class Foe {
  /** `side` is the way that it circles, 1 or -1. */
  constructor(public side = 1, public restSeconds = 0) {}
}

/** One bone of a dead fighter's ragdoll. */
export class Limb {
  constructor(readonly kind: Kind, readonly bone: string) {}
}

export function fighterBundle(kind: Kind, { x, z }: GroundVector, yaw = 0): Bundle {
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

/** The direction from one entity to another, and how far apart their centres are. */
export function bearing(
  world: World,
  from: Entity,
  to: Entity,
): GroundVector & { readonly distance: number } {
  const here = world.get(from, Transform);
  const there = world.get(to, Transform);
  const x = there.x - here.x;
  const z = there.z - here.z;
  const distance = Math.sqrt(x * x + z * z);
  return distance === 0
    ? { x: 0, z: -1, distance }
    : { x: x / distance, z: z / distance, distance };
}

export function yawOf({ x, z }: GroundVector): number {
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
