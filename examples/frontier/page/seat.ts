import type { Entity, World } from "@basalt/core";
import { useWorld } from "@basalt/ui";
import type { Order } from "../commands.ts";
import { Inventory } from "../items.ts";

/** All that differs between playing alone and online. A `NetClient` is one. */
export interface Seat {
  readonly seat: number | undefined;
  send(order: Order): unknown;
}

/** The props of a widget that shows the page's own player. */
export interface PlayerProps {
  readonly player: Entity;
  readonly send: Seat["send"];
}

export function inventoryOf(world: World, holder: Entity): Inventory {
  return world.tryGet(holder, Inventory) ?? new Inventory();
}

/** What a player or a chest holds. The widget renders again when a count changes. */
export function useInventory(holder: Entity): Inventory {
  return new Inventory(useWorld((world) => ({ ...inventoryOf(world, holder).counts })));
}
