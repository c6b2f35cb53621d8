/**
 * What a player asks for through a menu. Alone, a page calls `game.send(new Command(0, order))`.
 * Online it calls `client.send(order)`, and the server makes the `Command`.
 */
import type { Entity, World } from "@basalt/core";
import * as v from "valibot";
import { ITEM_NAMES, MAX_COUNT } from "./items.ts";
import { playerAt } from "./players.ts";
import { Dead } from "./shared.ts";

const item = v.picklist(ITEM_NAMES);
const count = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_COUNT));

/** `store` and `take` move up to `count` into or out of the open chest, and `close` closes it. */
const ORDER = v.variant("kind", [
  v.object({ kind: v.picklist(["craft", "hold"]), item }),
  v.object({ kind: v.picklist(["store", "take"]), item, count }),
  v.object({ kind: v.literal("close") }),
]);

export type Order = v.InferOutput<typeof ORDER>;

export class Command {
  readonly order: Order;

  /** Throws unless `order` is an `Order`. */
  constructor(readonly seat: number, order: unknown) {
    const result = v.safeParse(ORDER, order);
    if (!result.success) throw new Error("that is not a command of Frontier");
    this.order = result.output;
  }
}

/** The new commands of living players. */
export function* commandsOf(world: World): Generator<Command & { player: Entity }> {
  for (const { seat, order } of world.events(Command)) {
    const player = playerAt(world, seat);
    if (player !== undefined && !world.has(player, Dead)) yield { seat, order, player };
  }
}
