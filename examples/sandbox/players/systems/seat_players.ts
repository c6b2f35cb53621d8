import type { Entity, World } from "@basalt/core";
import { Join, Leave, MAX_SEATS } from "../../shared/seats.ts";
import { Player, playerBundle } from "../data/components.ts";
import { spawnPoint } from "./spawn_point.ts";

export function spawnPlayers(world: World, count: number): void {
  for (let seat = 0; seat < count; seat++) world.spawn(playerBundle(seat, spawnPoint(world)));
}

/** Leaving goes first, so that a seat can change hands in one step. */
export function seatPlayers(world: World): void {
  const leaves = world.events(Leave), joins = world.events(Join);
  if (leaves.length + joins.length === 0) return;
  const seated = new Map<number, Entity>();
  world.query(Player).each((entity, { seat }) => seated.set(seat, entity));
  for (const { seat } of leaves) {
    const player = seated.get(seat);
    if (player !== undefined) world.despawn(player);
    seated.delete(seat);
  }
  for (const { seat } of joins) {
    if (!Number.isInteger(seat) || seat < 0 || seat >= MAX_SEATS || seated.has(seat)) continue;
    seated.set(seat, world.spawn(playerBundle(seat, spawnPoint(world))));
  }
}
