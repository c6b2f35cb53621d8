import {
  type Bundle,
  type Entity,
  type Feature,
  Schedules,
  StrictMath,
  type Vec3,
  type World,
} from "@basalt/core";
import { Character, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { raycast, type VoxelHit, VoxelWorld } from "@basalt/voxel";
import {
  Build,
  CrateWanted,
  Dig,
  FellOut,
  Join,
  Leave,
  MAX_SEATS,
  requestCrate,
} from "./events.ts";
import { EYE_HEIGHT, Figure, FIGURE_HEIGHT, FIGURE_RADIUS, type Position } from "./figure.ts";
import { Action, Layers, LOWEST_Y, Sets } from "./shared.ts";
import { spawnPoint } from "./spawn_point.ts";

/** Metres a second. The jump clears one block, and not two. */
const WALK_SPEED = 4.5;
const JUMP_SPEED = 7.2;
const GRAVITY_SCALE = 2;
/** How far from its eyes it can dig or build, in metres. */
export const REACH = 6;
/** How far from its eyes a dropped crate appears: clear of its body, unless it looks steeply down. */
const DROP_DISTANCE = 1.6;
/** Just short of straight up or down, where a camera would lose its heading. */
export const MAX_PITCH = Math.PI / 2 - 1e-3;
/** In code points. */
export const MAX_NAME_LENGTH = 24;
/** The materials that `next` cycles through. */
export const PALETTE: readonly string[] = ["stone", "dirt", "wood", "sand"];

/** Someone who is driven by the input of a seat. */
export class Player {
  material: string = PALETTE[0];
  /** For other clients, who do not get its input. */
  isWalking = false;

  constructor(readonly seat: number, readonly name: string) {}
}

/** Where a player looks, in radians: left of -Z, and up. Its `Transform` takes the yaw alone. */
export class Gaze {
  yaw = 0;
  pitch = 0;
}

export function playerBundle(
  player: Player,
  { x, y, z }: Position,
  gaze: Gaze = new Gaze(),
): Bundle {
  const character = new Character({
    radius: FIGURE_RADIUS,
    height: FIGURE_HEIGHT,
    gravityScale: GRAVITY_SCALE,
    layers: Layers.players,
    // Players pass through each other, so that a client can predict its own without the rest.
    collidesWith: Layers.blocks | Layers.crates,
  });
  return [Transform({ x, y, z }), Figure, player, gaze, character];
}

/** Characters who walk, dig and build by input actions. The first `count` seats start with one. */
export function installPlayers(count: number): Feature {
  return (game) => {
    game.register({ Gaze, Player })
      .addSystem(Schedules.startup, (world) => spawnPlayers(world, count), {
        name: "spawnPlayers",
        inSet: Sets.players,
        reads: [VoxelWorld, Physics],
        writes: [Player, Gaze, Figure, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, seatPlayers, {
        inSet: Sets.players,
        reads: [Join, Leave, VoxelWorld, Physics],
        writes: [Player, Gaze, Figure, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, rescuePlayers, {
        inSet: Sets.players,
        after: seatPlayers,
        reads: [Player, VoxelWorld, Physics],
        writes: [Character, Transform, FellOut],
      })
      .addSystem(Schedules.fixedUpdate, steerPlayers, {
        inSet: Sets.players,
        after: rescuePlayers,
        writes: [Player, Gaze, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, useHands, {
        inSet: Sets.players,
        after: steerPlayers,
        reads: [VoxelWorld, Gaze, Transform],
        writes: [Player, Dig, Build, CrateWanted],
      });
  };
}

function spawnPlayers(world: World, count: number): void {
  for (let seat = 0; seat < count; seat++) spawnPlayer(world, new Join(seat));
}

/** Leaving goes first, so that a seat can get a new player in one step. */
function seatPlayers(world: World): void {
  const leaves = world.events(Leave);
  const joins = world.events(Join);
  if (leaves.length + joins.length === 0) return;
  const seated = new Map<number, Entity>();
  world.query(Player).each((entity, { seat }) => seated.set(seat, entity));
  for (const { seat } of leaves) {
    const player = seated.get(seat);
    if (player !== undefined) world.despawn(player);
    seated.delete(seat);
  }
  for (const join of joins) {
    const { seat } = join;
    if (!Number.isInteger(seat) || seat < 0 || seat >= MAX_SEATS || seated.has(seat)) continue;
    seated.set(seat, spawnPlayer(world, join));
  }
}

function spawnPlayer(world: World, { seat, name }: Join): Entity {
  return world.spawn(
    playerBundle(new Player(seat, sanitizeName(name) || `Player ${seat + 1}`), spawnPoint(world)),
  );
}

/** Controls, lone surrogates, and the marks that hide or reverse text. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]/gu;

/** One short line, perhaps empty. A name comes from a client, so it may not even be a string. */
export function sanitizeName(name: unknown): string {
  if (typeof name !== "string") return "";
  // Cut first, so that a huge one costs no more than a short one.
  const line = name.slice(0, 8 * MAX_NAME_LENGTH).replace(/\s/g, " ").replace(UNPRINTABLE, "");
  return [...line.replace(/ +/g, " ").trim()].slice(0, MAX_NAME_LENGTH).join("").trimEnd();
}

function rescuePlayers(world: World): void {
  world.query(Character, Transform).having(Player).each((entity, character, at) => {
    if (at.y >= LOWEST_Y) return;
    Object.assign(at, spawnPoint(world));
    character.launch(0);
    world.emit(new FellOut(entity));
  });
}

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

/** Looks, walks and jumps. It needs only input and physics, so a client can predict with it alone. */
export function steerPlayers(world: World): void {
  world.query(Player, Gaze, Character, Transform).each((_entity, player, gaze, character, at) => {
    const axes = world.axes(Action, player.seat);
    // Wrapped, so that after a huge delta the small ones are not lost to rounding.
    gaze.yaw = (gaze.yaw + axes.delta("lookX")) % (2 * Math.PI);
    gaze.pitch = clamp(gaze.pitch + axes.delta("lookY"), MAX_PITCH);
    at.setEuler({ yaw: gaze.yaw });

    const right = clamp(axes.value("moveX"), 1);
    const forward = -clamp(axes.value("moveZ"), 1);
    player.isWalking = right !== 0 || forward !== 0;
    // A diagonal is no faster.
    const speed = WALK_SPEED / Math.max(1, Math.sqrt(right * right + forward * forward));
    character.walk(
      speed * (right * at.rightX + forward * at.forwardX),
      speed * (right * at.rightZ + forward * at.forwardZ),
    );
    if (character.isGrounded && world.buffer(Action, player.seat).consume("jump")) {
      character.jump(JUMP_SPEED);
    }
  });
}

/** Turns presses into requests, which the editing and crates features may refuse. */
function useHands(world: World): void {
  world.query(Player).each((entity, player) => {
    const buttons = world.buttons(Action, player.seat);
    if (buttons.justPressed("next")) {
      player.material = PALETTE[(PALETTE.indexOf(player.material) + 1) % PALETTE.length];
    }
    // Any other number, which a client may send, chooses nothing.
    const chosen = PALETTE[world.axes(Action, player.seat).value("next") - 1];
    if (chosen !== undefined) player.material = chosen;
    if (buttons.justPressed("drop")) {
      const { origin, direction } = eyeRay(world, entity);
      requestCrate(world, along(origin, direction, DROP_DISTANCE), player.seat);
    }
    const digs = buttons.justPressed("dig");
    const hit = digs || buttons.justPressed("build") ? aimedBlock(world, entity) : undefined;
    if (hit === undefined) return;
    const { voxel, normal } = hit;
    const { material, seat } = player;
    world.emit(digs ? new Dig(voxel, seat) : new Build(along(voxel, normal, 1), material, seat));
  });
}

function along([x, y, z]: Vec3, [dx, dy, dz]: Vec3, distance: number): Vec3 {
  return [x + dx * distance, y + dy * distance, z + dz * distance];
}

/** From a player's eyes along its gaze. The direction is of unit length. */
export function eyeRay(world: World, player: Entity): { origin: Vec3; direction: Vec3 } {
  const { x, y, z } = world.get(player, Transform);
  const { yaw, pitch } = world.get(player, Gaze);
  const level = StrictMath.cos(pitch);
  return {
    origin: [x, y + EYE_HEIGHT, z],
    direction: [-level * StrictMath.sin(yaw), StrictMath.sin(pitch), -level * StrictMath.cos(yaw)],
  };
}

/** The block within reach that a player looks at. It changes nothing, so presentation may ask. */
export function aimedBlock(world: World, player: Entity): VoxelHit | undefined {
  const { origin, direction } = eyeRay(world, player);
  return raycast(world.resource(VoxelWorld), origin, direction, REACH);
}

export function playerAt(world: World, seat: number | undefined): Entity | undefined {
  return world.query(Player).eachUntil((_entity, player) => player.seat === seat);
}
