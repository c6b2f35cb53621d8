import type { Command } from "../../shared/commands.ts";

export interface Purchase {
  readonly command: Command;
  readonly cost: number;
  /** What the bot expects of it, for each piece of gold. */
  readonly value: number;
}

/** What the bot is saving up for. Without it, the cheapest tower would get all the gold. */
export class Wish {
  purchase: Purchase | undefined = undefined;
}
