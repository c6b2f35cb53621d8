/** Recipes. A player can craft anywhere. */
import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { Command, commandsOf } from "./commands.ts";
import { Crafted, Refused } from "./events.ts";
import { type Counts, entriesOf, Inventory, type Item } from "./items.ts";
import { Player } from "./players.ts";
import { Sets } from "./shared.ts";

export interface Recipe {
  readonly item: Item;
  readonly count: number;
  readonly needs: Counts;
}

export const RECIPES: readonly Recipe[] = [
  { item: "planks", count: 4, needs: { log: 1 } },
  { item: "wooden_pickaxe", count: 1, needs: { planks: 4 } },
  { item: "wooden_sword", count: 1, needs: { planks: 3 } },
  { item: "torch", count: 4, needs: { planks: 1, coal: 1 } },
  { item: "chest", count: 1, needs: { planks: 8 } },
  { item: "bricks", count: 4, needs: { stone: 2 } },
  { item: "glass", count: 4, needs: { sand: 4, coal: 1 } },
  { item: "stone_pickaxe", count: 1, needs: { planks: 2, stone: 3 } },
  { item: "stone_sword", count: 1, needs: { planks: 1, stone: 3 } },
  { item: "bow", count: 1, needs: { planks: 6 } },
  { item: "arrow", count: 8, needs: { planks: 1, stone: 1 } },
  { item: "iron_pickaxe", count: 1, needs: { planks: 2, iron: 3 } },
  { item: "iron_sword", count: 1, needs: { planks: 1, iron: 3 } },
  { item: "golden_apple", count: 1, needs: { apple: 1, gold: 1 } },
];

export function canCraft(inventory: Inventory, { item, count, needs }: Recipe): boolean {
  return inventory.roomFor(item) >= count &&
    entriesOf(needs).every(([needed, amount]) => inventory.count(needed) >= amount);
}

export function installCrafting(game: GameBuilder): void {
  game.register({ Command }).addSystem(Schedules.fixedUpdate, craftAndHold, { inSet: Sets.orders });
}

function craftAndHold(world: World): void {
  for (const { seat, player, order } of commandsOf(world)) {
    const inventory = world.get(player, Inventory);
    if (order.kind === "hold" && inventory.count(order.item) > 0) {
      world.get(player, Player).held = order.item;
    }
    if (order.kind !== "craft") continue;
    const recipe = RECIPES.find(({ item }) => item === order.item);
    if (recipe === undefined || !canCraft(inventory, recipe)) {
      world.emit(new Refused(seat, "You cannot make that now."));
      continue;
    }
    for (const [item, count] of entriesOf(recipe.needs)) inventory.remove(item, count);
    inventory.add(recipe.item, recipe.count);
    world.emit(new Crafted(seat, recipe.item));
  }
}
