import { type Column, NO_ROW, type Row, type World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { CrowdAgent } from "./crowd_agent.ts";
import { MAX_CLIMB, MAX_HEIGHT, MAX_RADIUS } from "./search/body.ts";

const ACTION = "move the crowd";
const MAX_SPEED = 50;
const MAX_VELOCITY = 1000;
/** Any finite position that a game could mean. */
const FAR = 1e12;

// Scratch space, which holds nothing from one call to the next.
const pose = {} as Pose;

/** Refuses an agent that cannot be simulated, before the step has changed anything. */
export function checkAgents(world: World, rows: readonly Row[]): void {
  const unplaced = world.query(CrowdAgent).without(Transform).first();
  if (unplaced !== undefined) {
    const label = world.describe(unplaced).split("\n")[0];
    throw new Error(`Cannot ${ACTION}: ${label} has a CrowdAgent but no Transform. Give it one`);
  }
  const { hierarchy } = world;
  const agent = world.columns(CrowdAgent);
  const transform = world.columns(Transform);
  const check = (name: string, column: Column, least: number, greatest: number): void => {
    for (let index = 0; index < rows.length; index++) {
      const value = column[rows[index]];
      if (value >= least && value <= greatest) continue;
      const rule = greatest === Infinity ? `${least} or more` : `from ${least} to ${greatest}`;
      refuse(ACTION, `the ${name} of ${labelOf(world, rows[index])}`, rule, value);
    }
  };
  check("radius", agent.radius, 0.05, MAX_RADIUS);
  check("height", agent.height, 0.1, MAX_HEIGHT);
  check("speed", agent.speed, 0, MAX_SPEED);
  check("climb", agent.climb, 0, MAX_CLIMB);
  for (const name of ["drop", "reach", "turnSpeed"] as const) check(name, agent[name], 0, Infinity);
  for (const name of ["vx", "vy", "vz"] as const) {
    check(name, agent[name], -MAX_VELOCITY, MAX_VELOCITY);
  }
  for (const name of ["goalX", "goalY", "goalZ"] as const) check(name, agent[name], -FAR, FAR);
  for (const name of ["x", "y", "z"] as const) check(name, transform[name], -FAR, FAR);

  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (hierarchy.parentRow(row) === NO_ROW) continue;
    const { x, y, z } = worldPoseOf(world, world.entityAt(row), pose);
    if (x === transform.x[row] && y === transform.y[row] && z === transform.z[row]) continue;
    throw new Error(
      `Cannot ${ACTION}: ${labelOf(world, row)} has a parent that is moved, turned or scaled. ` +
        "An agent's Transform is in world space, so spawn it with ownedBy instead",
    );
  }
}

function labelOf(world: World, row: Row): string {
  return world.describe(world.entityAt(row)).split("\n")[0];
}
