/**
 * Basalt's gameplay core: entities and components, systems and schedules, time, input and the
 * values that games are made of. It draws nothing and needs no permissions.
 *
 * ```ts
 * import { columns, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * const Fall = columns("Fall", { height: "f64", speed: "f64" });
 *
 * function fall(world: World): void {
 *   const { height, speed } = world.columns(Fall);
 *   for (const row of world.query(Fall).rows()) height[row] -= speed[row] * world.dt;
 * }
 *
 * function installRain(game: GameBuilder): void {
 *   game.addSystem(Schedules.startup, (world) => world.spawn([Fall({ height: 10, speed: 4 })]))
 *     .addSystem(Schedules.fixedUpdate, fall);
 * }
 *
 * using game = Game.boot({ features: [installRain] });
 * game.step(60);
 * assertAlmostEquals(game.world.single(Fall).height, 6);
 * ```
 *
 * @module
 */
export { DespawnAfter, despawnAfter } from "./ecs/change/despawn_after.ts";
export type { Observer, ReparentObserver } from "./ecs/change/observers.ts";
export type {
  Bundle,
  Class,
  Column,
  ColumnPart,
  Columns,
  ColumnShape,
  ColumnType,
  ComponentType,
  DataOf,
  FieldKind,
  Fields,
  FieldValues,
  Pair,
  Part,
  Relation,
  Tag,
  ValueOf,
  ValuesOf,
} from "./ecs/component/component.ts";
export {
  type ColumnOptions,
  columns,
  type Joined,
  prefab,
  type PrefabMember,
  tag,
  type TagOptions,
} from "./ecs/component/define.ts";
export {
  and,
  every,
  type EveryOptions,
  hasEvents,
  hasResource,
  inState,
  not,
  or,
} from "./loop/condition/conditions.ts";
export { Name } from "./ecs/debug/name.ts";
export type { Profiler, SystemTiming } from "./loop/schedule/profiler.ts";
export {
  type Entity,
  isTransient,
  MAX_ENTITIES,
  MAX_TRANSIENT_ENTITIES,
  NO_ENTITY,
  NO_ROW,
  type Row,
  rowOf,
} from "./ecs/entity/entity.ts";
export type { Hierarchy } from "./ecs/entity/links.ts";
export type { GameUpdate } from "./game/watchers.ts";
export { Game, type GameOptions } from "./game/game.ts";
export type { Feature, GameBuilder, RestoreHookOptions } from "./game/game_builder.ts";
export {
  type ActionOptions,
  type Actions,
  actions,
  type Axes,
  type Buttons,
  type InputBuffer,
  type SeatInput,
  type TickInput,
} from "./loop/input/input.ts";
export type { Query } from "./ecs/query/query.ts";
export type { Codec, TypeOptions } from "./ecs/registry/type_options.ts";
export { relation, type RelationOptions } from "./ecs/relation/relation.ts";
export type { Recorder, RecordOptions } from "./history/replay/recorder.ts";
export type { Divergence, Replay, ReplayOptions } from "./history/replay/replay.ts";
export { MAX_FILE_BYTES } from "./history/save/envelope.ts";
export {
  Phases,
  type Schedule,
  schedule,
  Schedules,
  type SystemSet,
  systemSet,
} from "./loop/schedule/schedule.ts";
export {
  type OneOrMany,
  type RunCondition,
  type SetOptions,
  type System,
  type SystemConflict,
  SystemError,
  type SystemOptions,
} from "./loop/schedule/system.ts";
export { diff, type Difference, type DiffOptions } from "./history/snapshot/diff.ts";
export type { Snapshot } from "./history/snapshot/snapshot.ts";
export type {
  Change,
  FieldPath,
  HistoryOptions,
  OpenTimelineOptions,
  TickRange,
  Timeline,
} from "./history/timeline/timeline.ts";
export { DivergenceError } from "./history/timeline/divergence_error.ts";
export {
  despawnOnExit,
  onEnter,
  onExit,
  type State,
  type States,
  states,
} from "./loop/state/state.ts";
export type { Clock } from "./loop/time/clock.ts";
export { type RealTimeOptions, runRealTime } from "./game/real_time.ts";
export type { AddOptions, SpawnOptions, World } from "./game/world.ts";
export { GameRandom } from "./math/game_random.ts";
export { StrictMath } from "./math/strict_math.ts";
export type { NumberList, Quat, QuatLike, Vec3, Vec3Like } from "./math/vec3.ts";
export { moveToward, smoothTo, turnToward } from "./values/approach.ts";
export { ease, type Easing } from "./values/easing.ts";
export { GameTimer, type GameTimerOptions } from "./values/game_timer.ts";
export { GameTween, type GameTweenOptions } from "./values/game_tween.ts";
export { Machine } from "./values/machine.ts";
export { type Plan, repeat, select, sequence } from "./values/plan.ts";
export {
  Routine,
  type RoutinePosition,
  type RoutineStatus,
  type StepContext,
} from "./values/routine.ts";
