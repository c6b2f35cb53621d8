import type { Observer, ReparentObserver } from "../ecs/change/observers.ts";
import type { ComponentType, Relation, ValueOf } from "../ecs/component/component.ts";
import { checkCommonMistakes } from "../loop/condition/conditions.ts";
import { checkOptions, show } from "../errors/checks.ts";
import type { TypeOptions } from "../ecs/registry/type_options.ts";
import type { Entity } from "../ecs/entity/entity.ts";
import type { Schedule, SystemSet } from "../loop/schedule/schedule.ts";
import { listOf } from "../loop/schedule/schedule_plan.ts";
import type { OneOrMany, SetOptions, System, SystemOptions } from "../loop/schedule/system.ts";
import type { State } from "../loop/state/state.ts";
import type { Runtime } from "./runtime.ts";
import type { World } from "./world.ts";
import { runtimeOf } from "./world_front.ts";

/** A function that installs one part of a game. It holds no data, so it can boot many games. */
export type Feature = (game: GameBuilder) => void;

/** Options for `GameBuilder.onRestore`. */
export interface RestoreHookOptions {
  /**
   * Runs after a `rewind`, instead of the hook. Entities keep their identity in a rewind, so this
   * may keep more of what it built.
   */
  readonly onRewind?: (world: World) => void;
}

/**
 * The interface that a feature uses to install itself. It works only during boot, and its methods
 * chain.
 */
export interface GameBuilder {
  /**
   * The world, for inserting resources. Spawn in a `startup` system, after all observers have been
   * added.
   */
  readonly world: World;
  /**
   * Gives classes stable names, by their keys, so that snapshots and saves can hold them. In place of
   * a type, an entry may be `{ type, ... }`, with a version, a migration, a codec or `transient`.
   */
  register(types: Readonly<Record<string, ComponentType | TypeOptions>>): GameBuilder;
  /** Adds a system. Those with no stated order run in the order that they were added. */
  addSystem(schedule: Schedule, system: System, options?: SystemOptions): GameBuilder;
  /** Makes system sets run in the order given. The options apply to each of them. */
  configureSets(schedule: Schedule, sets: OneOrMany<SystemSet>, options?: SetOptions): GameBuilder;
  /** Adds a set of states to the game, starting in `initial`. */
  addState(initial: State): GameBuilder;
  /**
   * Lets `changed`, `added` and `removed` be asked about some types. Tracking a type twice does
   * nothing, and tracking costs nothing until something asks. A resource cannot be tracked.
   *
   * ```ts
   * import { columns, Game } from "@basalt/core";
   * import { assertEquals } from "@std/assert";
   *
   * const Health = columns("Health", { hp: "i32" });
   * const { world } = Game.boot({ features: [(game) => game.track(Health)] });
   * const hero = world.spawn([Health({ hp: 3 })]);
   * assertEquals(world.query().changed(Health).entities(), [hero]);
   * assertEquals(world.query().changed(Health).entities(), []);
   * ```
   */
  track(...types: ComponentType[]): GameBuilder;
  /** Adds an observer that runs for each pair that is added or removed. Its value is the target. */
  observe(relation: Relation, observer: Observer<Entity>): GameBuilder;
  /** Adds an observer that runs when a component is added or removed. */
  observe<C extends ComponentType>(type: C, observer: Observer<ValueOf<C>>): GameBuilder;
  /** Adds an observer that runs when a `setParent` call takes effect. */
  onReparent(observer: ReparentObserver): GameBuilder;
  /**
   * Adds a hook that runs after each `restore`, `load` or `rewind`. Those call no observers, so use
   * the hook to rebuild caches and presentation.
   */
  onRestore(hook: (world: World) => void, options?: RestoreHookOptions): GameBuilder;
}

/** Runs each feature against a world. */
export function installFeatures(world: World, features: readonly Feature[]): void {
  let installing = true;
  const install = (action: string, change: (runtime: Runtime) => void): GameBuilder => {
    if (!installing) throw new Error(`Cannot ${action}: the game has booted. Do it in a feature`);
    change(runtimeOf(world));
    return builder;
  };
  const builder: GameBuilder = {
    world,
    register: (types) =>
      install(
        "register types",
        ({ registry, stores }) =>
          registry.register(types).forEach((type) => stores.noteRegistered(type)),
      ),
    addSystem: (schedule, system, options = {}) =>
      install("add a system", ({ scheduler }) => {
        checkCommonMistakes("add a system", listOf(options?.runIf));
        scheduler.planOf(schedule).addSystem(system, options);
      }),
    configureSets: (schedule, sets, options = {}) =>
      install("configure sets", ({ scheduler }) => {
        checkCommonMistakes("configure sets", listOf(options?.runIf));
        scheduler.planOf(schedule).configureSets(listOf(sets), options);
      }),
    addState: (initial) => install("add a state", ({ states }) => states.add(initial)),
    track: (...types) => install("track types", ({ tracking }) => tracking.track(types)),
    observe: (type: ComponentType, observer: Observer<never>) =>
      install(
        "add an observer",
        ({ observers, stores }) => observers.add(stores.of(type), observer as Observer<unknown>),
      ),
    onRestore: (onRestore, options = {}) =>
      install("add an onRestore hook", ({ history }) => {
        checkOptions("add an onRestore hook", options, ["onRewind"]);
        const { onRewind = onRestore } = options;
        history.rebuildHooks.push({ onRestore, onRewind });
      }),
    onReparent: (observer) =>
      install("add an observer", ({ observers }) => observers.reparent.push(observer)),
  };
  try {
    for (const feature of features) runFeature(feature, builder);
  } finally {
    installing = false;
  }
}

function runFeature(feature: Feature, builder: GameBuilder): void {
  if (typeof feature !== "function") {
    throw new TypeError(`Cannot boot: the feature ${show(feature)} is not a function`);
  }
  const result: unknown = feature(builder);
  if (typeof result === "function") {
    throw new TypeError(
      `Cannot boot: ${
        show(feature)
      } makes a feature, but is not one. List ${feature.name}() instead`,
    );
  }
  if (result instanceof Promise) {
    throw new TypeError(
      `Cannot boot: the feature ${show(feature)} is async. Load what it needs before booting`,
    );
  }
}
