import type { Entity, World } from "@basalt/core";
import { Join, Leave, MAX_SEATS } from "../../shared/seats.ts";
import { Player, playerBundle } from "../data/components.ts";
import { plainName } from "./plain_name.ts";
import { spawnPoint } from "./spawn_point.ts";

export function spawnPlayers(world: World, count: number): void {
  for (let seat = 0; seat < count; seat++) spawnPlayer(world, new Join(seat));
}

/** Leaving goes first, so that a seat can change hands in one step. */
export function seatPlayers(world: World): void {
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
    playerBundle(seat, plainName(name) || `Player ${seat + 1}`, spawnPoint(world)),
  );
}
