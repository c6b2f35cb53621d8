/** Swords, fists and bows. They hurt only zombies. */
import { columns, despawnAfter, type Entity, type GameBuilder, Schedules } from "@basalt/core";
import { StrictMath, type Vec3, type World } from "@basalt/core";
import { SpatialIndex, Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { CrowdAgent } from "@basalt/voxel/crowd";
import { Hit, Refused, Shot, Swung } from "./events.ts";
import { Hands } from "./hands.ts";
import { Zombie } from "./horde.ts";
import { Inventory, ITEMS } from "./items.ts";
import { aimedBlock, eyeRay, Player } from "./players.ts";
import { Action, along, BODY, Dead, Sets } from "./shared.ts";

export const SWORD_REACH = 3;
/** The cosine of the widest angle from the gaze that a blow covers. */
const SWORD_ARC = 0.55;
/** A sword hits this many zombies with one blow, and anything else hits one. */
const SWORD_TARGETS = 4;
const FIST_DAMAGE = 2;
const SWING_SECONDS = 0.4;
const SHOT_SECONDS = 0.6;
const KNOCKBACK = { speed: 14, lift: 3 };
const ARROW = { speed: 36, gravity: 9, damage: 10, seconds: 3, radius: 0.55 };

/** An arrow in flight. Its -Z points along its velocity. */
export const Arrow = columns("Arrow", { vx: "f64", vy: "f64", vz: "f64", archer: "entity" });

export function installWeapons(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, useWeapons, { inSet: Sets.weapons })
    .addSystem(Schedules.fixedUpdate, flyArrows, { inSet: Sets.weapons });
}

function useWeapons(world: World): void {
  world.query(Player, Hands).without(Dead).each((player, { seat, held }, hands) => {
    hands.cooldown = Math.max(0, hands.cooldown - world.dt);
    if (hands.cooldown > 0 || !world.buttons(Action, seat).pressed("attack")) return;
    if (held === "bow") {
      hands.cooldown = SHOT_SECONDS;
      if (world.get(player, Inventory).remove("arrow", 1)) shoot(world, player);
      else world.emit(new Refused(seat, "You have no arrows."));
      return;
    }
    const damage = held && ITEMS[held].damage;
    const victims = zombiesInFront(world, player).slice(0, damage ? SWORD_TARGETS : 1);
    // With no zombie in the way, the hands dig instead.
    if (victims.length === 0 && aimedBlock(world, player)) return;
    hands.cooldown = SWING_SECONDS;
    world.emit(new Swung(player));
    const { direction } = eyeRay(world, player);
    for (const zombie of victims) strike(world, player, zombie, damage ?? FIST_DAMAGE, direction);
  });
}

/** Those that a blow can reach with no block in the way, nearest first. */
function zombiesInFront(world: World, player: Entity): Entity[] {
  const { origin, direction } = eyeRay(world, player);
  const at = world.get(player, Transform);
  const found: { zombie: Entity; distance: number }[] = [];
  for (const zombie of world.resource(SpatialIndex).within(at, SWORD_REACH, { having: [Zombie] })) {
    const { x, y, z } = world.get(zombie, Transform);
    const to: Vec3 = [x - origin[0], y + BODY.eyeHeight - 0.2 - origin[1], z - origin[2]];
    const distance = StrictMath.hypot(...to);
    const ahead = to[0] * direction[0] + to[1] * direction[1] + to[2] * direction[2];
    const isTouching = distance < 2 * BODY.radius;
    if (!isTouching && ahead < SWORD_ARC * distance) continue;
    if (!isTouching && raycast(world.resource(VoxelWorld), origin, to, distance)) continue;
    found.push({ zombie, distance });
  }
  return found.sort((a, b) => a.distance - b.distance).map(({ zombie }) => zombie);
}

function strike(world: World, by: Entity, zombie: Entity, damage: number, [x, , z]: Vec3): void {
  const { speed, lift } = KNOCKBACK;
  Object.assign(world.get(zombie, CrowdAgent), { vx: x * speed, vy: lift, vz: z * speed });
  world.emit(new Hit(zombie, damage, by));
}

function shoot(world: World, archer: Entity): void {
  const { origin: [x, y, z], direction } = eyeRay(world, archer);
  const [vx, vy, vz] = along([0, 0, 0], direction, ARROW.speed);
  world.spawn([Arrow({ vx, vy, vz, archer }), Transform({ x, y, z }), despawnAfter(ARROW.seconds)]);
  world.emit(new Shot(archer));
}

function flyArrows(world: World): void {
  const index = world.resource(SpatialIndex);
  world.query(Arrow, Transform).each((entity, arrow, at) => {
    arrow.vy -= ARROW.gravity * world.dt;
    const { vx, vy, vz } = arrow;
    const from: Vec3 = [at.x, at.y, at.z];
    const speed = StrictMath.hypot(vx, vy, vz);
    if (raycast(world.resource(VoxelWorld), from, [vx, vy, vz], speed * world.dt)) {
      world.despawn(entity);
      return;
    }
    const [x, y, z] = along(from, [vx, vy, vz], world.dt);
    Object.assign(at, { x, y, z });
    at.setEuler({ yaw: StrictMath.atan2(-vx, -vz), pitch: StrictMath.asin(vy / speed) });

    const min: Vec3 = [x - ARROW.radius, y - BODY.height - 0.1, z - ARROW.radius];
    const max: Vec3 = [x + ARROW.radius, y, z + ARROW.radius];
    const [zombie] = index.withinBox(min, max, { having: [Zombie] });
    if (zombie === undefined) return;
    strike(world, arrow.archer, zombie, ARROW.damage, [vx / speed, 0, vz / speed]);
    world.despawn(entity);
  });
}
