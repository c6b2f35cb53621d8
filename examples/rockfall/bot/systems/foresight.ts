import type { World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Rock } from "../../shared/components.ts";
import { PLAYER_RADIUS, PLAYER_SPEED, ROCK_RADIUS } from "../../shared/sizes.ts";
import { BERTH, FORESIGHT } from "../data/config.ts";

export interface Point {
  readonly x: number;
  readonly z: number;
}

/** A rock as seen from above. It touches a player whose middle is within `reach` of its own. */
export interface Threat extends Point {
  readonly vx: number;
  readonly vz: number;
  readonly reach: number;
}

export function distance(from: Point, to: Point): number {
  const dx = to.x - from.x, dz = to.z - from.z;
  return Math.sqrt(dx * dx + dz * dz);
}

export function seeThreats(world: World): Threat[] {
  const physics = world.resource(Physics);
  const threats: Threat[] = [];
  world.query(Rock, Transform).each((rock, { size }, { x, y, z }) => {
    const [vx, , vz] = physics.velocityOf(rock);
    if (y > 0) threats.push({ x, z, vx, vz, reach: ROCK_RADIUS[size] + PLAYER_RADIUS });
  });
  return threats;
}

/** The least room between a rock that goes straight on and a player who runs to `goal`, and when. */
export function closestPass(
  threat: Threat,
  from: Point,
  goal: Point,
): { room: number; seconds: number } {
  const way = distance(from, goal);
  const closest = { room: Infinity, seconds: 0 };
  for (let seconds = FORESIGHT.step; seconds <= FORESIGHT.seconds; seconds += FORESIGHT.step) {
    const share = way > 0 ? Math.min(1, PLAYER_SPEED * seconds / way) : 1;
    const player = { x: from.x + (goal.x - from.x) * share, z: from.z + (goal.z - from.z) * share };
    const rock = { x: threat.x + threat.vx * seconds, z: threat.z + threat.vz * seconds };
    const room = distance(player, rock) - threat.reach;
    if (room < closest.room) Object.assign(closest, { room, seconds });
  }
  return closest;
}

/** 0 for a run that gives the rock a berth, and more the closer and sooner it passes. */
export function danger(threat: Threat, from: Point, goal: Point): number {
  const { room, seconds } = closestPass(threat, from, goal);
  return Math.max(0, BERTH - room) * (1 - seconds / (2 * FORESIGHT.seconds));
}
