import type { Class } from "../../ecs/component/component.ts";
import type { Game } from "../game.ts";
import { CaptureError } from "../../history/graph/capture_error.ts";
import { adviceToRegister } from "../../history/graph/classify.ts";
import { captureState } from "../../history/snapshot/capture.ts";
import type { GameState } from "../../history/snapshot/game_state.ts";
import type { StateOwners } from "../../history/sections/section.ts";
import { runtimeOf } from "../world_front.ts";
import { withOverrides } from "./overrides.ts";

/**
 * A type that keeps a game's state from being saved or loaded.
 *
 * @internal
 */
export interface SaveProblem {
  /** The name of the class, tag, prefab or column component. */
  readonly typeName: string;
  /** What is wrong with it, and how to fix that. */
  readonly message: string;
}

/**
 * Lists the classes that `game.save()` would refuse, and the unregistered events that it would refuse
 * while one is queued. It runs no codec, and changes nothing. Call it between frames.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { findSaveProblems } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * class Coins {}
 * using game = Game.boot({ features: [(game) => game.world.insert(new Coins())] });
 * assertEquals(findSaveProblems(game).map(({ typeName }) => typeName), ["Coins"]);
 * ```
 *
 * @internal
 */
export function findSaveProblems(game: Game): SaveProblem[] {
  const owners = runtimeOf(game.world);
  const { registry, events } = owners;
  const problems: SaveProblem[] = [];
  withOverrides(owners, (overrides) => {
    // A codec can be slow: that of physics copies all of Rapier's world.
    for (const { type, codec } of registry.classes.values()) {
      if (codec) overrides.skip(type as Class);
    }
    captureWithRetries(owners, ({ type, message }) => {
      problems.push({ typeName: registry.nameOf(type), message });
      overrides.skip(type);
    });
    for (const type of events.queues.keys()) {
      if (registry.byType.has(type) || registry.isTransient(type)) continue;
      const message = `${type.name} (an event) cannot be captured: ${adviceToRegister(type)}`;
      problems.push({ typeName: type.name, message });
    }
  });
  return problems;
}

/**
 * Captures the state, retrying after each `CaptureError`. `resolve` must remove the error's cause.
 */
export function captureWithRetries(
  owners: StateOwners,
  resolve: (error: CaptureError) => void,
  capture: (owners: StateOwners) => GameState = (owners) => captureState(owners).state,
): GameState {
  while (true) {
    try {
      return capture(owners);
    } catch (error) {
      if (!(error instanceof CaptureError)) throw error;
      resolve(error);
    }
  }
}
