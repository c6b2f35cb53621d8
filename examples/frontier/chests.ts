/** Each chest block has an entity at its middle, with an `Inventory` that anyone may use. */
import { type Entity, type GameBuilder, relation, Schedules, StrictMath, tag } from "@basalt/core";
import type { Vec3, World } from "@basalt/core";
import { SpatialIndex, Transform } from "@basalt/scene";
import { commandsOf } from "./commands.ts";
import { drop } from "./drops.ts";
import { BlockBroken, BlockPlaced } from "./events.ts";
import { entriesOf, Inventory } from "./items.ts";
import { aimedBlock, Player, REACH } from "./players.ts";
import { Settler } from "./seats.ts";
import { Action, Dead, middleOf, Sets } from "./shared.ts";

export const Chest = tag("Chest");

/** From a player to the chest that it has open. */
export const Opened = relation("Opened", { exclusive: true });

export function installChests(game: GameBuilder): void {
  game.register({ Opened })
    .addSystem(Schedules.fixedUpdate, moveItems, { inSet: Sets.orders })
    .addSystem(Schedules.fixedUpdate, openChests, { inSet: Sets.orders })
    .addSystem(Schedules.fixedUpdate, followBlocks, { inSet: Sets.blocks })
    .addSystem(Schedules.fixedUpdate, closeChests, { inSet: Sets.blocks });
}

function chestAt(world: World, voxel: Vec3): Entity | undefined {
  return world.resource(SpatialIndex).nearest(middleOf(voxel), 0.1, { having: [Chest] });
}

function followBlocks(world: World): void {
  for (const { voxel, material } of world.events(BlockBroken)) {
    const chest = material === "chest" ? chestAt(world, voxel) : undefined;
    if (chest === undefined) continue;
    const { counts } = world.get(chest, Inventory);
    for (const [item, count] of entriesOf(counts)) drop(world, middleOf(voxel), item, count);
    world.despawn(chest);
  }
  for (const { voxel, material } of world.events(BlockPlaced)) {
    const [x, y, z] = middleOf(voxel);
    if (material === "chest") world.spawn([Chest, Transform({ x, y, z }), new Inventory()]);
  }
}

/** A player's home is where it last opened a chest. */
function openChests(world: World): void {
  world.query(Player, Settler, Transform).without(Dead).each((player, { seat }, settler, at) => {
    if (!world.buttons(Action, seat).justPressed("use")) return;
    const hit = aimedBlock(world, player);
    const chest = hit && chestAt(world, hit.voxel);
    if (chest === undefined) return;
    world.add(player, Opened(chest));
    settler.home = { x: at.x, y: at.y, z: at.z };
  });
}

function closeChests(world: World): void {
  world.query(Transform).having(Opened).each((player, { x, y, z }) => {
    const chest = world.get(world.targetOf(player, Opened)!, Transform);
    const distance = StrictMath.hypot(chest.x - x, chest.y - y, chest.z - z);
    if (distance > REACH + 3 || world.has(player, Dead)) world.remove(player, Opened);
  });
}

function moveItems(world: World): void {
  for (const { player, order } of commandsOf(world)) {
    const chest = world.targetOf(player, Opened);
    if (chest === undefined) continue;
    if (order.kind === "close") world.remove(player, Opened);
    if (order.kind !== "store" && order.kind !== "take") continue;
    const from = world.get(order.kind === "store" ? player : chest, Inventory);
    const to = world.get(order.kind === "store" ? chest : player, Inventory);
    from.remove(order.item, to.add(order.item, Math.min(order.count, from.count(order.item))));
  }
}
