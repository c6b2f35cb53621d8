import type { EntityTable } from "../entity/entity_table.ts";
import { show } from "../../errors/checks.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import { isUserClass } from "../registry/user_class.ts";
import { PairPart } from "../relation/pair_part.ts";
import type { ComponentType } from "./component.ts";
import { type Layout, layoutOf, ValuesPart } from "./layout.ts";
import { Store } from "./store.ts";
import { StoresByWord } from "./stores_by_word.ts";

/** A world's stores, each made when its type is first used. */
export class Stores {
  readonly all: Store[] = [];
  readonly byWord: StoresByWord = new StoresByWord();
  readonly #byType = new Map<unknown, Store>();
  readonly #byLayout: (Store | undefined)[] = [];
  /** Stores that a restore made for a type that the game has not used yet, by name. */
  readonly #guesses = new Map<string, Store>();
  /** Called when the game first uses a type, if a restore guessed another type of the same name. */
  onWrongGuess: ((guess: Store, store: Store) => void) | undefined;
  /** Each is called with every new store, before anything is added to it. */
  readonly onCreated: ((store: Store) => void)[] = [];
  /** The last store looked up, since a loop tends to ask for the same type repeatedly. */
  #last: Store | undefined;

  constructor(readonly entities: EntityTable, readonly registry: TypeRegistry) {}

  of(type: ComponentType): Store {
    const last = this.#last;
    if (last !== undefined && last.type === type) return last;
    return this.#last = this.#byType.get(type) ?? this.#create(type);
  }

  /** Like `of`, but makes no store, so it accepts any value. */
  find(type: unknown): Store | undefined {
    const last = this.#last;
    if (last !== undefined && last.type === type) return last;
    const store = this.#byType.get(type);
    if (store !== undefined) this.#last = store;
    return store;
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

  /** Applies a type's registration to its store. A column type can then be found by name. */
  noteRegistered(type: ComponentType): void {
    const store = layoutOf(type) ? this.of(type) : this.#byType.get(type);
    if (store) store.transient = this.registry.isTransient(type);
  }

  /** Whether the game itself has used the store's type. */
  isConfirmed(store: Store): boolean {
    return this.#byType.get(store.type) === store;
  }

  /** The stores of the tags, prefabs and columns that the game has used under a name. */
  named(name: string): Store[] {
    return this.all.filter((store) => store.layout?.name === name && this.isConfirmed(store));
  }

  /**
   * A store for a type that the game has not used yet. It is a guess, because the game's real type
   * may be a different one with the same name.
   */
  guess(layout: Layout): Store {
    let store = this.#guesses.get(layout.name);
    if (!store) {
      const parts = layout.members.map((member) =>
        this.named(member.name)[0] ?? this.guess(member)
      );
      this.#guesses.set(layout.name, store = this.#add(layout.type, layout, parts));
    }
    return store;
  }

  nameOf(store: Store): string {
    return this.registry.nameOf(store.type);
  }

  #create(type: ComponentType): Store {
    const layout = layoutOf(type);
    if (type instanceof PairPart) {
      const { name } = type.layout;
      throw new TypeError(
        `Cannot use a ${name} pair as a component type. Pass ${name} itself, ` +
          `or call world.sourcesOf(target, ${name}) for the entities with one target`,
      );
    }
    if (!layout && !isUserClass(type)) {
      const given = type instanceof ValuesPart ? `a ${type.layout.name} part` : show(type);
      throw new TypeError(
        `Cannot use ${given} as a component type: expected a class, or what tag, columns or prefab returned`,
      );
    }
    const parts = layout?.members.map((member) => this.ofLayout(member)) ?? [];
    const guess = layout && this.#guesses.get(layout.name);
    const isRight = guess?.type === type &&
      parts.every((part, index) => part === guess.parts[index]);
    const store = isRight ? guess : this.#add(type, layout, parts);
    if (guess && !isRight) this.onWrongGuess?.(guess, store);
    this.#byType.set(type, store);
    if (layout) {
      this.#guesses.delete(layout.name);
      while (this.#byLayout.length <= layout.id) this.#byLayout.push(undefined);
      this.#byLayout[layout.id] = store;
    }
    return store;
  }

  #add(type: ComponentType, layout: Layout | undefined, parts: readonly Store[]): Store {
    const store = new Store(
      this.all.length,
      type,
      layout,
      this.registry.isTransient(type),
      parts,
      this.entities,
      this.byWord,
    );
    this.all.push(store);
    for (const listener of this.onCreated) listener(store);
    return store;
  }
}
