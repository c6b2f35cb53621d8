import { GameTimer } from "@basalt/core";
import { INTERVAL_SECONDS } from "./config.ts";

export class NextPickup {
  readonly timer = new GameTimer(INTERVAL_SECONDS, { repeating: true });
}
