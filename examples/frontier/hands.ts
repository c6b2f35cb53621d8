/** Digging, building and eating. */
import { columns, type Entity, type GameBuilder, Schedules } from "@basalt/core";
import type { Vec3, World } from "@basalt/core";
import { SpatialIndex } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { breakBlock, kindAt, materialAt } from "./blocks.ts";
import { give } from "./drops.ts";
import { Ate, BlockPlaced, BlockStruck, Refused, Swung } from "./events.ts";
import { Inventory, type Item, ITEMS } from "./items.ts";
import { aimedBlock, Player } from "./players.ts";
import { Action, along, BODY, Dead, Health, Sets } from "./shared.ts";

/** The voxel that a player digs, with `progress` from 0 to 1, and the wait until its next blow. */
export const Hands = columns("Hands", {
  x: "i32",
  y: "i32",
  z: "i32",
  progress: "f64",
  cooldown: "f64",
});

/** How many times faster than a hand each tier of pickaxe digs. */
const DIG_SPEEDS = [1, 2, 3.5, 6];
/** Any block can be dug in the end, so that nobody is trapped in stone for good. */
const WRONG_TOOL_SPEED = 0.2;
const TICKS_PER_SWING = 15;

export function installHands(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, dig, { inSet: Sets.hands })
    .addSystem(Schedules.fixedUpdate, useItems, { inSet: Sets.hands });
}

function dig(world: World): void {
  world.query(Player, Hands).each((entity, { seat, held }, hands) => {
    const buttons = world.buttons(Action, seat);
    const isDigging = buttons.pressed("attack") && hands.cooldown === 0 && !world.has(entity, Dead);
    const voxel = isDigging ? aimedBlock(world, entity)?.voxel : undefined;
    const kind = voxel && kindAt(world, voxel);
    if (!voxel || !kind) {
      hands.progress = 0;
      return;
    }

    const tier = (held && ITEMS[held].tier) ?? 0;
    const hasTool = tier >= (kind.tier ?? 0);
    if (!hasTool && buttons.justPressed("attack")) {
      const tool = tier > 0 ? "a better pickaxe" : "a pickaxe";
      world.emit(new Refused(seat, `Without ${tool}, this is slow and gives nothing.`));
    }
    const [x, y, z] = voxel;
    if (x !== hands.x || y !== hands.y || z !== hands.z) {
      Object.assign(hands, { x, y, z, progress: 0 });
    }
    hands.progress += world.dt * (hasTool ? DIG_SPEEDS[tier] : WRONG_TOOL_SPEED) / kind.seconds;
    if (hands.progress >= 1) {
      hands.progress = 0;
      const item = hasTool && world.random.chance(kind.chance ?? 1) ? kind.gives : undefined;
      breakBlock(world, voxel, item);
      if (item) give(world, entity, item, 1);
    } else if (world.tick % TICKS_PER_SWING === 0) {
      world.emit(new Swung(entity));
      world.emit(new BlockStruck(voxel, materialAt(world, voxel), hands.progress));
    }
  });
}

function useItems(world: World): void {
  world.query(Player, Inventory).without(Dead).each((entity, { seat, held }, inventory) => {
    if (!world.buttons(Action, seat).justPressed("use")) return;
    const hit = aimedBlock(world, entity);
    // Using a chest opens it, whatever the player holds.
    if (hit && materialAt(world, hit.voxel) === "chest") return;
    if (held === undefined || inventory.count(held) === 0) return;
    if (ITEMS[held].heals) eat(world, entity, held);
    else if (hit && ITEMS[held].isBlock) {
      build(world, entity, held, along(hit.voxel, hit.normal, 1));
    }
  });
}

function eat(world: World, player: Entity, item: Item): void {
  const health = world.get(player, Health);
  if (health.current === health.max) return;
  health.current = Math.min(health.max, health.current + ITEMS[item].heals!);
  world.get(player, Inventory).remove(item, 1);
  world.emit(new Ate(player, item));
}

function build(world: World, player: Entity, item: Item, voxel: Vec3): void {
  const blocks = world.resource(VoxelWorld);
  const { material } = blocks.blockAt(...voxel);
  if (material.solid || material.name === "torch") return;
  if (item === "torch" ? material.fluid : isOccupied(world, voxel)) {
    const reason = item === "torch" ? "A torch cannot burn in water." : "Someone is in the way.";
    world.emit(new Refused(world.get(player, Player).seat, reason));
  } else if (blocks.edit(...voxel, item)) {
    world.get(player, Inventory).remove(item, 1);
    world.emit(new BlockPlaced(voxel, item));
    world.emit(new Swung(player));
  }
}

/** Whether a player or a zombie reaches into a voxel. */
function isOccupied(world: World, [x, y, z]: Vec3): boolean {
  const index = world.resource(SpatialIndex);
  index.refresh(); // Someone may have joined in this step.
  const min: Vec3 = [x - BODY.radius, y - BODY.height, z - BODY.radius];
  const max: Vec3 = [x + 1 + BODY.radius, y + 0.99, z + 1 + BODY.radius];
  return index.withinBox(min, max, { having: [Health] }).length > 0;
}
