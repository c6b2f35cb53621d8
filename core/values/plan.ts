/**
 * A plan is the tree that a routine walks. Its leaves are the game's steps, and its branches are
 * sequences, selects and repeats. Each step is wrapped in a node when the plan is built, so a
 * routine never looks inside one.
 *
 * @module
 */
import { show } from "../errors/checks.ts";

/**
 * What a {@linkcode Routine} does, made by {@linkcode sequence}, {@linkcode select} and
 * {@linkcode repeat}. It is frozen plain data, so any number of routines and games can share one.
 */
export interface Plan<Step> {
  /** The kind of node. This key is reserved, because it distinguishes a plan from a step. */
  readonly "@basalt/plan": "sequence" | "select" | "repeat" | "step";
  /** The nodes under this one. */
  readonly children: readonly Plan<Step>[];
  /**
   * The number of passes of a repeat. It is absent for an endless one, since JSON has no Infinity.
   */
  readonly times?: number;
  /** The game's value, in a step node. */
  readonly step?: Step;
}

/**
 * The steps of an item that is either a step or a plan.
 *
 * @internal
 */
export type StepOf<Item> = Item extends Plan<infer Step> ? Step : Item;

export const KIND = "@basalt/plan";

/** Whether a value is a plan, or a copy of one. */
export function isPlan(value: unknown): value is Plan<unknown> {
  return typeof value === "object" && value !== null && Object.hasOwn(value, KIND) &&
    Array.isArray((value as Plan<unknown>).children);
}

function nodesOf(kind: string, items: readonly unknown[]): readonly Plan<unknown>[] {
  return Object.freeze(items.map((item, index): Plan<unknown> => {
    if (isPlan(item)) return item;
    if (item === undefined || typeof item === "function" || typeof item === "symbol") {
      throw new TypeError(
        `Cannot build a ${kind}: step ${index} must be data that can be saved, but is ` +
          `${typeof item === "function" ? "a function" : show(item)}. Use a value such as ` +
          '{ kind: "wait" }, and act on it in the handler',
      );
    }
    return Object.freeze({ [KIND]: "step", children: Object.freeze([]), step: item });
  }));
}

/**
 * A plan that runs its items in order. It fails as soon as one fails, and otherwise succeeds.
 *
 * @example
 * ```ts
 * import { type Plan, repeat, Routine, sequence } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const combo: Plan<"jab" | "kick"> = sequence(repeat(2, "jab"), "kick");
 * const moves: string[] = [];
 * new Routine(combo).tick(0, (move) => {
 *   moves.push(move);
 *   return "success";
 * });
 * assertEquals(moves, ["jab", "jab", "kick"]);
 * ```
 */
export function sequence<Step = never>(...items: NoInfer<Step | Plan<Step>>[]): Plan<Step>;
/** A sequence whose step type is the union of its items. */
export function sequence<const Items extends readonly unknown[]>(
  ...items: Items
): Plan<StepOf<Items[number]>>;
export function sequence(...items: unknown[]): Plan<unknown> {
  return Object.freeze({ [KIND]: "sequence", children: nodesOf("sequence", items) });
}

/** A plan that tries its items in order. It succeeds as soon as one does, and otherwise fails. */
export function select<Step = never>(...items: NoInfer<Step | Plan<Step>>[]): Plan<Step>;
/** A select whose step type is the union of its items. */
export function select<const Items extends readonly unknown[]>(
  ...items: Items
): Plan<StepOf<Items[number]>>;
export function select(...items: unknown[]): Plan<unknown> {
  return Object.freeze({ [KIND]: "select", children: nodesOf("select", items) });
}

/**
 * A plan that runs its items as a sequence, a number of times or `Infinity`. It fails as soon as
 * an item fails, and succeeds after the last pass.
 */
export function repeat<Step = never>(
  times: number,
  ...items: NoInfer<Step | Plan<Step>>[]
): Plan<Step>;
/** A repeat whose step type is the union of its items. */
export function repeat<const Items extends readonly unknown[]>(
  times: number,
  ...items: Items
): Plan<StepOf<Items[number]>>;
export function repeat(times: number, ...items: unknown[]): Plan<unknown> {
  if (times !== Infinity && !(Number.isSafeInteger(times) && times >= 0)) {
    throw new RangeError(
      "Cannot build a repeat: times must be a whole number, 0 or more, or Infinity, but is " +
        `${show(times)}. Put the count first, as in repeat(3, step)`,
    );
  }
  const children = nodesOf("repeat", items);
  if (times !== Infinity) return Object.freeze({ [KIND]: "repeat", children, times });
  if (children.length === 0) {
    throw new RangeError("Cannot build a repeat: it is endless and empty. Give it a step");
  }
  return Object.freeze({ [KIND]: "repeat", children });
}
