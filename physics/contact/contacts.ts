import type { Entity, World } from "@basalt/core";
import { CollisionEnded, CollisionStarted, SensorEntered, SensorExited } from "./events.ts";

/** Which of a pair's two entities are sensors. */
const A_SENSES = 1, B_SENSES = 2;

/** What a pair needs to know of a collider. */
export interface ContactCollider {
  readonly entity: Entity;
  readonly isSensor: boolean;
}

interface Pair {
  readonly a: Entity;
  readonly b: Entity;
  readonly sensing: number;
  /** How many pairs of their colliders touch. */
  count: number;
  /** Whether any did before this step, and whether any began to in it. */
  wasTouching: boolean;
  hasStarted: boolean;
  isListed: boolean;
}

export type PairRow = [a: Entity, b: Entity, sensing: number, count: number];

/** Turns Rapier's events about colliders into events about entities, so that crossing a seam is none. */
export class Contacts {
  /** By the lower entity, and then by the key of the other. */
  readonly #pairs = new Map<Entity, Map<number, Pair>>();
  #changed: Pair[] = [];

  constructor(rows: readonly PairRow[] = []) {
    for (const [a, b, sensing, count] of rows) {
      Object.assign(this.#pairOf(a, b, sensing), { count, wasTouching: true });
    }
  }

  rows(): PairRow[] {
    return [...this.#pairs.values()].flatMap((pairs) => [...pairs.values()]).sort(inOrder)
      .map(({ a, b, sensing, count }) => [a, b, sensing, count]);
  }

  note(one: ContactCollider, other: ContactCollider, started: boolean): void {
    const first = one.entity < other.entity ? one : other;
    const second = first === one ? other : one;
    const pair = this.#pairOf(
      first.entity,
      second.entity,
      (first.isSensor ? A_SENSES : 0) | (second.isSensor ? B_SENSES : 0),
    );
    pair.count += started ? 1 : -1;
    pair.hasStarted ||= started;
    if (!pair.isListed) this.#changed.push(pair);
    pair.isListed = true;
  }

  /** Emits what this step changed, in the order of the entities' handles. */
  emit(world: World): void {
    if (this.#changed.length === 0) return;
    for (const pair of this.#changed.sort(inOrder)) {
      const isTouching = pair.count > 0;
      const began = !pair.wasTouching && pair.hasStarted;
      if (began) emitFor(world, pair, CollisionStarted, SensorEntered);
      if (!isTouching && (pair.wasTouching || began)) {
        emitFor(world, pair, CollisionEnded, SensorExited);
      }
      pair.wasTouching = isTouching;
      pair.hasStarted = pair.isListed = false;
      if (!isTouching) this.#forget(pair);
    }
    this.#changed = [];
  }

  #pairOf(a: Entity, b: Entity, sensing: number): Pair {
    let pairs = this.#pairs.get(a);
    let pair = pairs?.get(keyOf(b, sensing));
    if (pair) return pair;
    if (!pairs) this.#pairs.set(a, pairs = new Map());
    pairs.set(
      keyOf(b, sensing),
      pair = { a, b, sensing, count: 0, wasTouching: false, hasStarted: false, isListed: false },
    );
    return pair;
  }

  #forget({ a, b, sensing }: Pair): void {
    const pairs = this.#pairs.get(a)!;
    pairs.delete(keyOf(b, sensing));
    if (pairs.size === 0) this.#pairs.delete(a);
  }
}

/** A handle has 51 bits, which leaves room for two more. */
function keyOf(entity: Entity, sensing: number): number {
  return 4 * entity + sensing;
}

function inOrder(one: Pair, other: Pair): number {
  return one.a - other.a || one.b - other.b || one.sensing - other.sensing;
}

type EventClass = new (one: Entity, other: Entity) => object;

function emitFor(
  world: World,
  { a, b, sensing }: Pair,
  Collision: EventClass,
  Sensor: EventClass,
): void {
  if (sensing === 0) world.emit(new Collision(a, b));
  if (sensing & A_SENSES) world.emit(new Sensor(a, b));
  if (sensing & B_SENSES) world.emit(new Sensor(b, a));
}
