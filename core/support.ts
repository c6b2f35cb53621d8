/**
 * For packages that extend Basalt: checks whose errors read "Cannot <action>: <cause>", as the engine's
 * do, features that may be listed twice, data that digests pass over, a world as text, hooks for the
 * timeline and for teleports, and SIMD kernels over columns.
 *
 * Names that are tagged `@internal` are only for Basalt's own packages. They are outside the
 * compatibility promise, so any release may change or remove them.
 *
 * ```ts
 * import { checkPositive } from "@basalt/core/support";
 * import { assertThrows } from "@std/assert";
 *
 * assertThrows(() => checkPositive("make a ball", "radius", -1), RangeError, "Cannot make a ball: radius must be");
 * ```
 *
 * @module
 */
export {
  attempt,
  checkFinite,
  checkName,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkVector,
  checkWhole,
  messageOf,
  refuse,
  show,
} from "./errors/checks.ts";
export { ChangeScope } from "./game/change_scope.ts";
export { inspect, type Inspection } from "./game/inspect.ts";
export { isRerunning } from "./game/is_rerunning.ts";
export { onEdit } from "./game/on_edit.ts";
export type { EditHook } from "./history/timeline/edit_hooks.ts";
export { type FeatureIdentity, oncePerGame } from "./game/once_per_game.ts";
export { type Kernels, kernelsOf, ScratchColumns, useKernels } from "./game/kernels.ts";
export { type CorrectionOffset, type MotionLink, motionLinkOf } from "./game/motion_link.ts";
export { differs } from "./math/differs.ts";
export { Opaque } from "./values/opaque.ts";

// Only for Basalt's own packages.
export { ColumnBaseline } from "./game/column_baseline.ts";
export { presentationOf, type PresentationRuns } from "./game/presentation_runs.ts";
export { systemRunOf } from "./game/system_run.ts";
export { hasSentEvents } from "./game/has_sent_events.ts";
export { stateTypesOf } from "./game/state_types.ts";
export { type RestoreKind, runAsRerun, watchRestores } from "./game/restore_watch.ts";
export { RestoreHookError } from "./history/game_history.ts";
export { handOver } from "./history/graph/hand_over.ts";
export { InputReplay } from "./game/reload/input_replay.ts";
export { loadAfterReload } from "./game/reload/load_after_reload.ts";
export { type ReloadSave, saveForReload } from "./game/reload/reload_save.ts";
export { findSaveProblems, type SaveProblem } from "./game/reload/save_problems.ts";
export {
  /**
   * For `@basalt/scene`, which exports it again. Import it from there or from `@basalt/core/net`.
   *
   * @internal
   */
  markTeleported,
} from "./game/motion_link.ts";
