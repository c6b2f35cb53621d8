import type { Entity, World } from "@basalt/core";
import { checkPositive } from "@basalt/core/support";
import { worldPoseOf } from "@basalt/scene";
import { InFluid, type PathPoint } from "@basalt/voxel";
import { Character } from "../character/character.ts";
import { stepHeightAt } from "../character/step_height.ts";
import { Physics, spaceOf } from "../physics.ts";

/** A character stays a little further from walls than a path does, so near enough counts as there. */
const ARRIVAL_DISTANCE = 0.06;
/** How far above a step a jump peaks. */
const CLEARANCE = 0.25;
/** How fast a swimmer dives under what is in its way, in metres a second. */
const DIVING_SPEED = 2;

/**
 * Steers a `Character` along a navigation path for one step, jumping where that climbs. It takes the points that
 * it has reached off the front of `path`, and gives true once there are none, and the character has stopped.
 */
export function followPath(
  world: World,
  entity: Entity,
  path: PathPoint[],
  speed: number,
): boolean {
  checkPositive("follow a path", "speed", speed);
  const character = world.get(entity, Character);
  const at = worldPoseOf(world, entity);
  const space = spaceOf("follow a path", world.resource(Physics));
  const { options } = character;
  // A path goes along the bottom of a fluid, and a swimmer above it.
  const isSwimming = space.fluids !== undefined && !character.isGrounded &&
    world.has(entity, InFluid);
  const distanceTo = ({ x, z }: PathPoint): number =>
    Math.sqrt((x - at.x) * (x - at.x) + (z - at.z) * (z - at.z));
  // At an edge it goes on past the path's point, until it has come down.
  const isReached = (point: PathPoint): boolean =>
    point.move === "climb" ||
    (point.move === "drop"
      ? isSwimming || at.y < point.y + 0.5
      : distanceTo(point) <= ARRIVAL_DISTANCE && at.y > point.y - 0.5);
  while (path.length > 0 && isReached(path[0])) path.shift();
  const [next, after] = path;
  if (!next) {
    character.walk(0, 0);
    return true;
  }

  const rise = next.y - at.y;
  const isWalking = character.walkX !== 0 || character.walkZ !== 0;
  if (
    next.move === "walk" && rise > stepHeightAt(space, options, at, speed * world.clock.fixedDelta)
  ) {
    const gravity = Math.abs(space.raw.gravity.y);
    const takeOff = Math.sqrt(2 * gravity * options.gravityScale * (rise + CLEARANCE));
    if (isSwimming) character.launch(takeOff);
    else character.jump(takeOff);
  } else if (isSwimming && rise < 0 && character.bumps.includes(space.blockGround!.record.entity)) {
    character.launch(-DIVING_SPEED);
  }
  if (next.move === "drop" && !character.isGrounded) character.walk(0, 0);
  else if (next.move !== "drop" || !isWalking) {
    const goal = next.move === "drop" ? after ?? next : next;
    const distance = distanceTo(goal);
    const pace = distance === 0 ? 0 : Math.min(speed, distance / world.clock.fixedDelta) / distance;
    character.walk((goal.x - at.x) * pace, (goal.z - at.z) * pace);
  }
  return false;
}
