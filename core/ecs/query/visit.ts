import { generateLoop, type Loop, type Visitor } from "../component/generated_code.ts";
import { instanceAt, type Page, type Store } from "../component/store.ts";
import { type BorrowedView, RETURNED } from "../component/view.ts";
import type { Entity } from "../entity/entity.ts";
import { handleOf } from "../entity/entity_table.ts";
import { refuse } from "../../errors/checks.ts";
import type { Matches } from "./matches.ts";

/** Below this many matches, looking up a callback's generated loop costs more than it saves. */
const FEW_MATCHES = 16;

/** Bounds the cache, in case a program keeps creating callbacks with new source text. */
const MAX_LOOPS = 4096;

/**
 * The generated loops of all worlds, keyed by the visited components and then by the callback's
 * source text. The text is the key because an inline callback is a new object on each call. The
 * choice of loop affects only speed.
 */
const loopsBySignature = new Map<string, Map<string, Loop>>();
let loopCount = 0;

/** Runs `each`, or with `until` runs `eachUntil`, for one list of components. */
export class EachRunner {
  #loops: Map<string, Loop> | undefined;

  constructor(readonly stores: readonly Store[], readonly until: boolean) {}

  /**
   * Calls `visit` with each match's values. With `until`, returns the entity for which it returned
   * true.
   */
  run(slots: Int32Array, matches: Matches, visit: Visitor): Entity | undefined {
    if (matches.count === 0) return undefined;
    if (typeof visit !== "function") refuse("visit a query", "the callback", "a function", visit);
    const { stores } = this;
    const sources = stores.map(sourceOf);
    const loop = matches.count < FEW_MATCHES ? undefined : this.#loopFor(visit);
    try {
      return loop === undefined
        ? this.#plainLoop(visit, slots, matches, sources)
        : loop(visit, slots, matches.spans, matches.spansLength, sources);
    } finally {
      for (let index = 0; index < stores.length; index++) {
        if (stores[index].hasColumns) (sources[index] as BorrowedView).$row = RETURNED;
      }
    }
  }

  #loopFor(visit: Visitor): Loop | undefined {
    const loops = this.#loops ??= this.#findLoops();
    const source = Function.prototype.toString.call(visit);
    let loop = loops.get(source);
    if (loop !== undefined || loopCount >= MAX_LOOPS) return loop;
    loop = generateLoop(this.stores.map((store) => store.valueKind), this.until);
    if (loop === undefined) return undefined;
    loopCount++;
    loops.set(source, loop);
    return loop;
  }

  #findLoops(): Map<string, Loop> {
    const values = this.stores.map((store) => [store.valueKind, store.type.name]);
    const signature = JSON.stringify([this.until, values]);
    const loops = loopsBySignature.get(signature) ?? new Map();
    if (loopCount < MAX_LOOPS) loopsBySignature.set(signature, loops);
    return loops;
  }

  #plainLoop(
    visit: Visitor,
    slots: Int32Array,
    { spans, spansLength }: Matches,
    sources: readonly unknown[],
  ): Entity | undefined {
    const { stores, until } = this;
    const values = sources.slice();
    for (let span = 0; span < spansLength; span += 2) {
      for (let row = spans[span], end = spans[span + 1]; row < end; row++) {
        for (let index = 0; index < stores.length; index++) {
          const store = stores[index];
          if (store.isClass) values[index] = instanceAt(store.pages, row);
          else if (store.hasColumns) (values[index] as BorrowedView).$row = row;
        }
        const entity = handleOf(slots[row], row);
        if (call(visit, entity, values) && until) return entity;
      }
    }
    return undefined;
  }
}

function sourceOf(store: Store): BorrowedView | readonly Page[] | true {
  return store.hasColumns ? store.borrowView() : store.isClass ? store.pages : true;
}

/** Spreading costs several times a plain call, so the usual counts are written out. */
function call(visit: Visitor, entity: Entity, values: unknown[]): unknown {
  switch (values.length) {
    case 0:
      return visit(entity);
    case 1:
      return visit(entity, values[0]);
    case 2:
      return visit(entity, values[0], values[1]);
    case 3:
      return visit(entity, values[0], values[1], values[2]);
    case 4:
      return visit(entity, values[0], values[1], values[2], values[3]);
    default:
      return visit(entity, ...values);
  }
}
