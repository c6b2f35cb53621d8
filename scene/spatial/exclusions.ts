import { type Entity, rowOf, type World } from "@basalt/core";
import { withSlack } from "./point_list.ts";

/** A list this short is always searched. A longer one is searched this many times, and then indexed. */
const MAX_SEARCHED_LENGTH = 8;
const SEARCHES_BEFORE_INDEXING = 4;

/** The entities that one query leaves out. Testing one takes constant time, however many there are. */
export class Exclusions {
  readonly #world: World;
  #single: Entity | undefined;
  #list: readonly Entity[] | undefined;
  #searchesLeft = 0;
  /** Each row's place in the list. An entry is valid only if the list confirms it. */
  #placeOfRow = new Int32Array(0);

  constructor(world: World) {
    this.#world = world;
  }

  reset(excluded: Entity | readonly Entity[] | undefined): void {
    const isList = typeof excluded === "object";
    this.#single = isList ? undefined : excluded;
    this.#list = isList ? excluded : undefined;
    this.#searchesLeft = SEARCHES_BEFORE_INDEXING;
  }

  /** `entity` must be alive. */
  has(entity: Entity): boolean {
    const list = this.#list;
    if (list === undefined) return entity === this.#single;
    if (list.length <= MAX_SEARCHED_LENGTH) return list.includes(entity);
    if (this.#searchesLeft > 0) {
      if (--this.#searchesLeft === 0) this.#index(list);
      return list.includes(entity);
    }
    const row = rowOf(entity);
    if (row >= this.#placeOfRow.length) return false;
    const place = this.#placeOfRow[row];
    return place < list.length && list[place] === entity;
  }

  #index(list: readonly Entity[]): void {
    for (let place = 0; place < list.length; place++) {
      // A despawned entity may share its row with a living one.
      if (!this.#world.isAlive(list[place])) continue;
      const row = rowOf(list[place]);
      if (row >= this.#placeOfRow.length) {
        const larger = new Int32Array(withSlack(row));
        larger.set(this.#placeOfRow);
        this.#placeOfRow = larger;
      }
      this.#placeOfRow[row] = place;
    }
  }
}
