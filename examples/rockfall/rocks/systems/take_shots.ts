import type { Entity, Vec3, World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { HALF_WIDTH } from "../../shared/arena.ts";
import { Rock, ROCK_RADII, type RockSize } from "../../shared/components.ts";
import { RockBroken, ShotFired } from "../../shared/events.ts";
import { rockBundle } from "../data/bundles.ts";
import { ROCK_KINDS, SHOT_IMPULSE, SPLIT_SPEED } from "../data/config.ts";

export function takeShots(world: World): void {
  for (const { target, to, direction } of world.events(ShotFired)) {
    if (target === undefined || !world.isAlive(target) || !world.has(target, Rock)) continue;
    const rock = world.get(target, Rock), { toughness, splitsInto } = ROCK_KINDS[rock.size];
    if (++rock.cracks < toughness) {
      const impulse = direction.map((part) => part * SHOT_IMPULSE) as Vec3;
      world.resource(Physics).applyImpulse(target, impulse, to);
      continue;
    }
    const { x, y, z } = world.get(target, Transform);
    if (splitsInto) spawnHalves(world, target, splitsInto);
    world.despawn(target);
    world.emit(new RockBroken(rock.size, [x, y, z]));
  }
}

/** They part across the slope, which opens a gap for whoever shot the rock head on. */
function spawnHalves(world: World, whole: Entity, size: RockSize): void {
  const { x, y, z } = world.get(whole, Transform), radius = ROCK_RADII[size];
  const [vx, vy, vz] = world.resource(Physics).velocityOf(whole);
  // Neither half may start inside a wall.
  const room = HALF_WIDTH - 2 * radius, middle = Math.max(-room, Math.min(room, x));
  for (const side of [-1, 1]) {
    const at: Vec3 = [middle + side * radius, y, z];
    world.spawn(rockBundle(world.random, size, at, [vx + side * SPLIT_SPEED, vy, vz]));
  }
}
