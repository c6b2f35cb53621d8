import { type States, states } from "@basalt/core";

export const Status: States<"playing" | "won" | "lost"> = states("Status", [
  "playing",
  "won",
  "lost",
]);

/** How the player stands. Only the rules write it. */
export class Standing {
  wave = 0;
  kills = 0;
  /** The tick on which the game was decided. The clock runs on after it. */
  finalTick = 0;

  constructor(public gold: number, public lives: number) {}
}
