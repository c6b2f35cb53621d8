import type { Ecs } from "../../ecs/ecs.ts";
import type { GameLoop } from "../../loop/game_loop.ts";
import type { GameHistory } from "../game_history.ts";

/** What recording and replaying use of a game. */
export interface RecordedGame extends Pick<Ecs, "events" | "registry"> {
  readonly loop: GameLoop;
  readonly history: GameHistory;
  readonly seed: number | string;
}
