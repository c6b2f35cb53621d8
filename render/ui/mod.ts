/**
 * Runs a Basalt game in a browser. It provides Preact widgets that read the world, input bindings,
 * the frame loop, a pause menu and an inspector. Widgets affect the game only through input and
 * through host calls such as `game.send`.
 *
 * ```ts
 * import { useWorld } from "@basalt/ui";
 *
 * class Score {
 *   points = 0;
 * }
 *
 * export function ScoreText(): string {
 *   return `${useWorld((world) => world.resource(Score).points)} points`;
 * }
 * ```
 *
 * @module
 */
export { Dialog, type DialogProps } from "./dialog/dialog.tsx";
export { type AttachedInput, attachInput } from "./input/attach_input.ts";
export { bind, type Binding, type BindOptions, type Link, type Weights } from "./input/bind.ts";
export { TouchButton, type TouchButtonProps, TouchStick } from "./input/touch_controls.tsx";
export { type InputDevice, useInputDevice } from "./input/use_input_device.ts";
export { usePointerLock } from "./input/use_pointer_lock.ts";
export { Inspector, type InspectorProps } from "./inspector/inspector.tsx";
export { type Drawer, type FrameLoopOptions, runFrames } from "./loop/run_frames.ts";
export { HealthBar, type HealthBarProps } from "./page/health_bar.tsx";
export { JoinGame, type JoinGameProps } from "./page/join_game.tsx";
export { pageSeed } from "./page/page_seed.ts";
export { pageServer } from "./page/page_server.ts";
export { type PageOptions, playPage } from "./page/play_page.ts";
export { ResultDialog, type ResultDialogProps } from "./page/result_dialog.tsx";
export { shadowSizeForScreen } from "./page/shadow_size.ts";
export {
  type BuilderProps,
  EntityBuilder,
  type EntityBuilderProps,
  GameStateBuilder,
  type GameStateBuilderProps,
  WorldBuilder,
  type WorldBuilderProps,
  WorldEventListener,
  type WorldEventListenerProps,
} from "./read/builders.ts";
export type { Content } from "./read/content.ts";
export { EntityLabel, type EntityLabelProps } from "./read/entity_label.tsx";
export { GameScope, type GameScopeProps, useFrame, useGame } from "./read/game_scope.ts";
export type { Selected } from "./read/captured_value.ts";
export {
  type EntityOptions,
  type EntitySelection,
  type EntityTarget,
  useEntity,
} from "./read/use_entity.ts";
export { type PulseOptions, usePulse } from "./read/use_pulse.ts";
export { type SelectOptions, useGameState, useWorld } from "./read/use_world.ts";
export { useWorldEvent } from "./read/use_world_event.ts";
export { Autosave, type AutosaveProps } from "./saves/autosave.tsx";
export { GameMenu, type GameMenuProps } from "./shell/game_menu.tsx";
export { useHotkey, usePadButton } from "./shell/hotkey.ts";
export { play, type Playing } from "./shell/play.ts";
export type { PlayOptions } from "./shell/play_options.ts";
