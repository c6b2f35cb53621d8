/** What a game tells `explore` about itself, and the checks of that. */
import { checkOptions, checkPositive, checkWhole, refuse, show } from "../../errors/checks.ts";
import type { GameOptions } from "../../game/game.ts";
import type { Feature } from "../../game/game_builder.ts";
import type { World } from "../../game/world.ts";
import type { Actions } from "../../loop/input/input.ts";
import type { GameRandom } from "../../math/game_random.ts";
import { type Checks, validateChecks } from "./checks.ts";

/** The actions of one list that a player may use. Those that are left out are never touched. */
export interface PlayerControls<Name extends string = string> {
  /** What `actions()` returned. */
  readonly actions: Actions<Name>;
  /** The actions that are held and tapped. */
  readonly buttons?: readonly Name[];
  /** The actions that have a value, such as a stick, each with its least and its greatest value. */
  readonly axes?: { readonly [Key in Name]?: readonly [min: number, max: number] };
  /** The delta axes, such as mouse look, each with the most that it moves in one tick. */
  readonly deltas?: { readonly [Key in Name]?: number };
  /** The seats that have a player. By default only seat 0. */
  readonly seats?: readonly number[];
}

/**
 * Makes an event that a player could send now, or returns `undefined` to send none. It must not
 * change the world, so it takes its random numbers from `random`.
 */
export type EventMaker = (world: World, random: GameRandom) => object | undefined;

/**
 * The exports of the module that {@linkcode explore} plays. Only `features` is required.
 *
 * ```ts
 * import { actions } from "@basalt/core";
 * import type { ExploreModule } from "@basalt/core/batch";
 *
 * const Action = actions("Action", ["jump", "moveX"]);
 *
 * export const features: ExploreModule["features"] = [];
 * export const controls: ExploreModule["controls"] = [
 *   { actions: Action, buttons: ["jump"], axes: { moveX: [-1, 1] } },
 * ];
 * ```
 */
export interface ExploreModule<Input = never> extends Checks {
  /** The rules, or a function that returns them for each game. It may be async. */
  readonly features:
    | NonNullable<GameOptions["features"]>
    | ((game: { readonly seed: number | string; readonly input: Input }) =>
      | NonNullable<GameOptions["features"]>
      | Promise<NonNullable<GameOptions["features"]>>);
  /** More options for `Game.boot`. */
  readonly gameOptions?: Omit<GameOptions, "features" | "seed">;
  /** The actions that a player may use. */
  readonly controls?: readonly PlayerControls[];
  /** The events that a player may send, under names of your choice. */
  readonly events?: Readonly<Record<string, EventMaker>>;
  /** Writes a bot's input while the random player rests. An event that it returns is sent. */
  readonly bot?: (world: World, random: GameRandom) => object | void;
  /** Whether the game has ended. A seed stops 60 ticks after that. */
  readonly isOver?: (world: World) => boolean;
}

/** A mistake in the module, as opposed to a bug in its game. It stops the whole search. */
export class ModuleError extends Error {}

const ACTION = "explore";

/** Throws unless the exports describe a game. */
export function checkModule(module: ExploreModule): void {
  const { features, gameOptions = {}, controls = [], events = {} } = module ?? {};
  if (typeof features !== "function" && !Array.isArray(features)) {
    refuse(ACTION, "the module's export features", "a list or a function", features);
  }
  checkOptions(ACTION, gameOptions, ["fixedDelta", "maxStepsPerFrame", "onConflict", "simd"]);
  if (!Array.isArray(controls)) refuse(ACTION, "controls", "a list", controls);
  controls.forEach(checkControls);
  if (typeof events !== "object" || events === null) refuse(ACTION, "events", "an object", events);
  for (const [name, make] of Object.entries(events)) {
    if (typeof make !== "function") refuse(ACTION, `the event ${show(name)}`, "a function", make);
  }
  for (const name of ["bot", "isOver"] as const) {
    const value = module[name];
    if (value !== undefined && typeof value !== "function") {
      refuse(ACTION, name, "a function", value);
    }
  }
  validateChecks(ACTION, module);
}

function checkControls(controls: PlayerControls): void {
  checkOptions(ACTION, controls, ["actions", "buttons", "axes", "deltas", "seats"]);
  const { actions, buttons = [], axes = {}, deltas = {}, seats = [0] } = controls;
  if (actions?.kind !== "actions") refuse(ACTION, "actions", "what actions() returned", actions);
  if (!Array.isArray(buttons)) refuse(ACTION, "buttons", "a list", buttons);
  if (!Array.isArray(seats)) refuse(ACTION, "seats", "a list", seats);
  for (const seat of seats) checkWhole(ACTION, "a seat", seat);
  const names = [...buttons, ...Object.keys(axes), ...Object.keys(deltas)];
  if (names.length === 0) {
    throw new TypeError(`Cannot ${ACTION}: give ${actions.name} some buttons, axes or deltas`);
  }
  for (const name of names) {
    if (actions.names.includes(name)) continue;
    refuse(ACTION, `an action of ${actions.name}`, `one of ${actions.names.join(", ")}`, name);
  }
  for (const [name, range] of Object.entries(axes)) {
    const isPair = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite);
    if (!isPair || range[0] >= range[1]) refuse(ACTION, `the axis ${name}`, "[min, max]", range);
  }
  for (const [name, most] of Object.entries(deltas)) {
    checkPositive(ACTION, `the delta ${name}`, most!);
  }
}

/** The features of one game. */
export async function featuresOf(
  { features }: ExploreModule,
  seed: number | string,
  input: unknown,
): Promise<Feature[]> {
  const list = typeof features === "function"
    ? await features({ seed, input: structuredClone(input) as never })
    : features;
  if (!Array.isArray(list)) refuse(ACTION, "the result of features", "a list", list);
  return list.flat();
}
