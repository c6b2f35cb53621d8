import { type States, states, type Tag, tag } from "@basalt/core";

export const Phase: States<"fighting" | "shopping" | "won" | "lost"> = states("Phase", [
  "fighting",
  "shopping",
  "won",
  "lost",
]);

export class Progress {
  wave = 0;
  kills = 0;
  gold = 0;
  /** How many times each skill has been bought. */
  readonly ranks: Map<string, number> = new Map();
}

/** Marks of the level: where the hero starts, where foes come in, and what burns. */
export const Start: Tag = tag("Start");
export const Gate: Tag = tag("Gate");
export const Brazier: Tag = tag("Brazier");
