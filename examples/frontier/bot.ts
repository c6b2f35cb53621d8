/** A bot that plays as a person does, through input and orders. It remembers nothing. */
import { type Entity, type Feature, Schedules, StrictMath } from "@basalt/core";
import type { Vec3, World } from "@basalt/core";
import { SpatialIndex, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Command, type Order } from "./commands.ts";
import { canCraft, RECIPES } from "./crafting.ts";
import { Drop } from "./drops.ts";
import { Zombie } from "./horde.ts";
import { Inventory, type Item } from "./items.ts";
import { Calendar } from "./nights.ts";
import { aimedBlock, eyeRay, Gaze, Player, playerAt } from "./players.ts";
import { Action, Health, middleOf, type Position, Sets, waistOf } from "./shared.ts";
import { SWORD_REACH } from "./weapons.ts";

const SWORDS: readonly Item[] = ["iron_sword", "stone_sword", "wooden_sword"];
const WANTED: readonly Item[] = ["planks", "bow", "wooden_pickaxe", "iron_sword", "torch"];
const SIGHT = 16;
/** In radians a tick. */
const TURN_SPEED = 0.2;

/** What the bot does in one tick. */
export interface Plan {
  readonly lookAt?: Vec3;
  /** 1 is forward, and -1 is back. */
  readonly walk?: number;
  readonly hold?: Item;
  readonly press?: "attack" | "use";
}

export function installBot(seat: number): Feature {
  function runBot(world: World): void {
    const player = playerAt(world, seat);
    const order = player && playBot(world, player, seat);
    if (order) world.emit(new Command(seat, order));
  }
  return (game) => game.addSystem(Schedules.fixedUpdate, runBot, { after: Sets.drops });
}

/** Writes a seat's input for a player, and returns what it would order from a menu. */
export function playBot(world: World, player: Entity, seat: number): Order | undefined {
  follow(world, player, seat, fight(world, player) ?? work(world, player));
  if (world.tick % 30 !== 0) return undefined;
  const inventory = world.get(player, Inventory);
  const recipe = RECIPES.find((recipe) =>
    WANTED.includes(recipe.item) && canCraft(inventory, recipe) &&
    (recipe.count > 1 || inventory.count(recipe.item) === 0)
  );
  return recipe && { kind: "craft", item: recipe.item };
}

function fight(world: World, player: Entity): Plan | undefined {
  const at = world.get(player, Transform);
  const inventory = world.get(player, Inventory);
  if (world.get(player, Health).current <= 10 && inventory.count("apple") > 0) {
    return { hold: "apple", press: "use", walk: -1 };
  }
  const zombie = world.resource(SpatialIndex).nearest(at, SIGHT, { having: [Zombie] });
  if (zombie === undefined) return undefined;
  const { x, y, z } = world.get(zombie, Transform);
  const lookAt: Vec3 = [x, y + 1.5, z];
  const distance = StrictMath.hypot(x - at.x, y - at.y, z - at.z);
  if (distance > 6 && inventory.count("bow") > 0 && inventory.count("arrow") > 0) {
    return { lookAt, hold: "bow", press: "attack" };
  }
  const hold = SWORDS.find((sword) => inventory.count(sword) > 0);
  const press = distance < SWORD_REACH ? "attack" : undefined;
  return { lookAt, hold, press, walk: distance < 2 ? -1 : 0 };
}

/** At night it lights the ground and collects loot. By day it fells trees. */
function work(world: World, player: Entity): Plan {
  const at = world.get(player, Transform);
  if (!world.resource(Calendar).isNight) {
    const log = nearestLog(world, at);
    if (log === undefined) return { walk: 1 };
    return aimedBlock(world, player) ? { lookAt: log, press: "attack" } : { lookAt: log, walk: 1 };
  }
  const light = world.resource(VoxelWorld)
    .lightAt(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z));
  if (light.block < 8 && world.get(player, Inventory).count("torch") > 0) {
    return { lookAt: [at.x + 1.5, at.y - 0.2, at.z], hold: "torch", press: "use" };
  }
  const loot = world.resource(SpatialIndex).nearest(at, 8, { having: [Drop] });
  return loot === undefined ? {} : { lookAt: waistOf(world.get(loot, Transform)), walk: 1 };
}

function nearestLog(world: World, at: Position): Vec3 | undefined {
  const blocks = world.resource(VoxelWorld);
  const log = blocks.materials.idOf("log");
  const x = Math.floor(at.x), y = Math.floor(at.y), z = Math.floor(at.z);
  for (let ring = 0; ring <= SIGHT; ring++) {
    for (let dx = -ring; dx <= ring; dx++) {
      for (let dz = -ring; dz <= ring; dz += Math.abs(dx) === ring ? 1 : 2 * ring) {
        for (let dy = 0; dy < 4; dy++) {
          if (blocks.get(x + dx, y + dy, z + dz) === log) return middleOf([x + dx, y + dy, z + dz]);
        }
      }
    }
  }
  return undefined;
}

/** Turns a plan into a seat's input. */
export function follow(world: World, player: Entity, seat: number, plan: Plan): void {
  const { lookAt, walk = 0, hold, press } = plan;
  const axes = world.axes(Action, seat);
  const buttons = world.buttons(Action, seat);
  const [left, up] = lookAt ? turnTo(world, player, lookAt) : [0, 0];
  const limit = (turn: number) => Math.max(-TURN_SPEED, Math.min(TURN_SPEED, turn));
  axes.addDelta("lookX", limit(left));
  axes.addDelta("lookY", limit(up));
  axes.setValue("moveZ", -walk);
  axes.setValue("slot", hold ? world.get(player, Inventory).items.indexOf(hold) + 1 : 0);
  buttons.setPressed("jump", walk !== 0 && world.tick % 45 < 15);

  const isReady = Math.abs(left) + Math.abs(up) < TURN_SPEED &&
    (hold === undefined || hold === world.get(player, Player).held);
  buttons.setPressed("attack", isReady && press === "attack");
  if (isReady && press === "use" && world.tick % 15 === 0) buttons.tap("use");
}

function turnTo(world: World, player: Entity, point: Vec3): [left: number, up: number] {
  const [x, y, z] = eyeRay(world, player).origin.map((eye, axis) => point[axis] - eye);
  const { yaw, pitch } = world.get(player, Gaze);
  const left = StrictMath.atan2(-x, -z) - yaw;
  const up = StrictMath.atan2(y, StrictMath.hypot(x, z)) - pitch;
  return [left - 2 * Math.PI * Math.round(left / (2 * Math.PI)), up];
}
