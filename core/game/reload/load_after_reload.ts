import type { Class } from "../../ecs/component/component.ts";
import { layoutsNamed } from "../../ecs/component/layout.ts";
import { attempt, show } from "../../errors/checks.ts";
import type { Game } from "../game.ts";
import { adviceToRegister } from "../../history/graph/classify.ts";
import { readSave, writeSave } from "../../history/save/save.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import type { StateOwners } from "../../history/sections/section.ts";
import { runtimeOf } from "../world_front.ts";
import { type Overrides, withOverrides } from "./overrides.ts";
import { captureAll, type ReloadSave } from "./reload_save.ts";
import type { SaveProblem } from "./save_problems.ts";

/**
 * Loads the result of `saveForReload`. If the state of some types would be lost, it returns those
 * types instead, and leaves the game unchanged. The types named in `mayDrop` are dropped without
 * being reported. It throws where `game.load` would for any other reason.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { loadAfterReload, saveForReload } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * class Coins {
 *   count = 0;
 * }
 * using old = Game.boot();
 * old.world.insert(new Coins()).count = 5;
 * using game = Game.boot({ features: [(game) => game.register({ Coins })] });
 * assertEquals(loadAfterReload(game, saveForReload(old)), []);
 * assertEquals(game.world.resource(Coins).count, 5);
 * ```
 *
 * @internal
 */
export function loadAfterReload(
  game: Game,
  save: ReloadSave,
  mayDrop: readonly string[] = [],
): SaveProblem[] {
  const owners = runtimeOf(game.world);
  const stillUnregistered = save.classes.some(({ unregisteredAs }) => unregisteredAs !== undefined)
    ? findUnregistered(owners)
    : new Map<string, Class>();
  return withOverrides(owners, (overrides) => {
    const missingComponents = save.components.filter((name) => !isDefined(owners, name));
    const problems = [
      ...save.leftOut.filter(({ typeName }) => !isNowTransient(owners, typeName)),
      ...matchClasses(owners, overrides, save, stillUnregistered),
      ...missingComponents.map(describeMissingComponent),
    ].filter(({ typeName }) => !mayDrop.includes(typeName));
    if (problems.length === 0) game.load(withoutComponents(save.bytes, missingComponents));
    return problems;
  });
}

function findUnregistered(owners: StateOwners): Map<string, Class> {
  return attempt(
    "load the save",
    () => withOverrides(owners, (overrides) => captureAll(owners, overrides).unregistered),
  );
}

/**
 * Maps each saved class to one of the game's classes, or else to a transient placeholder. Returns a
 * problem for each class that has no match.
 */
function matchClasses(
  { registry }: Pick<Ecs, "registry">,
  overrides: Overrides,
  { classes }: ReloadSave,
  stillUnregistered: ReadonlyMap<string, Class>,
): SaveProblem[] {
  const savedNames = new Set(classes.map(({ name }) => name));
  const problems: SaveProblem[] = [];
  for (const { name, unregisteredAs, isEvent } of classes) {
    if (registry.classes.has(name)) continue;
    const underOtherKey = [...registry.classes.values()].find((registration) =>
      registration.type.name === unregisteredAs && !savedNames.has(registration.name)
    );
    const unregistered = stillUnregistered.get(name);
    if (underOtherKey) overrides.alias(name, underOtherKey);
    else if (unregistered) overrides.register(unregistered, name);
    else {
      overrides.register(makeTransientClass(), name);
      // An event expires within a step or two anyway.
      if (!isEvent) problems.push(describeMissingClass(name, unregisteredAs));
    }
  }
  return problems;
}

function makeTransientClass(): Class {
  return class {
    static readonly transient = true;
  };
}

function isNowTransient({ registry }: Pick<Ecs, "registry">, name: string): boolean {
  return [...registry.classes.values()].some((registration) =>
    (registration.name === name || registration.type.name === name) &&
    registry.isTransient(registration.type)
  );
}

/** `game.load` would also accept what only an earlier version of the code defined on this page. */
function isDefined({ stores }: Pick<Ecs, "stores">, name: string): boolean {
  return stores.named(name).length > 0 || layoutsNamed(name).some((layout) => !layout.isOutdated);
}

function describeMissingClass(name: string, unregisteredAs: string | undefined): SaveProblem {
  if (unregisteredAs !== undefined) {
    return { typeName: unregisteredAs, message: adviceToRegister({ name: unregisteredAs }) };
  }
  const message = `it has the class ${show(name)}, which this game has not registered. ` +
    `If it was renamed, keep its old key, as in game.register({ ${name}: NewName })`;
  return { typeName: name, message };
}

function describeMissingComponent(name: string): SaveProblem {
  const message = `it has the component ${show(name)}, which this game does not define. ` +
    `If it was renamed, change only its variable, and keep ${show(name)} as its name`;
  return { typeName: name, message };
}

/** Removes tags, relations, prefabs or column components from a save. */
function withoutComponents(bytes: Uint8Array, names: readonly string[]): Uint8Array {
  if (names.length === 0) return bytes;
  const state = readSave(bytes);
  const components = state.components.filter(({ name, isClass }) =>
    isClass || !names.includes(name)
  );
  const timers: number[] = [];
  for (let at = 0; at < state.timers.length; at += 3) {
    const [row, oldIndex, dueTick] = state.timers.subarray(at, at + 3);
    const index = components.indexOf(state.components[oldIndex]);
    if (index >= 0) timers.push(row, index, dueTick);
  }
  const relations = (state.relations ?? []).filter(({ name }) => !names.includes(name));
  return writeSave({ ...state, components, relations, timers: Float64Array.from(timers) });
}
