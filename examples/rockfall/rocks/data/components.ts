import { columns, GameTimer } from "@basalt/core";
import { FIRST_ROCK_SECONDS } from "./config.ts";

/** How long a rock has been nearly still. */
export const Stall = columns("Stall", { seconds: "f64" });

export class NextRock {
  readonly timer = new GameTimer(FIRST_ROCK_SECONDS);
}
