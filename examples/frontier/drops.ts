/** Items that lie on the ground until someone walks over them. */
import { type Entity, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { SpatialIndex, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { DropExpired, PickedUp } from "./events.ts";
import { Inventory, type Item } from "./items.ts";
import { Player } from "./players.ts";
import { Dead, Sets, waistOf } from "./shared.ts";

/** Beyond this many, the oldest expire early. */
export const MAX_DROPS = 200;
const LIFE_SECONDS = 180;
const PICKUP_RADIUS = 2;
const FALL_SPEED = 6;
/** How far above the ground a drop rests. */
const HOVER = 0.3;

export class Drop {
  constructor(readonly item: Item, public count: number, readonly droppedAt: number) {}
}

export function installDrops(game: GameBuilder): void {
  game.register({ Drop })
    .addSystem(Schedules.fixedUpdate, settleDrops, { inSet: Sets.drops })
    .addSystem(Schedules.fixedUpdate, pickUpDrops, { inSet: Sets.drops })
    .addSystem(Schedules.fixedUpdate, expireDrops, { inSet: Sets.drops });
}

export function drop(world: World, [x, y, z]: Vec3, item: Item, count: number): void {
  const scatter = () => world.random.range(-0.25, 0.25);
  const at = Transform({ x: x + scatter(), y, z: z + scatter() });
  world.spawn([at, new Drop(item, count, world.tick)]);
}

/** Gives items to a player, who drops those that do not fit. */
export function give(world: World, player: Entity, item: Item, count: number): void {
  const added = world.get(player, Inventory).add(item, count);
  if (added > 0) world.emit(new PickedUp(world.get(player, Player).seat, item, added));
  if (added < count) drop(world, waistOf(world.get(player, Transform)), item, count - added);
}

/** A drop falls to the ground, and rises out of a block that is built over it. */
function settleDrops(world: World): void {
  const blocks = world.resource(VoxelWorld);
  world.query(Transform).having(Drop).each((_entity, at) => {
    const x = Math.floor(at.x), z = Math.floor(at.z);
    if (blocks.isSolid(x, Math.floor(at.y), z)) at.y = Math.floor(at.y) + 1 + HOVER;
    else if (!blocks.isSolid(x, Math.floor(at.y - HOVER - 0.1), z)) at.y -= FALL_SPEED * world.dt;
  });
}

function pickUpDrops(world: World): void {
  const index = world.resource(SpatialIndex);
  world.query(Player, Inventory, Transform).without(Dead).each((_player, { seat }, bag, at) => {
    for (const entity of index.within(waistOf(at), PICKUP_RADIUS, { having: [Drop] })) {
      const lying = world.get(entity, Drop);
      const added = bag.add(lying.item, lying.count);
      lying.count -= added;
      if (added > 0) world.emit(new PickedUp(seat, lying.item, added));
      if (lying.count === 0) world.despawn(entity);
    }
  });
}

function expireDrops(world: World): void {
  const drops = world.query(Drop);
  let lastExpiring = world.tick - LIFE_SECONDS / world.dt;
  if (drops.count() > MAX_DROPS) {
    const ticks = drops.entities().map((entity) => world.get(entity, Drop).droppedAt);
    lastExpiring = Math.max(lastExpiring, ticks.sort((a, b) => b - a)[MAX_DROPS]);
  }
  drops.each((entity, { item, count, droppedAt }) => {
    if (droppedAt > lastExpiring) return;
    world.emit(new DropExpired(item, count));
    world.despawn(entity);
  });
}
