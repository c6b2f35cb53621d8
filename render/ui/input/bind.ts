import type { Actions } from "@basalt/core";
import { checkFinite, checkOptions, checkWhole, refuse, show } from "@basalt/core/support";
import { isLevel, isMotion } from "./sources.ts";

/** Sources by name, each with the factor that its value is multiplied by. */
export type Weights = Readonly<Record<string, number>>;

/** Options for {@linkcode bind}. */
export interface BindOptions<N extends string = string> {
  /** The sources of each button. It is down while any of them is. */
  readonly buttons?: { readonly [K in N]?: readonly string[] };
  /** The sources of each axis. It is their weighted sum, kept between -1 and 1. */
  readonly axes?: { readonly [K in N]?: Weights };
  /** The sources of each delta axis. A motion's weight is per pixel, and any other's per second. */
  readonly deltas?: { readonly [K in N]?: Weights };
  /** Whether to keep the seat's `pointerRay` up to date. */
  readonly pointerRay?: boolean;
  /**
   * Whether a click on the canvas captures the mouse. The mouse is then input only while captured.
   */
  readonly pointerLock?: boolean;
  /** The seat that receives the input. By default 0. */
  readonly seat?: number;
  /** The index of the only gamepad to read. By default all are read. */
  readonly gamepad?: number;
}

/** One source's effect on one action. */
export interface Link {
  /** Whether the action is used as a button, an axis or a delta. */
  readonly kind: "buttons" | "axes" | "deltas";
  /** The action's name. */
  readonly action: string;
  /** The source's name. */
  readonly source: string;
  /** The factor that the source's value is multiplied by. */
  readonly weight: number;
}

/** The result of {@linkcode bind}. It holds no state, so many games can share it. */
export interface Binding {
  /** The actions that it writes. */
  readonly actions: Actions;
  /** The seat that receives them. */
  readonly seat: number;
  /** Every source that it maps, for a screen that lists the controls. */
  readonly links: readonly Link[];
  /** As in the options. */
  readonly pointerRay: boolean;
  /** As in the options. */
  readonly pointerLock: boolean;
  /** As in the options. */
  readonly gamepad: number | undefined;
}

/**
 * Maps keys, the mouse, touch and gamepads to a list of actions.
 *
 * ```ts
 * import { actions } from "@basalt/core";
 * import { bind } from "@basalt/ui";
 * import { assertEquals } from "@std/assert";
 *
 * const Action = actions("Action", ["jump", "moveX", "lookX"]);
 * const binding = bind(Action, {
 *   buttons: { jump: ["Space", "PadA"] },
 *   axes: { moveX: { KeyA: -1, KeyD: 1, StickX: 1 } },
 *   deltas: { lookX: { MouseX: -0.002 } },
 * });
 * assertEquals(binding.links.length, 6);
 * ```
 */
export function bind<N extends string>(
  actions: Actions<N>,
  options: BindOptions<NoInfer<N>>,
): Binding {
  if (actions?.kind !== "actions") {
    refuse("bind input", "the first argument", "a list of actions", actions);
  }
  const task = `bind ${actions.name}`;
  checkOptions(task, options, [
    "buttons",
    "axes",
    "deltas",
    "pointerRay",
    "pointerLock",
    "seat",
    "gamepad",
  ]);
  const { pointerRay = false, pointerLock = false, seat = 0, gamepad } = options;
  checkWhole(task, "seat", seat);
  if (gamepad !== undefined) checkWhole(task, "gamepad", gamepad);
  const links = (["buttons", "axes", "deltas"] as const).flatMap((kind) =>
    Object.entries(options[kind] ?? {}).flatMap(([action, sources]) => {
      if (!actions.names.includes(action as N)) {
        throw new TypeError(
          `Cannot ${task}: it has no action ${show(action)}. It has ${actions.names.join(", ")}`,
        );
      }
      return linksOf(`bind ${action}`, kind, action, sources);
    })
  );
  return { actions, seat, links, pointerRay, pointerLock, gamepad };
}

function linksOf(task: string, kind: Link["kind"], action: string, sources: unknown): Link[] {
  const isButton = kind === "buttons";
  if (typeof sources !== "object" || sources === null || Array.isArray(sources) !== isButton) {
    const shape = isButton ? 'a list, such as ["Space"]' : "weights, such as { KeyA: -1, KeyD: 1 }";
    refuse(task, "its sources", shape, sources);
  }
  const weights: [string, number][] = Array.isArray(sources)
    ? sources.map((source) => [source, 1])
    : Object.entries(sources);
  return weights.map(([source, weight]) => {
    if (isMotion(source) && kind !== "deltas") {
      throw new TypeError(`Cannot ${task}: ${source} is a motion. Bind it under deltas`);
    }
    if (!isMotion(source) && !isLevel(source)) {
      throw new TypeError(
        `Cannot ${task}: there is no source ${show(source)}. Use a key's code, such as KeyW or ` +
          'Space, or MouseLeft, MouseX, Touch, DragX, StickX, PadA, PadLeftX or "Screen:name"',
      );
    }
    checkFinite(task, `the weight of ${source}`, weight);
    return { kind, action, source, weight };
  });
}
