import type { Part } from "../component/component.ts";
import { type Layout, layoutOf, TagPart, ValuesPart } from "../component/layout.ts";
import type { Stores } from "../component/stores.ts";
import { slotGeneration } from "../entity/entity_table.ts";
import { show } from "../../errors/checks.ts";
import { PairPart } from "../relation/pair_part.ts";
import { adviceFor, isUserClass } from "../registry/user_class.ts";

/**
 * The records in the buffer. Each starts with two numbers, the `header`: its row shifted above its
 * kind, and the row's generation. `end` is where the next record starts. `parts` is, for each
 * component, its store's index and then its field values, the index of its instance, or the target
 * of its pair.
 *
 * - `SPAWN`: `header, end, parent, owner, ...parts`
 * - `ADD`: `header, end, removeAfter, ...parts`
 * - `REMOVE`: `header, store`
 * - `REMOVE_PAIR`: `header, store, target`
 * - `REPARENT`: `header, parent`
 * - `DESPAWN`: `header`
 */
export const SPAWN = 0;
export const ADD = 1;
export const REMOVE = 2;
export const REPARENT = 3;
export const DESPAWN = 4;
export const REMOVE_PAIR = 5;

export const KIND_BITS = 3;

/** The `removeAfter` of a component that has no timer. */
export const FOREVER = -1;

const FIRST_LENGTH = 256;
/**
 * A buffer that grew past this is released, so that one huge spawn does not hold memory
 * permanently.
 */
const KEPT_LENGTH = 1 << 18;

/** Structural changes that wait to be applied, packed as numbers so that none allocates. */
export class ChangeBuffer {
  numbers: Float64Array = new Float64Array(FIRST_LENGTH);
  length = 0;
  readonly instances: (object | undefined)[] = [];
  instanceCount = 0;

  constructor(readonly stores: Stores) {}

  /** Makes room for `count` more numbers, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    if (start + count > this.numbers.length) {
      const larger = new Float64Array(2 * (start + count));
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.length = start + count;
    return start;
  }

  setHeader(at: number, kind: number, row: number): void {
    this.numbers[at] = row << KIND_BITS | kind;
    this.numbers[at + 1] = slotGeneration(this.stores.entities.slots[row]);
  }

  /**
   * Appends a part or a bundle. `flags` are those of `PairPart.checkAdding`. If it throws, the caller
   * must restore `length`.
   */
  appendPart(action: string, part: Part, flags: number): void {
    if (part instanceof ValuesPart) return this.#appendValues(part.layout, part.values, 0);
    if (!Array.isArray(part) || part.constructor !== Array) {
      return this.#appendComponent(action, part, flags);
    }
    for (let index = 0; index < part.length; index++) {
      const item = part[index];
      // The commonest part is handled here, since a recursive call is never inlined.
      if (item instanceof ValuesPart) this.#appendValues(item.layout, item.values, 0);
      else this.appendPart(action, item, flags);
    }
  }

  clear(): void {
    if (this.numbers.length > KEPT_LENGTH) this.numbers = new Float64Array(FIRST_LENGTH);
    if (this.instanceCount > KEPT_LENGTH) this.instances.length = 0;
    else if (this.instanceCount > 0) this.instances.fill(undefined, 0, this.instanceCount);
    this.length = this.instanceCount = 0;
  }

  #appendComponent(action: string, part: Part, flags: number): void {
    if (part instanceof TagPart) return this.#appendValues(part.layout, part.layout.defaults, 0);
    if (part instanceof PairPart) return this.#appendPair(action, part, flags);
    if (typeof part === "object" && part !== null) {
      const store = this.stores.ofInstance(part);
      if (store === undefined) refusePart(action, part);
      const at = this.extend(2);
      this.numbers[at] = store.index;
      this.numbers[at + 1] = this.instanceCount;
      this.instances[this.instanceCount++] = part;
      return;
    }
    const layout = layoutOf(part) ?? refusePart(action, part);
    if (layout.relation) {
      throw new TypeError(
        `Cannot ${action}: the relation ${layout.name} needs a target. Pass ${layout.name}(target)`,
      );
    }
    this.#appendValues(layout, layout.defaults, 0);
  }

  #appendPair(action: string, pair: PairPart, flags: number): void {
    pair.checkAdding(action, flags);
    const { index } = this.stores.ofLayout(pair.layout);
    const at = this.extend(2);
    this.numbers[at] = index;
    this.numbers[at + 1] = pair.target;
  }

  #appendValues(layout: Layout, values: readonly number[], offset: number): void {
    const store = this.stores.ofLayout(layout);
    const count = store.ownFields.length;
    if (layout.members.length > 0) this.#appendMembers(layout, values, offset);
    const at = this.extend(1 + count);
    const { numbers } = this;
    numbers[at] = store.index;
    for (let field = 0; field < count; field++) numbers[at + 1 + field] = values[offset + field];
  }

  #appendMembers(prefab: Layout, values: readonly number[], offset: number): void {
    for (const member of prefab.members) {
      this.#appendValues(member, values, offset);
      offset += member.fields.length;
    }
  }
}

function refusePart(action: string, part: unknown): never {
  const fix = isUserClass(part)
    ? `Pass new ${part.name}(...) for a class, or call it if it is a bundle`
    : typeof part === "function"
    ? "Call it, if it is a bundle"
    : adviceFor(part) ?? "Pass a tag, a column part or an instance of a class of your own";
  throw new TypeError(`Cannot ${action}: ${show(part)} is not a component. ${fix}`);
}
