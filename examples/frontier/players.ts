/** Players: how they look about, walk and swim, and what they hold. */
import { type Entity, type GameBuilder, Schedules, StrictMath } from "@basalt/core";
import type { Vec3, World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { raycast, type VoxelHit, VoxelWorld } from "@basalt/voxel";
import { Inventory, type Item } from "./items.ts";
import { Action, BODY, Dead, Sets } from "./shared.ts";

/** In metres a second. The jump clears one block, and not two. */
const WALK_SPEED = 4.8;
const JUMP_SPEED = 7.2;
const SWIM_SPEED = 5;
/** How far from its eyes a player can dig or build, in metres. */
export const REACH = 5;
/** Just short of straight up or down, where a camera would lose its heading. */
export const MAX_PITCH = Math.PI / 2 - 1e-3;

/** What everyone may know of a player. */
export class Player {
  held: Item | undefined = undefined;
  isWalking = false;
  kills = 0;

  constructor(readonly seat: number, readonly name: string) {}
}

/** Where a player looks, in radians: left of -Z, and up. Its `Transform` takes the yaw alone. */
export class Gaze {
  yaw = 0;
  pitch = 0;
}

export function installPlayers(game: GameBuilder): void {
  game.register({ Player, Gaze, Inventory })
    .addSystem(Schedules.fixedUpdate, steerPlayers, { inSet: Sets.players })
    .addSystem(Schedules.fixedUpdate, chooseItems, { inSet: Sets.players });
}

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

/** It needs only input, blocks and physics, so a client can predict with it alone. */
export function steerPlayers(world: World): void {
  world.query(Player, Gaze, Character, Transform).each((entity, player, gaze, character, at) => {
    const axes = world.axes(Action, player.seat);
    gaze.yaw = (gaze.yaw + axes.delta("lookX")) % (2 * Math.PI);
    gaze.pitch = clamp(gaze.pitch + axes.delta("lookY"), MAX_PITCH);
    at.setEuler({ yaw: gaze.yaw });

    const isAlive = !world.has(entity, Dead);
    const right = isAlive ? clamp(axes.value("moveX"), 1) : 0;
    const forward = isAlive ? -clamp(axes.value("moveZ"), 1) : 0;
    player.isWalking = right !== 0 || forward !== 0;
    const speed = WALK_SPEED / Math.max(1, StrictMath.hypot(right, forward));
    character.walk(
      speed * (right * at.rightX + forward * at.forwardX),
      speed * (right * at.rightZ + forward * at.forwardZ),
    );

    if (!isAlive || !world.buttons(Action, player.seat).pressed("jump")) return;
    if (character.jump(JUMP_SPEED)) return;
    const isSwimming = world.resource(VoxelWorld).fluidAt([at.x, at.y + 0.4, at.z]) !== undefined;
    if (isSwimming && character.verticalSpeed < SWIM_SPEED) character.launch(SWIM_SPEED);
  });
}

function chooseItems(world: World): void {
  world.query(Player, Inventory).each((_entity, player, { items }) => {
    const buttons = world.buttons(Action, player.seat);
    const step = Number(buttons.justPressed("next")) - Number(buttons.justPressed("previous"));
    const index = player.held === undefined ? -1 : items.indexOf(player.held);
    const stepped = items.at((Math.max(index, 0) + step) % items.length);
    player.held = items[world.axes(Action, player.seat).value("slot") - 1] ?? stepped;
  });
}

/** From a player's eyes along its gaze. The direction is of unit length. */
export function eyeRay(world: World, player: Entity): { origin: Vec3; direction: Vec3 } {
  const { x, y, z } = world.get(player, Transform);
  const { yaw, pitch } = world.get(player, Gaze);
  const level = StrictMath.cos(pitch);
  return {
    origin: [x, y + BODY.eyeHeight, z],
    direction: [-level * StrictMath.sin(yaw), StrictMath.sin(pitch), -level * StrictMath.cos(yaw)],
  };
}

/** The block within reach that a player looks at. It changes nothing, so presentation may ask. */
export function aimedBlock(world: World, player: Entity): VoxelHit | undefined {
  const { origin, direction } = eyeRay(world, player);
  return raycast(world.resource(VoxelWorld), origin, direction, REACH, {
    stopsAt: ({ solid, name }) => solid || name === "torch",
  });
}

export function playerAt(world: World, seat: number | undefined): Entity | undefined {
  return world.query(Player).eachUntil((_entity, player) => player.seat === seat);
}
