/**
 * A **builder** wraps a hook in a widget, so that only its children re-render.
 *
 * @module
 */
import type { Class, ComponentType, State, States, World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import type { Content } from "./content.ts";
import type { Selected } from "./captured_value.ts";
import { ABSENT, type EntitySelection, useEntity } from "./use_entity.ts";
import { type PulseOptions, usePulse } from "./use_pulse.ts";
import { type SelectOptions, useGameState, useWorld } from "./use_world.ts";
import { useWorldEvent } from "./use_world_event.ts";

/** The props that all builders share. */
export interface BuilderProps<T> {
  /**
   * Passes a pulse to `children` when the value changes. Without this prop, the pulse is always 0.
   */
  readonly pulse?: PulseOptions<T>;
  /** Renders the value. */
  readonly children: (value: T, pulse: number) => Content;
}

/** Props of {@linkcode WorldBuilder}. */
export interface WorldBuilderProps<T> extends SelectOptions<T>, BuilderProps<Selected<T>> {
  /** Selects the value from the world. */
  readonly select: (world: World) => T;
}

/** Shows any value from the world. */
export function WorldBuilder<T>(props: WorldBuilderProps<T>): Content {
  const { select, pulse, children, ...options } = props;
  return useBuilderContent(useWorld(select, options), { pulse, children });
}

/** Props of {@linkcode EntityBuilder}. */
export interface EntityBuilderProps<C extends ComponentType, T>
  extends EntitySelection<C, T>, BuilderProps<Selected<T>> {
  /** What to show while the entity or its component is gone. By default nothing. */
  readonly absent?: Content;
}

/** Shows a value from one entity's component. */
export function EntityBuilder<C extends ComponentType, T>(
  props: EntityBuilderProps<C, T>,
): Content {
  const { pulse, children, absent, ...options } = props;
  const value = useEntity<C, T, typeof ABSENT>({ ...options, absent: ABSENT });
  return useBuilderContent(value, { pulse, children }, absent);
}

/** Props of {@linkcode GameStateBuilder}. */
export interface GameStateBuilderProps<N extends string> extends BuilderProps<State<N>> {
  /** The set of states. */
  readonly of: States<N>;
}

/** Renders the current state of a state set. */
export function GameStateBuilder<N extends string>(
  props: GameStateBuilderProps<N>,
): Content {
  return useBuilderContent(useGameState(props.of), props);
}

/** Props of {@linkcode WorldEventListener}. */
export interface WorldEventListenerProps<T extends object> {
  /** The events' class. */
  readonly type: Class<T>;
  /** Called once for each. */
  readonly onEvent: (event: T) => void;
  /** Rendered unchanged. */
  readonly children?: Content;
}

/** Listens for the events of a class, for example to play a sound or show a message. */
export function WorldEventListener<T extends object>(
  props: WorldEventListenerProps<T>,
): Content {
  useWorldEvent(props.type, props.onEvent);
  return props.children;
}

function useBuilderContent<T>(
  value: T | typeof ABSENT,
  { pulse, children }: BuilderProps<T>,
  absent?: Content,
): Content {
  if (typeof children !== "function") refuse("build a widget", "its child", "a function", children);
  const level = usePulse(value, {
    ...pulse,
    trigger: (previous, next) =>
      pulse !== undefined && previous !== ABSENT && next !== ABSENT &&
      (pulse.trigger?.(previous, next) ?? true),
  });
  return value === ABSENT ? absent : children(value, level);
}
