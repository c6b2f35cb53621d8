/**
 * A **reload save** takes a running game's state to the next version of its code. Unlike a plain
 * save, it can be made while a class is unregistered, since only that next version can register it.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import { attempt } from "../../errors/checks.ts";
import type { Game } from "../game.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { captureForFile, writeSave } from "../../history/save/save.ts";
import type { GameState } from "../../history/snapshot/game_state.ts";
import type { StateOwners } from "../../history/sections/section.ts";
import { runtimeOf } from "../world_front.ts";
import { type Overrides, withOverrides } from "./overrides.ts";
import { captureWithRetries, type SaveProblem } from "./save_problems.ts";

/**
 * The result of {@linkcode saveForReload}. It is plain data, but not a stable format: do not store
 * it.
 *
 * @internal
 */
export interface ReloadSave {
  /** The state, as a save. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The classes in it, by their saved names. */
  readonly classes: readonly {
    readonly name: string;
    /** The class's own name, if it was not registered. */
    readonly unregisteredAs: string | undefined;
    readonly isEvent: boolean;
  }[];
  /** The names of its tags, prefabs and column components. */
  readonly components: readonly string[];
  /** The classes that were left out, because they hold something that cannot be copied. */
  readonly leftOut: readonly SaveProblem[];
}

/**
 * Saves a game for `loadAfterReload`, including its unregistered classes. Call it between frames.
 *
 * @internal
 */
export function saveForReload(game: Game): ReloadSave {
  const owners = runtimeOf(game.world);
  return attempt("save", () =>
    withOverrides(owners, (overrides) => {
      const { state, unregistered, leftOut } = captureAll(owners, overrides);
      const instances = state.graph.shapes.filter(({ kind }) =>
        kind === "instance" || kind === "codec"
      );
      const classes = [...new Set(instances.map(({ name }) => name))].map((name) => ({
        name,
        unregisteredAs: unregistered.get(name)?.name,
        isEvent: state.queues.some((queue) => queue.name === name),
      }));
      // The next game keeps its own new resource for a class that the save does not know.
      const knownClasses = state.knownClasses.filter((name) =>
        !owners.registry.isTransient(owners.registry.classes.get(name)!.type)
      );
      return {
        bytes: writeSave({ ...state, knownClasses }),
        classes,
        components: state.components.filter(({ isClass }) => !isClass).map(({ name }) => name),
        leftOut,
      };
    }));
}

/**
 * Captures the state with each unregistered class registered, leaving out what still cannot be
 * copied.
 */
export function captureAll(
  owners: StateOwners,
  overrides: Overrides,
): { state: GameState; unregistered: Map<string, Class>; leftOut: SaveProblem[] } {
  const { registry } = owners;
  const unregistered = new Map<string, Class>();
  const leftOut: SaveProblem[] = [];
  const state = captureWithRetries(owners, ({ type, message }) => {
    if (registry.byType.has(type)) {
      leftOut.push({ typeName: registry.nameOf(type), message });
      overrides.skip(type);
    } else {
      const name = freeName(registry, type.name || "Anonymous");
      unregistered.set(name, type);
      overrides.register(type, name);
    }
  }, captureForFile);
  return { state, unregistered, leftOut };
}

function freeName({ classes }: TypeRegistry, wanted: string): string {
  let name = wanted;
  for (let count = 2; classes.has(name); count++) name = `${wanted} ${count}`;
  return name;
}
