import type {
  Bundle,
  Class,
  Columns,
  ColumnShape,
  ComponentType,
  FieldValues,
  Pair,
  Part,
  Relation,
  Tag,
  ValueOf,
  ValuesOf,
} from "../ecs/component/component.ts";
import type { Entity, Row } from "../ecs/entity/entity.ts";
import type { Hierarchy } from "../ecs/entity/links.ts";
import type { Actions, Axes, Buttons, InputBuffer, SeatInput } from "../loop/input/input.ts";
import type { GameRandom } from "../math/game_random.ts";
import type { Query } from "../ecs/query/query.ts";
import type { Schedule } from "../loop/schedule/schedule.ts";
import type { State, States } from "../loop/state/state.ts";
import type { Clock } from "../loop/time/clock.ts";

/** Options for `world.spawn` and `world.spawnMany`. */
export interface SpawnOptions {
  /**
   * Its parent. It moves with the parent, and is despawned with it. If the parent is already
   * despawned, the entity is despawned immediately.
   */
  readonly parent?: Entity;
  /** Its owner. It is despawned with the owner, but does not move with it. */
  readonly ownedBy?: Entity;
  /**
   * Makes it a transient entity, for presentation. It uses a separate range of rows, and fixed
   * steps do not see it.
   */
  readonly transient?: boolean;
}

/** Options for `world.add`. */
export interface AddOptions {
  /** Removes it after this many game seconds. Adding it again replaces the timer, or cancels it. */
  readonly removeAfter?: number;
}

/**
 * Everything in one game: entities, resources, events, states, input and time.
 *
 * Spawning, despawning, adding, removing and reparenting are structural changes. A system's changes
 * apply in order when it returns. Until then, every method except `isAlive` shows the world as it
 * was. Outside a system they apply at once, or when the outermost `each` returns. A change to an
 * entity that is already despawned is dropped.
 */
export interface World {
  /**
   * Spawns an entity in the lowest free slot. If two parts have the same type, the later is used.
   */
  spawn(parts?: Bundle, options?: SpawnOptions): Entity;
  /** Spawns `count` entities, or none at all if one of them is invalid. */
  spawnMany(count: number, partsFor: (index: number) => Bundle, options?: SpawnOptions): Entity[];
  /**
   * Despawns an entity. Its children and the entities that it owns are despawned too, when the
   * change applies.
   */
  despawn(entity: Entity): void;
  /** True from the `spawn` call until the `despawn` call. */
  isAlive(entity: Entity): boolean;
  /** The entity in a row. Throws if the row is empty. */
  entityAt(row: Row): Entity;

  /** Adds a part or a bundle, replacing any component of the same type. */
  add(entity: Entity, part: Part, options?: AddOptions): void;
  /** Removes a component, one pair, or all the pairs of a relation, if the entity has it. */
  remove(entity: Entity, type: ComponentType | Pair): void;
  /**
   * Whether the entity has the component, the pair, or any pair of the relation. False for a
   * despawned entity.
   */
  has(entity: Entity, type: ComponentType | Pair): boolean;
  /** The stored instance, or a view of the entity's row. Throws if it has no such component. */
  get<C extends ComponentType>(entity: Entity, type: C): ValueOf<C>;
  /** Like `get`, but returns `undefined` if the entity or the component is absent. */
  tryGet<C extends ComponentType>(entity: Entity, type: C): ValueOf<C> | undefined;
  /** The fields of a column component or a prefab, copied into a plain object. */
  copy<F>(entity: Entity, type: ColumnShape<F>): FieldValues<F>;
  /** The only entity with the tag. Throws if there is none, or more than one. */
  single(type: Tag | Relation): Entity;
  /** The component of the only entity that has it. Throws if there is none, or more than one. */
  single<C extends ComponentType>(type: C): ValueOf<C>;
  /** The arrays of a column component or a prefab. They are replaced only when changes apply. */
  columns<F>(type: ColumnShape<F>): Columns<F>;
  /** The entities that have all of `types`. With no types, it matches every entity. */
  query<const C extends readonly ComponentType[]>(...types: C): Query<ValuesOf<C>>;
  /**
   * The entities that have lost a tracked component, or were despawned with it, since this system
   * last asked, in row order. Each call in one run of the system returns the same entities. Outside
   * a system, it returns those that the host has not seen. Removals are collected from the
   * first time that the system uses `added`, `changed` or `removed` on the type.
   */
  removed(type: ComponentType): readonly Entity[];
  /**
   * Makes a tracked component count as changed, for a change that a comparison cannot see, such as
   * one inside an array. It does nothing if the entity lacks the component.
   */
  markChanged(entity: Entity, type: ComponentType): void;

  /**
   * Makes `child` the last child of `parent`, or detaches it if `parent` is `undefined`. Throws if
   * that would make a cycle.
   */
  setParent(child: Entity, parent: Entity | undefined): void;
  /** The entity's parent, if it has one. */
  parentOf(entity: Entity): Entity | undefined;
  /** The entity's children, in the order that they were attached, in a new array. */
  childrenOf(entity: Entity): Entity[];
  /** The entity that this one was spawned `ownedBy`, if any. */
  ownerOf(entity: Entity): Entity | undefined;
  /** The parent and child links by row, for hot loops. */
  readonly hierarchy: Hierarchy;

  /**
   * The entity's target in a relation, if it has one. Of several, it is the one in the lowest row.
   * Like `parentOf`, it still gives an entity whose despawn has not applied yet.
   */
  targetOf(source: Entity, relation: Relation): Entity | undefined;
  /** The entity's targets in a relation, in row order, in a new array. */
  targetsOf(source: Entity, relation: Relation): Entity[];
  /** The entities that have this one as a target, in row order, in a new array. */
  sourcesOf(target: Entity, relation: Relation): Entity[];

  /** Stores a resource under its class, at once, and disposes any that it replaces. */
  insert<T extends object>(resource: T): T;
  /** The resource of a class. Throws if there is none. */
  resource<T extends object>(type: Class<T>): T;
  /** The resource of a class, if there is one. */
  tryResource<T extends object>(type: Class<T>): T | undefined;
  /** Whether there is a resource of the class. */
  hasResource(type: Class): boolean;
  /** Removes and disposes the resource of a class, if there is one. */
  removeResource(type: Class): void;

  /** Emits an instance of any class as an event. */
  emit(event: object): void;
  /**
   * The events of a class that this system has not read, oldest first. Each call in one run of the
   * system returns the same list. Outside a system, it returns the events that the host has not
   * read.
   */
  events<T extends object>(type: Class<T>): readonly T[];

  /** The current state of a set. */
  state<N extends string>(set: States<N>): State<N>;
  /** The state before the current one, if there was one. */
  previousState<N extends string>(set: States<N>): State<N> | undefined;
  /**
   * Requests a change of state. In a fixed step, it applies at the end of that step. Otherwise it
   * applies before the next frame.
   */
  setState(state: State): void;

  /** A seat's buttons. The seat is 0 by default. */
  buttons<N extends string>(actions: Actions<N>, seat?: number): Buttons<N>;
  /** A seat's axes. */
  axes<N extends string>(actions: Actions<N>, seat?: number): Axes<N>;
  /** A seat's buffered presses. */
  buffer<N extends string>(actions: Actions<N>, seat?: number): InputBuffer<N>;
  /** A seat's whole input, to capture or apply as a plain value. */
  input<N extends string>(actions: Actions<N>, seat?: number): SeatInput<N>;

  /** Applies the changes made so far, and then runs a custom schedule with the caller's `dt`. */
  runSchedule(schedule: Schedule): void;

  /** Game seconds: the fixed delta in a fixed step, the frame's in a frame, and 0 elsewhere. */
  readonly dt: number;
  /** The number of the running fixed step, or of the last one. The first is 1. */
  readonly tick: number;
  /** The clock: time scale, pause and hit-stop. */
  readonly clock: Clock;
  /** The simulation's random stream. */
  readonly random: GameRandom;
  /** A random stream for presentation. Using it does not affect the simulation's stream. */
  readonly transientRandom: GameRandom;

  /** An entity's handle, name, links and components as text, for debugging. It never throws. */
  describe(entity: Entity): string;
}
