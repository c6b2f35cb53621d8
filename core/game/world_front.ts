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
import type { Store } from "../ecs/component/store.ts";
import { describeEntity, missingComponent } from "../ecs/debug/describe.ts";
import type { SystemProfiler } from "../loop/schedule/profiler.ts";
import { type Entity, isTransient, type Row, rowOf } from "../ecs/entity/entity.ts";
import type { Hierarchy, Links } from "../ecs/entity/links.ts";
import { show } from "../errors/checks.ts";
import type { Actions, Axes, Buttons, InputBuffer, SeatInput } from "../loop/input/input.ts";
import type { GameRandom } from "../math/game_random.ts";
import type { Query } from "../ecs/query/query.ts";
import { refuseSeparateTarget } from "../ecs/relation/extra_argument.ts";
import { PairPart } from "../ecs/relation/pair_part.ts";
import { refuseSecondType } from "../ecs/tracking/second_type.ts";
import type { Schedule } from "../loop/schedule/schedule.ts";
import type { State, States } from "../loop/state/state.ts";
import type { Clock } from "../loop/time/clock.ts";
import { Runtime, type Settings } from "./runtime.ts";
import type { AddOptions, SpawnOptions, World } from "./world.ts";

/** The parts behind a world, for this folder. Entry points use `layers.ts`. */
export function runtimeOf(world: World): Runtime {
  return WorldFront.runtimeOf(world as WorldFront);
}

/** Passes each call of {@linkcode World} to the part that does the work. */
export class WorldFront implements World {
  #runtime: Runtime;

  constructor(settings: Settings, profiler: SystemProfiler) {
    this.#runtime = new Runtime(this, settings, profiler);
  }

  static runtimeOf(world: WorldFront): Runtime {
    return world.#runtime;
  }

  /** Resets the world in place, so that a host's reference to it stays valid. */
  static reset(world: WorldFront, settings: Settings, profiler: SystemProfiler): void {
    world.#runtime = new Runtime(world, settings, profiler, world.#runtime);
  }

  spawn(parts: Bundle = [], options?: SpawnOptions): Entity {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(options?.transient);
    return this.#runtime.changes.spawn(parts, options);
  }

  spawnMany(count: number, partsFor: (index: number) => Bundle, options?: SpawnOptions): Entity[] {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(options?.transient);
    return this.#runtime.changes.spawnMany(count, partsFor, options);
  }

  despawn(entity: Entity): void {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(entity);
    this.#runtime.changes.despawn(entity);
  }

  isAlive(entity: Entity): boolean {
    return this.#runtime.entities.isAlive(entity);
  }

  entityAt(row: Row): Entity {
    const { entities } = this.#runtime;
    if (entities.isTaken(row)) return entities.at(row);
    throw new RangeError(`Cannot get the entity at row ${show(row)}: there is none`);
  }

  add(entity: Entity, part: Part, options?: AddOptions): void {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(entity);
    this.#runtime.changes.add(entity, part, options);
  }

  remove(entity: Entity, type: ComponentType | Pair): void {
    if (arguments.length > 2) refuseSeparateTarget("remove", type);
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(entity);
    const { changes, stores } = this.#runtime;
    const store = stores.find(type);
    if (store === undefined && type instanceof PairPart) changes.removePair(entity, type);
    else changes.remove(entity, store ?? stores.of(type as ComponentType));
  }

  has(entity: Entity, type: ComponentType | Pair): boolean {
    if (arguments.length > 2) refuseSeparateTarget("has", type);
    // Testing for a pair first would slow down every other call.
    const store = this.#runtime.stores.find(type);
    if (store !== undefined) return store.isOn(entity);
    if (type instanceof PairPart) return this.#runtime.relations.has(entity, type);
    return this.#runtime.stores.of(type as ComponentType).isOn(entity);
  }

  get<C extends ComponentType>(entity: Entity, type: C): ValueOf<C> {
    if (arguments.length > 2) refuseSeparateTarget("get", type);
    const store = this.#runtime.stores.of(type);
    if (!store.isOn(entity)) throw missingComponent(this.#runtime, "get", entity, store);
    return store.valueAt(rowOf(entity)) as ValueOf<C>;
  }

  tryGet<C extends ComponentType>(entity: Entity, type: C): ValueOf<C> | undefined {
    if (arguments.length > 2) refuseSeparateTarget("tryGet", type);
    const store = this.#runtime.stores.of(type);
    return store.isOn(entity) ? store.valueAt(rowOf(entity)) as ValueOf<C> : undefined;
  }

  copy<F>(entity: Entity, type: ColumnShape<F>): FieldValues<F> {
    const store = this.#columnStore("copy", type);
    if (!store.isOn(entity)) throw missingComponent(this.#runtime, "copy", entity, store);
    return store.copyAt(rowOf(entity)) as FieldValues<F>;
  }

  single(type: Tag | Relation): Entity;
  single<C extends ComponentType>(type: C): ValueOf<C>;
  single(type: ComponentType): unknown {
    const entity = this.query(type).single();
    const value = this.get(entity, type);
    return value === true ? entity : value;
  }

  columns<F>(type: ColumnShape<F>): Columns<F> {
    return this.#columnStore("get the columns of", type).columns as unknown as Columns<F>;
  }

  query<const C extends readonly ComponentType[]>(...types: C): Query<ValuesOf<C>> {
    return this.#runtime.everything.narrow("values", types) as unknown as Query<ValuesOf<C>>;
  }

  removed(type: ComponentType): readonly Entity[] {
    if (arguments.length > 1) refuseSecondType("removed");
    return this.#runtime.tracking.removed(this.#runtime.stores.of(type));
  }

  markChanged(entity: Entity, type: ComponentType): void {
    if (arguments.length > 2) refuseSecondType("markChanged");
    this.#runtime.tracking.markChanged(entity, this.#runtime.stores.of(type));
  }

  setParent(child: Entity, parent: Entity | undefined): void {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(child);
    this.#runtime.changes.setParent(child, parent);
  }

  parentOf(entity: Entity): Entity | undefined {
    return this.#linkTarget(this.#runtime.parents, entity);
  }

  childrenOf(entity: Entity): Entity[] {
    const { entities, parents, clock } = this.#runtime;
    const children: Entity[] = [];
    if (!entities.holds(entity)) return children;
    for (
      let row = parents.firstChildRow(rowOf(entity));
      row >= 0;
      row = parents.nextSiblingRow(row)
    ) {
      if (!(clock.inFixedStep && isTransient(row))) children.push(entities.at(row));
    }
    return children;
  }

  ownerOf(entity: Entity): Entity | undefined {
    return this.#linkTarget(this.#runtime.owners, entity);
  }

  get hierarchy(): Hierarchy {
    return this.#runtime.parents;
  }

  targetOf(source: Entity, relation: Relation): Entity | undefined {
    return this.#runtime.relations.targetOf(source, relation);
  }

  targetsOf(source: Entity, relation: Relation): Entity[] {
    return this.#runtime.relations.targetsOf(source, relation);
  }

  sourcesOf(target: Entity, relation: Relation): Entity[] {
    return this.#runtime.relations.sourcesOf(target, relation);
  }

  insert<T extends object>(resource: T): T {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(resource?.constructor);
    this.#runtime.resources.insert(resource);
    return resource;
  }

  resource<T extends object>(type: Class<T>): T {
    return this.#runtime.resources.get(type) as T;
  }

  tryResource<T extends object>(type: Class<T>): T | undefined {
    return this.#runtime.resources.find(type) as T | undefined;
  }

  hasResource(type: Class): boolean {
    return this.#runtime.resources.find(type) !== undefined;
  }

  removeResource(type: Class): void {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(type);
    this.#runtime.resources.remove(type);
  }

  emit(event: object): void {
    if (!this.#runtime.changes.inSystem) this.#beforeHostWrite(event?.constructor);
    this.#runtime.events.emit(event);
  }

  events<T extends object>(type: Class<T>): readonly T[] {
    const { events, scheduler } = this.#runtime;
    return events.read(type, scheduler.current?.reader) as readonly T[];
  }

  state<N extends string>(set: States<N>): State<N> {
    return this.#runtime.states.slotOf(set).current as State as State<N>;
  }

  previousState<N extends string>(set: States<N>): State<N> | undefined {
    return this.#runtime.states.slotOf(set).previous as State<N> | undefined;
  }

  setState(state: State): void {
    this.#runtime.states.request(state, this.#runtime.clock.inFixedStep);
  }

  buttons<N extends string>(actions: Actions<N>, seat?: number): Buttons<N> {
    return this.#runtime.seats.of(actions, seat);
  }

  axes<N extends string>(actions: Actions<N>, seat?: number): Axes<N> {
    return this.#runtime.seats.of(actions, seat);
  }

  buffer<N extends string>(actions: Actions<N>, seat?: number): InputBuffer<N> {
    return this.#runtime.seats.of(actions, seat);
  }

  input<N extends string>(actions: Actions<N>, seat?: number): SeatInput<N> {
    return this.#runtime.seats.of(actions, seat) as SeatInput as SeatInput<N>;
  }

  runSchedule(schedule: Schedule): void {
    this.#runtime.loop.runCustomSchedule(schedule);
  }

  get dt(): number {
    return this.#runtime.clock.dt;
  }

  get tick(): number {
    return this.#runtime.clock.tick;
  }

  get clock(): Clock {
    return this.#runtime.clock;
  }

  get random(): GameRandom {
    return this.#runtime.random;
  }

  get transientRandom(): GameRandom {
    return this.#runtime.transientRandom;
  }

  describe(entity: Entity): string {
    return describeEntity(this.#runtime, entity);
  }

  /** `subject` is the entity or the class that is written, or whether a new entity is transient. */
  #beforeHostWrite(subject: unknown): void {
    const { loop, clock, registry } = this.#runtime;
    if (loop.hooks.all.length === 0 || clock.inFrame || subject === true) return;
    if (typeof subject === "number" && isTransient(subject as Entity)) return;
    if (typeof subject === "function" && registry.isTransient(subject as Class)) return;
    for (const hooks of loop.hooks.all) hooks.beforeHostWrite?.();
  }

  #columnStore(action: string, type: ColumnShape<unknown>): Store {
    const { stores } = this.#runtime;
    const store = stores.of(type as ColumnShape);
    if (store.hasColumns) return store;
    throw new TypeError(
      `Cannot ${action} ${stores.nameOf(store)}: it is not a column component or a prefab. Use get`,
    );
  }

  #linkTarget(links: Links, entity: Entity): Entity | undefined {
    const { entities } = this.#runtime;
    const row = entities.holds(entity) ? links.parentRow(rowOf(entity)) : -1;
    return row < 0 ? undefined : entities.at(row);
  }
}
