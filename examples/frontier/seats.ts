/** Joining and leaving. Whoever comes back has what they had, where they were. */
import { type Entity, type Feature, Schedules, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { ChunkLoader, VoxelWorld } from "@basalt/voxel";
import { freePlace } from "./blocks.ts";
import { Join, Leave } from "./events.ts";
import { Hands } from "./hands.ts";
import { type Counts, Inventory } from "./items.ts";
import { Gaze, Player, playerAt } from "./players.ts";
import { BODY, Dead, Health, type Position, Sets } from "./shared.ts";

export const MAX_PLAYERS = 8;
export const MAX_NAME_LENGTH = 24;
const MAX_HEALTH = 20;

/** What only the server knows of a player. It respawns at `home`. */
export class Settler {
  constructor(readonly playerId: string, public home: Position) {}
}

interface Belongings {
  readonly at: Position;
  readonly home: Position;
  readonly health: number;
  readonly kills: number;
  readonly gaze: Gaze;
  readonly inventory: Inventory;
}

/** The belongings of those who have left, by `playerId`. */
export class Absent {
  readonly players = new Map<string, Belongings>();
}

/** The first `count` seats start with a player. Each new player gets the `kit`. */
export function installSeats(count: number, kit: Counts): Feature {
  function seatFirstPlayers(world: World): void {
    for (let seat = 0; seat < count; seat++) arrive(world, new Join(seat, `seat ${seat}`), kit);
  }

  function seatPlayers(world: World): void {
    const joins = world.events(Join);
    for (const join of joins) {
      // A player who is spawned here is not found by queries until this system returns.
      const first = joins.find(({ seat, playerId }) =>
        seat === join.seat || playerId === join.playerId
      );
      if (join === first && playerAt(world, join.seat) === undefined) arrive(world, join, kit);
    }
  }

  return (game) => {
    game.register({ Settler, Absent }).world.insert(new Absent());
    // Leaving goes first, so that a seat can get a new player in one step.
    game.addSystem(Schedules.startup, seatFirstPlayers)
      .addSystem(Schedules.fixedUpdate, unseatPlayers, { inSet: Sets.time })
      .addSystem(Schedules.fixedUpdate, seatPlayers, { inSet: Sets.time });
  };
}

function newcomer(world: World, kit: Counts): Belongings {
  const home = { x: 0.5, y: world.resource(VoxelWorld).heightAt(0, 0), z: 0.5 };
  const inventory = new Inventory({ ...kit });
  return { at: home, home, health: MAX_HEALTH, kills: 0, gaze: new Gaze(), inventory };
}

function arrive(world: World, { seat, playerId, name }: Join, kit: Counts): void {
  const { players } = world.resource(Absent);
  const { at, home, health, kills, gaze, inventory } = players.get(playerId) ??
    newcomer(world, kit);
  players.delete(playerId);
  const { radius, height } = BODY;
  const shortName = name.replace(/\p{C}/gu, "").trim().slice(0, MAX_NAME_LENGTH).toWellFormed();
  world.spawn([
    Object.assign(new Player(seat, shortName || `Player ${Math.max(seat, 1)}`), { kills }),
    new Settler(playerId, home),
    Transform(freePlace(world, at)),
    Health({ current: health, max: MAX_HEALTH }),
    // Players pass through each other, so that a client can predict its own without the rest.
    new Character({ radius, height, gravityScale: 2, layers: 2, collidesWith: 1 }),
    ChunkLoader({ radius: 48 }),
    Hands,
    gaze,
    inventory,
  ]);
}

function unseatPlayers(world: World): void {
  for (const { seat } of world.events(Leave)) {
    const player = playerAt(world, seat);
    if (player === undefined) continue;
    const { playerId } = world.get(player, Settler);
    world.resource(Absent).players.set(playerId, belongingsOf(world, player));
    world.despawn(player);
  }
}

function belongingsOf(world: World, player: Entity): Belongings {
  const { x, y, z } = world.get(player, Transform);
  const { home } = world.get(player, Settler);
  const isDead = world.has(player, Dead);
  return {
    at: isDead ? home : { x, y, z },
    home,
    health: isDead ? MAX_HEALTH : world.get(player, Health).current,
    kills: world.get(player, Player).kills,
    gaze: world.get(player, Gaze),
    inventory: world.get(player, Inventory),
  };
}
