import { GameTimer, type States, states } from "@basalt/core";

export const Status: States<"playing" | "won" | "lost"> = states("Status", [
  "playing",
  "won",
  "lost",
]);

export const SURVIVAL_SECONDS = 75;
export const STARTING_LIVES = 3;
export const MAX_LIVES = 5;

/** How the player stands. Only the rules write it, and it stops changing when the game ends. */
export class Standing {
  lives = STARTING_LIVES;
  score = 0;
  /** The game is won when it finishes. */
  readonly survival = new GameTimer(SURVIVAL_SECONDS);
}
