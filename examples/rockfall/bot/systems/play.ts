import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { Pickup, Player } from "../../shared/components.ts";
import { HALF_WIDTH } from "../../shared/field.ts";
import { PLAYER_SPEED } from "../../shared/sizes.ts";
import {
  DANGER_COST,
  HOME_Z,
  JUMP_SECONDS,
  PICKUP_WORTH,
  SPOT_SPACING,
  TARGET_WORTH,
  THINK_SECONDS,
  WALK_COST,
} from "../data/config.ts";
import { closestPass, danger, distance, type Point, seeThreats, type Threat } from "./foresight.ts";

interface Goal extends Point {
  readonly worth: number;
}

/** Runs for the best place, shoots at what is ahead, and jumps at what it cannot dodge. */
export function play(world: World): void {
  const at: Point = world.copy(world.single(Player), Transform);
  const threats = seeThreats(world);
  const goal = bestGoal(goals(world, threats), at, threats);

  // The stick is eased off near the goal, so as not to overshoot before the next thought.
  const axes = world.axes(Action);
  const buttons = world.buttons(Action);
  const scale = Math.max(distance(at, goal), PLAYER_SPEED * THINK_SECONDS);
  axes.setValue("moveX", (goal.x - at.x) / scale);
  axes.setValue("moveZ", (goal.z - at.z) / scale);
  buttons.setPressed("fire", threats.some((threat) => isAhead(threat, at)));
  const passes = threats.map((threat) => closestPass(threat, at, goal));
  if (passes.some(({ room, seconds }) => room < 0 && seconds < JUMP_SECONDS)) buttons.tap("jump");
}

function isAhead(threat: Threat, at: Point): boolean {
  return threat.z < at.z && Math.abs(threat.x - at.x) < threat.reach;
}

function goals(world: World, threats: readonly Threat[]): Goal[] {
  const found: Goal[] = [];
  for (let x = SPOT_SPACING - HALF_WIDTH; x < HALF_WIDTH; x += SPOT_SPACING) {
    const spot = { x, z: HOME_Z };
    found.push({ ...spot, worth: threats.some((it) => isAhead(it, spot)) ? TARGET_WORTH : 0 });
  }
  world.query(Pickup, Transform).each((_pickup, { kind }, { x, z }) => {
    found.push({ x, z, worth: PICKUP_WORTH[kind] });
  });
  return found;
}

function bestGoal(choices: readonly Goal[], at: Point, threats: readonly Threat[]): Goal {
  const values = choices.map((goal) =>
    goal.worth - WALK_COST * distance(at, goal) -
    DANGER_COST * threats.reduce((sum, threat) => sum + danger(threat, at, goal), 0)
  );
  return choices[values.indexOf(Math.max(...values))];
}
