import { StrictMath, type World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { HALF_WIDTH } from "../../shared/arena.ts";
import {
  MUZZLE_HEIGHT,
  Pickup,
  Player,
  Rock,
  ROCK_RADII,
  type RockSize,
} from "../../shared/components.ts";
import { CLEARANCE, FORESIGHT_SECONDS, JUMP_SECONDS } from "../data/config.ts";

interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

interface Threat extends Place {
  readonly size: RockSize;
  /** How soon it draws level with the player, and where. */
  readonly seconds: number;
  readonly passX: number;
}

/** Shoots and sidesteps the rock that would hit first, and otherwise fetches pickups. */
export function play(world: World): void {
  const axes = world.axes(Action), buttons = world.buttons(Action);
  const me = world.copy(world.single(Player), Transform), threat = firstThreat(world, me);
  buttons.setPressed("fire", threat !== undefined);
  buttons.setPressed("jump", threat?.size === "pebble" && threat.seconds < JUMP_SECONDS);
  const goal = threat ? { x: refugeFrom(threat, me), z: me.z } : nearestPickup(world, me);
  const toward = (offset: number): number => Math.max(-1, Math.min(1, 2 * offset));
  axes.setValue("moveX", toward(goal.x - me.x));
  axes.setValue("moveZ", toward(goal.z - me.z));
  if (threat === undefined) return;
  axes.setValue("aimX", threat.x - me.x);
  axes.setValue("aimY", threat.y - me.y - MUZZLE_HEIGHT);
  axes.setValue("aimZ", threat.z - me.z);
}

function firstThreat(world: World, me: Place): Threat | undefined {
  const physics = world.resource(Physics);
  let first: Threat | undefined;
  world.query(Rock, Transform).each((entity, { size }, { x, y, z }) => {
    const [vx, , vz] = physics.velocityOf(entity), radius = ROCK_RADII[size];
    if (vz < 1 || z > me.z + radius) return;
    const seconds = Math.max(0, (me.z - z) / vz), passX = x + vx * seconds;
    if (seconds >= (first?.seconds ?? FORESIGHT_SECONDS)) return;
    if (Math.abs(passX - me.x) < radius + CLEARANCE) first = { x, y, z, size, seconds, passX };
  });
  return first;
}

/** The nearer side of the rock, unless a wall is there. */
function refugeFrom({ passX, size }: Threat, me: Place): number {
  const offset = (me.x < passX ? -1 : 1) * (ROCK_RADII[size] + CLEARANCE + 0.5);
  return Math.abs(passX + offset) < HALF_WIDTH ? passX + offset : passX - offset;
}

/** With none, the middle of the yard. */
function nearestPickup(world: World, me: Place): Place {
  let nearest: Place = { x: 0, y: 0, z: 0 }, least = Infinity;
  world.query(Transform).having(Pickup).each((_entity, { x, y, z }) => {
    const distance = StrictMath.hypot(x - me.x, z - me.z);
    if (distance < least) [nearest, least] = [{ x, y, z }, distance];
  });
  return nearest;
}
