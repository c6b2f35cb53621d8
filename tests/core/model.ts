/**
 * A naive world, for property tests to hold the real one against: plain objects, linear searches,
 * and no caches. It knows components by name, and gives each one number as its value.
 *
 * @module
 */

/** `Crate` is a prefab of `Fuel` and `Heavy`. `Glow` is transient. */
export const KINDS = ["Health", "Fuel", "Heavy", "Enemy", "Glow", "Crate"] as const;
export type Kind = typeof KINDS[number];

/** The kinds that hold no number. */
const TAGS: readonly Kind[] = ["Heavy", "Enemy", "Glow"];
/** The kinds that have observers, in the order that they are added. */
export const OBSERVED: readonly Kind[] = ["Health", "Fuel", "Enemy"];

export interface Piece {
  readonly kind: Kind;
  readonly value: number;
}

export interface Links<E> {
  readonly parent?: E;
  readonly ownedBy?: E;
  readonly transient?: boolean;
}

/** The changes that both worlds take, each with its own kind of entity. Time is in steps. */
export interface Changeable<E> {
  spawn(pieces: readonly Piece[], links: Links<E>): E;
  spawnMany(count: number, pieces: readonly Piece[], links: Links<E>): E[];
  despawn(entity: E): void;
  despawnAfter(entity: E, steps: number): void;
  add(entity: E, pieces: readonly Piece[], removeAfter?: number): void;
  remove(entity: E, kind: Kind): void;
  setParent(child: E, parent: E | undefined): void;
}

export type Observer<E> = (
  hook: "onAdd" | "onRemove",
  kind: Kind,
  entity: E,
  value: number,
) => void;

export interface Thing {
  readonly row: number;
  readonly transient: boolean;
  /** From the spawn call until the despawn call. */
  alive: boolean;
  /** From when the spawn applies until the despawn does. */
  present: boolean;
  readonly components: Map<Kind, number>;
  parent?: Thing;
  owner?: Thing;
  children: Thing[];
  owned: Thing[];
  despawnAt?: number;
}

function isTransientRow(row: number): boolean {
  return Math.floor(row / 1024) % 8 === 7;
}

export class Model implements Changeable<Thing> {
  tick = 0;
  /** The thing that holds each row. */
  readonly rows: (Thing | undefined)[] = [];
  #queue: (() => void)[] = [];
  #deferring = false;
  #inStep = false;
  #timers: { thing: Thing; kind: Kind; due: number }[] = [];
  /** The parents that have been asked for, by changes that have yet to apply. */
  readonly #promised = new Map<Thing, Thing | undefined>();
  #foundCycle = false;

  constructor(readonly observer: Observer<Thing>) {}

  /** The things that are in the world, by row. */
  present(): Thing[] {
    return this.rows.filter((thing): thing is Thing => thing?.present === true);
  }

  /** Runs `body`, and then applies its changes, and those of the observers that they set off. */
  batch(body: () => void): void {
    if (this.#deferring) return body();
    this.#deferring = true;
    body();
    for (const change of this.#queue) change();
    this.#queue = [];
    this.#promised.clear();
    this.#deferring = false;
    if (!this.#foundCycle) return;
    this.#foundCycle = false;
    throw new Error("cycle");
  }

  /** A fixed step with one system. */
  step(system: () => void): void {
    this.tick++;
    this.#inStep = true;
    try {
      this.batch(system);
      const due = this.#timers.filter(({ due }) => due <= this.tick);
      this.#timers = this.#timers.filter((timer) => !due.includes(timer));
      this.batch(() => {
        for (const { thing, kind } of due.sort((a, b) => a.due - b.due)) this.remove(thing, kind);
        for (const thing of this.present()) {
          if (thing.despawnAt !== undefined && thing.despawnAt <= this.tick) this.despawn(thing);
        }
      });
    } finally {
      this.#inStep = false;
    }
  }

  spawn(pieces: readonly Piece[], links: Links<Thing>): Thing {
    return this.spawnMany(1, pieces, links)[0];
  }

  spawnMany(count: number, pieces: readonly Piece[], links: Links<Thing>): Thing[] {
    const { parent, ownedBy, transient = false } = links;
    const things: Thing[] = [];
    if (!transient && (parent?.transient || ownedBy?.transient)) throw new Error("transient");
    this.batch(() => {
      for (let row = 0; things.length < count; row++) {
        if (this.rows[row] || isTransientRow(row) !== transient) continue;
        const thing: Thing = {
          row,
          transient,
          alive: true,
          present: false,
          components: new Map(),
          children: [],
          owned: [],
        };
        things.push(this.rows[row] = thing);
        if (parent) this.#promised.set(thing, parent);
        this.#queue.push(() => {
          if ([parent, ownedBy].some((above) => above && !above.present)) return this.#erase(thing);
          Object.assign(thing, { present: true, parent, owner: ownedBy });
          parent?.children.push(thing);
          ownedBy?.owned.push(thing);
          this.#put(thing, pieces);
        });
      }
    });
    return things;
  }

  despawn(thing: Thing): void {
    this.#ask(thing, () => {
      const family = new Set([thing]);
      for (const member of family) {
        member.alive = false;
        for (const below of [...member.children, ...member.owned]) family.add(below);
      }
      for (const member of [...family].reverse()) {
        for (const kind of OBSERVED) this.#tell("onRemove", kind, member);
      }
      for (const member of family) this.#erase(member);
    }, () => thing.alive = false);
  }

  despawnAfter(thing: Thing, steps: number): void {
    this.#ask(thing, () => thing.despawnAt = this.tick + steps);
  }

  add(thing: Thing, pieces: readonly Piece[], removeAfter?: number): void {
    this.#ask(thing, () => this.#put(thing, pieces, removeAfter));
  }

  remove(thing: Thing, kind: Kind): void {
    this.#ask(thing, () => {
      if (!thing.components.has(kind)) return;
      const going: Kind[] = kind === "Crate" ? ["Fuel", "Heavy", "Crate"] : [kind];
      if (kind === "Fuel" || kind === "Heavy") going.push("Crate");
      for (const each of going) this.#tell("onRemove", each, thing);
      for (const each of going) thing.components.delete(each);
    });
  }

  setParent(child: Thing, parent: Thing | undefined): void {
    if (parent?.transient && !child.transient) throw new Error("transient");
    if (!child.alive || parent?.alive === false) return;
    for (let above = parent; above && this.rows[above.row] === above;) {
      if (above === child) throw new Error("cycle");
      above = this.#promised.has(above) ? this.#promised.get(above) : above.parent;
    }
    this.#ask(child, () => {
      if (parent === child.parent || parent?.present === false) return;
      for (let above = parent; above; above = above.parent) {
        if (above === child) return void (this.#foundCycle = true);
      }
      this.#orphan(child);
      child.parent = parent;
      parent?.children.push(child);
    }, () => this.#promised.set(child, parent));
  }

  /** Queues a change, which is dropped if its thing is despawned now or by the time it applies. */
  #ask(thing: Thing, change: () => void, atOnce?: () => void): void {
    if (!thing.alive) return;
    this.batch(() => {
      atOnce?.();
      this.#queue.push(() => thing.present && change());
    });
  }

  #put(thing: Thing, pieces: readonly Piece[], removeAfter?: number): void {
    const added = new Set<Kind>();
    for (const { kind: whole, value } of pieces) {
      for (const kind of whole === "Crate" ? ["Fuel", "Heavy", "Crate"] as const : [whole]) {
        const isTag = TAGS.includes(kind);
        if (!added.has(kind) && !(isTag && thing.components.has(kind))) {
          this.#tell("onRemove", kind, thing);
          added.add(kind);
        }
        thing.components.set(kind, isTag ? 0 : value);
        this.#timers = this.#timers.filter((timer) => timer.thing !== thing || timer.kind !== kind);
        if (removeAfter === undefined) continue;
        const due = this.tick + Math.max(removeAfter, this.#inStep ? 0 : 1);
        this.#timers.push({ thing, kind, due });
      }
    }
    for (const kind of added) this.#tell("onAdd", kind, thing);
  }

  #tell(hook: "onAdd" | "onRemove", kind: Kind, thing: Thing): void {
    const value = thing.components.get(kind);
    if (value !== undefined && OBSERVED.includes(kind)) this.observer(hook, kind, thing, value);
  }

  #orphan(thing: Thing): void {
    const { parent } = thing;
    if (parent) parent.children = parent.children.filter((child) => child !== thing);
    thing.parent = undefined;
  }

  #erase(thing: Thing): void {
    const { owner } = thing;
    this.#orphan(thing);
    if (owner) owner.owned = owner.owned.filter((owned) => owned !== thing);
    Object.assign(thing, { alive: false, present: false, owner: undefined });
    thing.components.clear();
    this.rows[thing.row] = undefined;
  }
}
