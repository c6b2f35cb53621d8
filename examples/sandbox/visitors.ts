/**
 * The players of a server. A **visitor** is a player with an id that lasts from one visit to the
 * next, and comes back where it left.
 *
 * @module
 */
import { type Entity, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Character, Collider, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS, type Position } from "./figure.ts";
import { Gaze, Player, playerAt, playerBundle, sanitizeName } from "./players.ts";
import { Layers, Sets } from "./shared.ts";
import { spawnPoint } from "./spawn_point.ts";

/** The most places that are kept, so that strangers cannot make the world grow without bound. */
export const MAX_PLACES = 1000;

/** A player has joined, or has a new name. */
export class Arrive {
  constructor(readonly seat: number, readonly playerId: string, readonly name: string) {}
}

export class Depart {
  constructor(readonly seat: number) {}
}

/** It is not replicated, so no client learns another's id. */
export class Visitor {
  constructor(readonly playerId: string) {}
}

interface Place extends Position {
  readonly yaw: number;
  readonly pitch: number;
  readonly material: string;
}

/** Where each absent visitor left, from the longest gone to the latest. */
export class LastPlaces {
  readonly byPlayerId = new Map<string, Place>();
}

export function installVisitors(game: GameBuilder): void {
  game.register({ Arrive, Depart, Visitor, LastPlaces });
  game.world.insert(new LastPlaces());
  game.addSystem(Schedules.fixedUpdate, seatVisitors, {
    after: Sets.moving,
    before: Sets.players,
    reads: [Arrive, Depart, VoxelWorld, Physics],
    writes: [LastPlaces, Visitor, Player, Gaze, Figure, Character, Transform],
  });
}

/** Departures go first, so that a seat can get a new player in one step. */
function seatVisitors(world: World): void {
  const arrivals = new Map(world.events(Arrive).map((arrival) => [arrival.seat, arrival]));
  // A player's name is fixed, so a new name needs a new player.
  const seats = new Set([...world.events(Depart).map(({ seat }) => seat), ...arrivals.keys()]);
  for (const seat of seats) vacate(world, seat);
  for (const arrival of arrivals.values()) spawnVisitor(world, arrival);
}

function vacate(world: World, seat: number): void {
  const player = playerAt(world, seat);
  if (player === undefined) return;
  const places = world.resource(LastPlaces).byPlayerId;
  places.set(world.get(player, Visitor).playerId, placeOf(world, player));
  if (places.size > MAX_PLACES) places.delete(places.keys().next().value!);
  world.despawn(player);
}

function placeOf(world: World, player: Entity): Place {
  const { x, y, z } = world.get(player, Transform);
  const { yaw, pitch } = world.get(player, Gaze);
  return { x, y, z, yaw, pitch, material: world.get(player, Player).material };
}

function spawnVisitor(world: World, { seat, playerId, name }: Arrive): void {
  const places = world.resource(LastPlaces).byPlayerId;
  const place = places.get(playerId);
  places.delete(playerId);
  const position = place ? firstRoomAbove(world, place) : spawnPoint(world);
  const player = new Player(seat, sanitizeName(name) || `Player ${seat}`);
  const gaze = new Gaze();
  if (place) {
    player.material = place.material;
    gaze.yaw = place.yaw;
    gaze.pitch = place.pitch;
  }
  world.spawn([playerBundle(player, position, gaze), new Visitor(playerId)]);
}

/** A little less than a player, who may have stood against a wall or on a crate. */
const SKIN = 0.05;
const RADIUS = FIGURE_RADIUS - SKIN;
const BODY = Collider.cylinder(RADIUS, FIGURE_HEIGHT - 2 * SKIN);

/** Others may have built there, or dropped a crate. */
function firstRoomAbove(world: World, { x, y, z }: Position): Position {
  const blocks = world.resource(VoxelWorld);
  const physics = world.resource(Physics);
  const hasCrate = (): boolean =>
    physics.overlap(BODY, [x, y + FIGURE_HEIGHT / 2, z], { layers: Layers.crates }).length > 0;
  while (isBuried(blocks, { x, y, z }) || hasCrate()) y = Math.floor(y) + 1;
  return { x, y, z };
}

/** A player is a cylinder, and so can stand nearer to a corner than `fitsAt` allows. */
export function isBuried(blocks: VoxelWorld, { x, y, z }: Position): boolean {
  for (let blockZ = Math.floor(z - RADIUS); blockZ < z + RADIUS; blockZ++) {
    for (let blockX = Math.floor(x - RADIUS); blockX < x + RADIUS; blockX++) {
      const gapX = Math.max(blockX - x, 0, x - blockX - 1);
      const gapZ = Math.max(blockZ - z, 0, z - blockZ - 1);
      if (gapX * gapX + gapZ * gapZ > RADIUS * RADIUS) continue;
      for (let blockY = Math.floor(y + SKIN); blockY < y + FIGURE_HEIGHT - SKIN; blockY++) {
        if (blocks.isSolid(blockX, blockY, blockZ)) return true;
      }
    }
  }
  return false;
}
