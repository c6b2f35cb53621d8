/** For explore.ts: works out from events alone how many of each item there should be. */
import { type Feature, Schedules, type World } from "@basalt/core";
import { RECIPES } from "./crafting.ts";
import { Drop } from "./drops.ts";
import { Ate, BlockBroken, BlockPlaced, Crafted, DropExpired, Shot, ZombieDied } from "./events.ts";
import { type Counts, entriesOf, Inventory, type Item, ITEM_NAMES } from "./items.ts";
import { Absent, Settler } from "./seats.ts";

class Ledger {
  readonly counts: Counts = {};
  /** Those who have had their kit, by `playerId`. */
  readonly settlers = new Set<string>();
}

export function installLedger(kit: Counts): Feature {
  function keepLedger(world: World): void {
    const { counts, settlers } = world.resource(Ledger);
    const add = (item: Item, count: number) => counts[item] = (counts[item] ?? 0) + count;
    const playerIds = [...world.resource(Absent).players.keys()];
    world.query(Settler).each((_player, { playerId }) => playerIds.push(playerId));
    for (const playerId of playerIds) {
      if (!settlers.has(playerId)) entriesOf(kit).forEach((entry) => add(...entry));
      settlers.add(playerId);
    }
    for (const { item } of world.events(BlockBroken)) if (item) add(item, 1);
    for (const { loot } of world.events(ZombieDied)) if (loot) add(loot, 1);
    for (const { material } of world.events(BlockPlaced)) add(material, -1);
    for (const { item } of world.events(Ate)) add(item, -1);
    for (const { item, count } of world.events(DropExpired)) add(item, -count);
    add("arrow", -world.events(Shot).length);
    for (const { item } of world.events(Crafted)) {
      const { count, needs } = RECIPES.find((recipe) => recipe.item === item)!;
      add(item, count);
      for (const [needed, amount] of entriesOf(needs)) add(needed, -amount);
    }
  }
  return (game) => {
    game.register({ Ledger }).addSystem(Schedules.postPhysics, keepLedger);
    game.world.insert(new Ledger());
  };
}

/** Those of players, of chests and of whoever has left. */
export function allInventories(world: World): Inventory[] {
  const present = world.query(Inventory).entities().map((holder) => world.get(holder, Inventory));
  const absent = [...world.resource(Absent).players.values()];
  return [...present, ...absent.map(({ inventory }) => inventory)];
}

export function checkLedger(world: World): true | string {
  const unexplained = { ...world.resource(Ledger).counts };
  const find = (item: Item, count: number) => unexplained[item] = (unexplained[item] ?? 0) - count;
  for (const { counts, items } of allInventories(world)) {
    for (const item of items) find(item, counts[item]!);
  }
  world.query(Drop).each((_drop, { item, count }) => find(item, count));
  const item = ITEM_NAMES.find((item) => unexplained[item]);
  return item === undefined || `${item} is off by ${-unexplained[item]!}`;
}
