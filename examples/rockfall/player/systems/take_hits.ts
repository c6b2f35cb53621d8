import type { Entity, World } from "@basalt/core";
import { Character, CollisionStarted } from "@basalt/physics";
import { Invulnerability, Player, positionOf, Rock } from "../../shared/components.ts";
import { PlayerHit, RockStruck } from "../../shared/events.ts";
import { INVULNERABLE_SECONDS } from "../data/config.ts";

/** Any rock that touches the player breaks, so none is left to hit again after the invulnerability. */
export function takeHits(world: World): void {
  const player = world.single(Player);
  const { timer } = world.get(player, Invulnerability);
  timer.tick(world.dt);

  const rocks = touching(world, player).filter((it) => world.isAlive(it) && world.has(it, Rock));
  for (const rock of rocks) world.emit(new RockStruck(rock, "player"));
  if (rocks.length === 0 || timer.remaining > 0) return;
  timer.reset(INVULNERABLE_SECONDS);
  world.emit(new PlayerHit(positionOf(world, player)));
}

/** What a character walks into or lands on makes no collision event, so all three are asked. */
function touching(world: World, player: Entity): Entity[] {
  const { bumps, ground } = world.get(player, Character);
  const others = world.events(CollisionStarted).map((collision) => collision.otherThan(player));
  return [...others, ...bumps, ground].filter((entity) => entity !== undefined);
}
