import { type States, states } from "@basalt/core";

export const Status: States<"playing" | "won" | "lost"> = states("Status", [
  "playing",
  "won",
  "lost",
]);

export const FULL_HEALTH = 100;

/** How the player stands. Only the rules write it. */
export class Standing {
  health = FULL_HEALTH;
  score = 0;
  /** From 1. Each is harder than the last. */
  wave = 1;
  /** The steps played. It stops when the game is decided, while the clock runs on. */
  ticks = 0;
  /** How much longer the player cannot be hurt. */
  graceSeconds = 0;
}
