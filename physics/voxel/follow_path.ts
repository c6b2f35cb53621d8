import type { Entity, World } from "@basalt/core";
import { checkPositive, refuse } from "@basalt/core/support";
import { worldPoseOf } from "@basalt/scene";
import { InFluid, type PathPoint } from "@basalt/voxel";
import { Character } from "../character/character.ts";
import { stepHeightAt } from "../character/step_height.ts";
import { isInTraffic } from "../character/traffic.ts";
import type { Vector } from "../math/isometry.ts";
import { Physics, spaceOf } from "../physics.ts";
import type { Space } from "../space/space.ts";
import { giveWay } from "./give_way.ts";
import { levelDistance } from "./polyline.ts";

/** A character stays a little further from walls than a path does, so near enough counts as there. */
const ARRIVAL_DISTANCE = 0.06;
/** How far above a step a jump peaks. */
const CLEARANCE = 0.25;
/** How fast a swimmer dives under what is in its way, in metres a second. */
const DIVING_SPEED = 2;

/** A point to walk to. Those of a retreat have no `move`, and are walked. */
type Waypoint = Vector & Partial<PathPoint>;

/**
 * Steers a `Character` along a navigation path for one step, jumping where that climbs. It takes the points that
 * it has reached off the front of `path`, and gives true once there are none, and the character has stopped.
 *
 * Characters that obstruct each other take turns, and walk round one that stands still. A character that has
 * left its path for that puts the points of its way back on the front of `path`.
 */
export function followPath(
  world: World,
  entity: Entity,
  path: PathPoint[],
  speed: number,
): boolean {
  if (!Array.isArray(path)) {
    refuse(
      "follow a path",
      "path",
      "an array of points (findPath gives none if there is no path)",
      path,
    );
  }
  checkPositive("follow a path", "speed", speed);
  const character = world.get(entity, Character);
  const at = worldPoseOf(world, entity);
  const space = spaceOf("follow a path", world.resource(Physics));
  // A path goes along the bottom of a fluid, and a swimmer above it.
  const isSwimming = space.fluids !== undefined && !character.isGrounded &&
    world.has(entity, InFluid);
  const hasAdvanced = removeReached(path, at, isSwimming);
  let retreat: Waypoint[] | undefined;
  if (character.bumps.length > 0 || isInTraffic(space.traffic, entity)) {
    retreat = giveWay(space, entity, path, speed, hasAdvanced);
    removeReached(retreat ?? path, at, isSwimming);
  }
  steer(space, character, at, retreat ?? path, speed, isSwimming);
  return !retreat && path.length === 0;
}

/** Gives whether there were any. */
function removeReached(points: Waypoint[], at: Vector, isSwimming: boolean): boolean {
  // At an edge it goes on past the path's point, until it has come down.
  const isReached = (point: Waypoint): boolean =>
    point.move === "climb" ||
    (point.move === "drop"
      ? isSwimming || at.y < point.y + 0.5
      : levelDistance(at, point) <= ARRIVAL_DISTANCE && at.y > point.y - 0.5);
  const count = points.length;
  while (points.length > 0 && isReached(points[0])) points.shift();
  return points.length < count;
}

function steer(
  space: Space,
  character: Character,
  at: Vector,
  [next, after]: readonly Waypoint[],
  speed: number,
  isSwimming: boolean,
): void {
  if (!next) return character.walk(0, 0);
  const { options } = character;
  const { fixedDelta } = space.world.clock;
  const isDrop = next.move === "drop";
  const rise = next.y - at.y;
  const isWalking = character.walkX !== 0 || character.walkZ !== 0;
  if (!isDrop && rise > stepHeightAt(space, options, at, speed * fixedDelta)) {
    const gravity = Math.abs(space.raw.gravity.y);
    const takeOff = Math.sqrt(2 * gravity * options.gravityScale * (rise + CLEARANCE));
    if (isSwimming) character.launch(takeOff);
    else character.jump(takeOff);
  } else if (isSwimming && rise < 0 && character.bumps.includes(space.blockGround!.record.entity)) {
    character.launch(-DIVING_SPEED);
  }
  if (isDrop && !character.isGrounded) character.walk(0, 0);
  else if (!isDrop || !isWalking) {
    const goal = isDrop ? after ?? next : next;
    const distance = levelDistance(at, goal);
    const pace = distance === 0 ? 0 : Math.min(speed, distance / fixedDelta) / distance;
    character.walk((goal.x - at.x) * pace, (goal.z - at.z) * pace);
  }
}
