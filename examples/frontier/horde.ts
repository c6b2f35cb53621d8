/** Zombies rise in the dark, hunt the nearest player, break weak blocks and burn at dawn. */
import { columns, type Feature, NO_ENTITY, Schedules, StrictMath } from "@basalt/core";
import type { Vec3, World } from "@basalt/core";
import { SpatialIndex, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { CrowdAgent } from "@basalt/voxel/crowd";
import { breakBlock, kindAt, materialAt } from "./blocks.ts";
import { BlockStruck, Hit, ZombieDied } from "./events.ts";
import { Calendar } from "./nights.ts";
import { Player } from "./players.ts";
import { Dead, Health, type Position, Sets, waistOf } from "./shared.ts";

export const MAX_HORDE = 500;
/** No zombie rises nearer than this to any player, in metres. */
export const SAFE_RADIUS = 16;
const SPAWN_RADIUS = 30;
/** A zombie with no player this near is removed, which makes room for one that is nearer. */
const HUNT_RADIUS = 64;
/** How much of the night it takes for the whole horde to rise. */
const RISING_SHARE = 0.25;
const BURNED_PER_TICK = 4;
const TICKS_PER_TARGET = 30;
const SECONDS_PER_BLOW = 1;

/** A zombie's `kind` is its index here. It can rise from `firstNight` on. */
export const ZOMBIE_KINDS = [
  { name: "walker", firstNight: 1, weight: 6, speed: 2.2, health: 9, damage: 2 },
  { name: "runner", firstNight: 2, weight: 2, speed: 3.8, health: 4, damage: 1 },
  { name: "brute", firstNight: 3, weight: 1, speed: 1.7, health: 30, damage: 5 },
] as const;

/** `isAttacking` is true while it strikes at a player or a block. */
export const Zombie = columns("Zombie", { kind: "u8", isAttacking: "bool", cooldown: "f64" });

export class Horde {
  /** The zombies that are due to rise, with a fraction. */
  due = 0;
  /** The blows that blocks have taken tonight, by voxel. */
  readonly blows = new Map<string, number>();

  constructor(readonly firstSize: number) {}

  /** The most zombies at once on a night. From a first size of 10: 10, 30, 60, 100 and so on. */
  sizeOn(night: number): number {
    return Math.min(MAX_HORDE, this.firstSize * night * (night + 1) / 2);
  }
}

export function installHorde(firstSize: number): Feature {
  const atNight = { inSet: Sets.horde, runIf: (world: World) => world.resource(Calendar).isNight };
  return (game) => {
    game.register({ Horde }).world.insert(new Horde(firstSize));
    game.addSystem(Schedules.fixedUpdate, raiseZombies, atNight)
      .addSystem(Schedules.fixedUpdate, chooseTargets, atNight)
      .addSystem(Schedules.fixedUpdate, attack, atNight)
      .addSystem(Schedules.fixedUpdate, burnAtDawn, { inSet: Sets.horde })
      .addSystem(Schedules.postPhysics, countZombies);
  };
}

function raiseZombies(world: World): void {
  const { night, nightSeconds } = world.resource(Calendar);
  const horde = world.resource(Horde);
  const size = horde.sizeOn(night);
  const room = size - world.query(Zombie).count();
  horde.due = Math.min(room, horde.due + world.dt * size / (RISING_SHARE * nightSeconds));
  for (; horde.due >= 1; horde.due--) {
    const place = findDarkPlace(world);
    if (place === undefined) continue;
    const kinds = ZOMBIE_KINDS.filter(({ firstNight }) => firstNight <= night);
    const kind = world.random.weighted(kinds, ({ weight }) => weight);
    const health = Math.min(1000, kind.health + night);
    world.spawn([
      Zombie({ kind: ZOMBIE_KINDS.indexOf(kind) }),
      Transform(place),
      Health({ current: health, max: health }),
      CrowdAgent({ speed: kind.speed * world.random.range(0.85, 1.15), reach: 1.3 }),
    ]);
  }
}

/** Tries a few places round the players, on the surface or in a cave at their depth. */
function findDarkPlace(world: World): Position | undefined {
  const blocks = world.resource(VoxelWorld);
  const players = world.query(Player).entities().map((player) => world.get(player, Transform));
  for (let attempt = 0; attempt < 4 && players.length > 0; attempt++) {
    const near = world.random.pick(players);
    const angle = world.random.range(0, 2 * Math.PI);
    const distance = world.random.range(SAFE_RADIUS + 2, SPAWN_RADIUS);
    const x = Math.floor(near.x + distance * StrictMath.cos(angle));
    const z = Math.floor(near.z + distance * StrictMath.sin(angle));
    let y = Math.min(blocks.heightAt(x, z), Math.floor(near.y) + 10);
    while (y > 0 && !canStand(world, [x, y, z])) y--;
    if (y === 0 || blocks.blockAt(x, y, z).material.fluid) continue;
    const isNear = (at: Position) => StrictMath.hypot(at.x - x - 0.5, at.z - z - 0.5) < SAFE_RADIUS;
    if (players.some(isNear) || blocks.lightAt(x, y, z).block > 0) continue;
    return { x: x + 0.5, y, z: z + 0.5 };
  }
  return undefined;
}

function canStand(world: World, [x, y, z]: Vec3): boolean {
  const blocks = world.resource(VoxelWorld);
  if (!blocks.isSolid(x, y - 1, z) || blocks.isSolid(x, y, z)) return false;
  const floor = materialAt(world, [x, y - 1, z]);
  return !blocks.isSolid(x, y + 1, z) && floor !== "leaves" && floor !== "needles";
}

const LIVING_PLAYERS = { having: [Player], without: [Dead] };

function chooseTargets(world: World): void {
  if (world.tick % TICKS_PER_TARGET !== 0) return;
  // Otherwise the last player could clear the horde by leaving for a moment.
  if (world.query(Player).count() === 0) return;
  const index = world.resource(SpatialIndex);
  world.query(CrowdAgent, Transform).having(Zombie).each((zombie, agent, at) => {
    const target = index.nearest(at, HUNT_RADIUS, LIVING_PLAYERS);
    if (target === undefined) world.despawn(zombie);
    else if (target !== agent.target) agent.target = target;
  });
}

function attack(world: World): void {
  world.query(Zombie, CrowdAgent).each((entity, zombie, agent) => {
    zombie.cooldown -= world.dt;
    if (zombie.cooldown > 0) return;
    const hasArrived = agent.status === "arrived" && agent.target !== NO_ENTITY;
    const obstacle = agent.status === "blocked" ? agent.obstacle : undefined;
    const wasAttacking = zombie.isAttacking;
    zombie.isAttacking = hasArrived || obstacle !== undefined;
    if (!zombie.isAttacking) return;
    // It raises its arms before the first blow, which gives a player time to strike or step back.
    zombie.cooldown = wasAttacking ? SECONDS_PER_BLOW : SECONDS_PER_BLOW / 2;
    if (!wasAttacking) return;
    const { damage } = ZOMBIE_KINDS[zombie.kind];
    if (obstacle) strikeBlock(world, obstacle, damage / 2);
    else world.emit(new Hit(agent.target, damage, entity));
  });
}

function strikeBlock(world: World, voxel: Vec3, force: number): void {
  const strength = kindAt(world, voxel)?.blows;
  if (strength === undefined) return;
  const { blows } = world.resource(Horde);
  const key = voxel.join();
  const taken = (blows.get(key) ?? 0) + force;
  if (taken < strength) {
    blows.set(key, taken);
    world.emit(new BlockStruck(voxel, materialAt(world, voxel), taken / strength));
  } else {
    blows.delete(key);
    breakBlock(world, voxel);
  }
}

function burnAtDawn(world: World): void {
  if (world.resource(Calendar).isNight) return;
  world.resource(Horde).blows.clear();
  let burned = 0;
  world.query(Transform).having(Zombie).eachUntil((zombie, at) => {
    world.emit(new ZombieDied(waistOf(at), true));
    world.despawn(zombie);
    return ++burned === BURNED_PER_TICK;
  });
}

/** A client has only the zombies near it, so it cannot count them itself. */
function countZombies(world: World): void {
  world.resource(Calendar).zombies = world.query(Zombie).count();
}
