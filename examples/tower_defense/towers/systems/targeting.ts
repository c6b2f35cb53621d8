import type { Entity, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Target } from "../../shared/components.ts";
import type { Point } from "../../shared/ground.ts";

/** The creeps within `radius` of a point. Every loaded tower asks each step, so it reads columns. */
export function targetsNear(world: World, { x, z }: Point, radius: number): Entity[] {
  const at = world.columns(Transform);
  const found: Entity[] = [];
  for (const row of world.query(Target, Transform).rows()) {
    const dx = at.x[row] - x, dz = at.z[row] - z;
    if (dx * dx + dz * dz <= radius * radius) found.push(world.entityAt(row));
  }
  return found;
}

/** Of one or more creeps, the one nearest to escaping. */
export function leaderOf(world: World, targets: readonly Entity[]): Entity {
  const travelled = (target: Entity): number => world.get(target, Target).travelled;
  return targets.reduce((leader, next) => travelled(next) > travelled(leader) ? next : leader);
}
