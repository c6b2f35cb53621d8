import { every, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { HALF_WIDTH, PLAYER_RADIUS, PLAYER_SPEED, ROCK_RADIUS } from "./field.ts";
import { Action, Pickup, type PickupKind, Player, Rock, Sets } from "./shared.ts";

const THINK_SECONDS = 0.3;
/** How far ahead it predicts the rocks, and in what steps. */
const LOOKAHEAD = { seconds: 1.2, step: 0.06 } as const;
/** The gap between the positions across the strip that it considers. */
const SPOT_SPACING = 0.5;
/** Where it waits for rocks: far back, to see them for longer. */
const HOME_Z = 4.5;
/** The gap that it tries to keep between itself and a rock. */
const SAFE_GAP = 0.6;

/** How it scores a position: costs for danger and for each metre to walk, and values for rewards. */
const DANGER_COST = 30;
const WALK_COST = 0.1;
const TARGET_VALUE = 0.5;
const PICKUP_VALUE: Readonly<Record<PickupKind, number>> = { gem: 2, rapid: 2, heart: 4 };

/** It jumps at a rock that will arrive within this time. */
const JUMP_SECONDS = 0.35;

/** A player that sees what a person would, decides about as often, and writes the same input. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, play, {
    inSet: Sets.planning,
    runIf: every(THINK_SECONDS, { keepEvents: false }),
  });
}

interface Goal extends Point {
  readonly worth: number;
}

/** Runs for the best place, shoots at what is ahead, and jumps at what it cannot dodge. */
function play(world: World): void {
  const at: Point = world.copy(world.single(Player), Transform);
  const threats = findThreats(world);
  const goal = bestGoal(goals(world, threats), at, threats);

  // The stick is eased off near the goal, so as not to overshoot before the next decision.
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
    found.push({ ...spot, worth: threats.some((it) => isAhead(it, spot)) ? TARGET_VALUE : 0 });
  }
  world.query(Pickup, Transform).each((_pickup, { kind }, { x, z }) => {
    found.push({ x, z, worth: PICKUP_VALUE[kind] });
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

interface Point {
  readonly x: number;
  readonly z: number;
}

/** A rock as seen from above. It touches a player whose centre is within `reach` of its own. */
interface Threat extends Point {
  readonly vx: number;
  readonly vz: number;
  readonly reach: number;
}

function distance(from: Point, to: Point): number {
  const dx = to.x - from.x, dz = to.z - from.z;
  return Math.sqrt(dx * dx + dz * dz);
}

function findThreats(world: World): Threat[] {
  const physics = world.resource(Physics);
  const threats: Threat[] = [];
  world.query(Rock, Transform).each((rock, { size }, { x, y, z }) => {
    const [vx, , vz] = physics.velocityOf(rock);
    if (y > 0) threats.push({ x, z, vx, vz, reach: ROCK_RADIUS[size] + PLAYER_RADIUS });
  });
  return threats;
}

/** The smallest gap between a rock that goes straight and a player who runs to `goal`, and its time. */
function closestPass(
  threat: Threat,
  from: Point,
  goal: Point,
): { room: number; seconds: number } {
  const way = distance(from, goal);
  const closest = { room: Infinity, seconds: 0 };
  for (let seconds = LOOKAHEAD.step; seconds <= LOOKAHEAD.seconds; seconds += LOOKAHEAD.step) {
    const share = way > 0 ? Math.min(1, PLAYER_SPEED * seconds / way) : 1;
    const player = { x: from.x + (goal.x - from.x) * share, z: from.z + (goal.z - from.z) * share };
    const rock = { x: threat.x + threat.vx * seconds, z: threat.z + threat.vz * seconds };
    const room = distance(player, rock) - threat.reach;
    if (room < closest.room) Object.assign(closest, { room, seconds });
  }
  return closest;
}

/** 0 if the run keeps a safe gap from the rock. It is higher the closer and sooner the rock passes. */
function danger(threat: Threat, from: Point, goal: Point): number {
  const { room, seconds } = closestPass(threat, from, goal);
  return Math.max(0, SAFE_GAP - room) * (1 - seconds / (2 * LOOKAHEAD.seconds));
}
