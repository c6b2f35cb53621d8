/** Damage, healing, death and the respawn. */
import { type Entity, every, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { markTeleported, Transform } from "@basalt/scene";
import { freePlace } from "./blocks.ts";
import { drop } from "./drops.ts";
import { Hit, Hurt, PlayerDied, ZombieDied } from "./events.ts";
import { entriesOf, Inventory, type Item, ITEMS } from "./items.ts";
import { Player } from "./players.ts";
import { Settler } from "./seats.ts";
import { Dead, Health, Sets, waistOf } from "./shared.ts";

export const RESPAWN_SECONDS = 6;
/** A player who was hurt cannot be hurt again for this long, however many zombies surround it. */
const GRACE_SECONDS = 0.6;
/** A player who has not been hurt for this long heals a point every two seconds. */
const REST_SECONDS = 5;
const LOOT_CHANCE = 0.4;
const LOOT: readonly Item[] = ["arrow", "arrow", "coal", "coal", "apple", "apple", "iron"];

export function installHealth(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, takeHits, { inSet: Sets.health })
    .addSystem(Schedules.fixedUpdate, heal, { inSet: Sets.health, runIf: every(2) })
    .addSystem(Schedules.fixedUpdate, respawn, { inSet: Sets.health });
}

/** The game's time in seconds. Unlike `clock.elapsed`, it is the same at every frame rate. */
function now(world: World): number {
  return world.tick * world.dt;
}

function takeHits(world: World): void {
  for (const { victim, amount, by } of world.events(Hit)) {
    if (!world.isAlive(victim)) continue;
    const health = world.get(victim, Health);
    const isPlayer = world.has(victim, Player);
    if (health.current === 0 || isPlayer && now(world) < health.hurtAt + GRACE_SECONDS) continue;
    health.current = Math.max(0, health.current - amount);
    health.hurtAt = now(world);
    world.emit(new Hurt(victim, amount, waistOf(world.get(victim, Transform))));
    if (health.current > 0) continue;
    if (isPlayer) killPlayer(world, victim);
    else killZombie(world, victim, by);
  }
}

function killZombie(world: World, zombie: Entity, killer: Entity): void {
  const at = waistOf(world.get(zombie, Transform));
  const loot = world.random.chance(LOOT_CHANCE) ? world.random.pick(LOOT) : undefined;
  if (loot) drop(world, at, loot, 1);
  if (world.isAlive(killer)) world.get(killer, Player).kills++;
  world.emit(new ZombieDied(at, false, loot));
  world.despawn(zombie);
}

/** It keeps its tools, and drops everything else where it fell. */
function killPlayer(world: World, player: Entity): void {
  const at = waistOf(world.get(player, Transform));
  const inventory = world.get(player, Inventory);
  for (const [item, count] of entriesOf(inventory.counts)) {
    if (!ITEMS[item].isTool && inventory.remove(item, count)) drop(world, at, item, count);
  }
  world.add(player, Dead({ respawnIn: RESPAWN_SECONDS }));
  world.emit(new PlayerDied(player, at));
}

function heal(world: World): void {
  world.query(Health).having(Player).without(Dead).each((_player, health) => {
    if (health.current < health.max && now(world) > health.hurtAt + REST_SECONDS) health.current++;
  });
}

function respawn(world: World): void {
  world.query(Dead, Health, Settler, Transform).each((player, dead, health, { home }, at) => {
    dead.respawnIn -= world.dt;
    if (dead.respawnIn > 0) return;
    health.current = health.max;
    Object.assign(at, freePlace(world, home));
    world.get(player, Character).launch(0);
    markTeleported(world, player);
    world.remove(player, Dead);
  });
}
