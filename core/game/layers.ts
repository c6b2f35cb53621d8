/**
 * How an entry point, such as `net` or `testing`, reaches a layer of a world. A restart replaces
 * all three layers, so get them again afterwards.
 *
 * @module
 */
import type { Ecs } from "../ecs/ecs.ts";
import type { GameHistory } from "../history/game_history.ts";
import type { RecordedGame } from "../history/replay/recorded_game.ts";
import type { GameLoop } from "../loop/game_loop.ts";
import type { World } from "./world.ts";
import { runtimeOf } from "./world_front.ts";

export function ecsOf(world: World): Ecs {
  return runtimeOf(world);
}

export function loopOf(world: World): GameLoop {
  return runtimeOf(world).loop;
}

export function historyOf(world: World): GameHistory {
  return runtimeOf(world).history;
}

/** What a recorder, and a player of its pieces, use of the layers. */
export function recordedGameOf(world: World): RecordedGame {
  return runtimeOf(world);
}
