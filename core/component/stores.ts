import type { EntityTable } from "../entity/entity_table.ts";
import { show } from "../errors/checks.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import { isUserClass } from "../registry/user_class.ts";
import type { ComponentType } from "./component.ts";
import { type Layout, layoutOf, ValuesPart } from "./layout.ts";
import { Store } from "./store.ts";

/** A world's stores, each made when its type is first used. */
export class Stores {
  readonly all: Store[] = [];
  readonly #byType = new Map<unknown, Store>();
  readonly #byLayout: (Store | undefined)[] = [];
  /** A loop tends to ask for one type again and again. */
  #last: Store | undefined;

  constructor(readonly entities: EntityTable, readonly registry: TypeRegistry) {}

  of(type: ComponentType): Store {
    const last = this.#last;
    if (last !== undefined && last.type === type) return last;
    return this.#last = this.#byType.get(type) ?? this.#create(type);
  }

  ofLayout(layout: Layout): Store {
    const known = layout.id < this.#byLayout.length ? this.#byLayout[layout.id] : undefined;
    return known ?? this.of(layout.type);
  }

  /** The store for an instance's class, unless it is something like a plain object. */
  ofInstance(instance: object): Store | undefined {
    const type = instance.constructor as ComponentType;
    return this.#byType.get(type) ?? (isUserClass(type) ? this.#create(type) : undefined);
  }

  nameOf(store: Store): string {
    return this.registry.nameOf(store.type);
  }

  #create(type: ComponentType): Store {
    const layout = layoutOf(type);
    if (!layout && !isUserClass(type)) {
      const given = type instanceof ValuesPart ? `a ${type.layout.name} part` : show(type);
      throw new TypeError(
        `Cannot use ${given} as a component type: expected a class, or what tag, columns or prefab returned`,
      );
    }
    const parts = layout?.members.map((member) => this.ofLayout(member)) ?? [];
    const transient = layout?.transient ?? this.registry.isTransient(type);
    const store = new Store(this.all.length, type, layout, transient, parts, this.entities);
    this.all.push(store);
    this.#byType.set(type, store);
    if (layout) {
      while (this.#byLayout.length <= layout.id) this.#byLayout.push(undefined);
      this.#byLayout[layout.id] = store;
    }
    return store;
  }
}
