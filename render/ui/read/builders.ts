/**
 * A **builder** is a hook as a widget, so that only what is inside it renders again.
 *
 * @module
 */
import type { Class, ComponentType, State, States, World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import type { Content } from "./content.ts";
import type { Selected } from "./kept.ts";
import { ABSENT, type EntitySelection, useEntity } from "./use_entity.ts";
import { type PulseOptions, usePulse } from "./use_pulse.ts";
import { type SelectOptions, useGameState, useWorld } from "./use_world.ts";
import { useWorldEvent } from "./use_world_event.ts";

/** What a builder does with its value. */
export interface BuilderProps<T> {
  /** Gives `children` a pulse when the value changes. Without it, that is always 0. */
  readonly pulse?: PulseOptions<T>;
  /** Builds what is shown. */
  readonly children: (value: T, pulse: number) => Content;
}

/** Props of {@linkcode WorldBuilder}. */
export interface WorldBuilderProps<T> extends SelectOptions<T>, BuilderProps<Selected<T>> {
  /** Picks the value out of the world. */
  readonly select: (world: World) => T;
}

/** Shows any value from the world. */
export function WorldBuilder<T>(props: WorldBuilderProps<T>): Content {
  const { select, pulse, children, ...options } = props;
  return useBuilt(useWorld(select, options), { pulse, children });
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
  return useBuilt(value, { pulse, children }, absent);
}

/** Props of {@linkcode GameStateBuilder}. */
export interface GameStateBuilderProps<N extends string> extends BuilderProps<State<N>> {
  /** The set of states. */
  readonly of: States<N>;
}

/** Shows something for the present state of a set. */
export function GameStateBuilder<N extends string>(
  props: GameStateBuilderProps<N>,
): Content {
  return useBuilt(useGameState(props.of), props);
}

/** Props of {@linkcode WorldEventListener}. */
export interface WorldEventListenerProps<T extends object> {
  /** The events' class. */
  readonly type: Class<T>;
  /** Called once for each. */
  readonly onEvent: (event: T) => void;
  /** Shown as they are. */
  readonly children?: Content;
}

/** Hears the events of a class, for a sound or a message. */
export function WorldEventListener<T extends object>(
  props: WorldEventListenerProps<T>,
): Content {
  useWorldEvent(props.type, props.onEvent);
  return props.children;
}

function useBuilt<T>(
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
