import type { Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Player } from "../../shared/components.ts";
import { RockReleased } from "../../shared/events.ts";
import { groundHeight, HALF_WIDTH, SLOPE_RISE, SLOPE_RUN } from "../../shared/field.ts";
import { ROCK_RADIUS, type RockSize } from "../../shared/sizes.ts";
import { Standing } from "../../shared/standing.ts";
import { rockBundle } from "../data/bundles.ts";
import { NextRock } from "../data/components.ts";
import { AIM_SECONDS, AIMED_SHARE, DRIFT, INTERVAL, SIZE_WEIGHTS, SPEED } from "../data/config.ts";

const SIZES = Object.keys(SIZE_WEIGHTS) as RockSize[];
/** In radii: how far a new rock's middle is from the walls, the top edge and the ground. */
const CLEARANCE = 1.3;

export function releaseRocks(world: World): void {
  const { timer } = world.resource(NextRock);
  const { random } = world;
  if (!timer.tick(world.dt)) return;
  const progress = world.resource(Standing).survival.fraction;
  timer.reset(ramp(INTERVAL, progress));

  const size = random.weighted(SIZES, (size) => SIZE_WEIGHTS[size]);
  const gap = CLEARANCE * ROCK_RADIUS[size];
  const x = random.range(gap - HALF_WIDTH, HALF_WIDTH - gap), z = gap - SLOPE_RUN;
  const sideways = random.chance(AIMED_SHARE)
    ? (world.get(world.single(Player), Transform).x - x) / ramp(AIM_SECONDS, progress)
    : random.range(-DRIFT, DRIFT);
  const speed = ramp(SPEED, progress);
  const position: Vec3 = [x, groundHeight(z) + gap, z];
  const velocity: Vec3 = [sideways, -speed * SLOPE_RISE / SLOPE_RUN, speed];
  world.spawn(rockBundle(random, size, position, velocity));
  world.emit(new RockReleased(position, size));
}

function ramp({ first, last }: { first: number; last: number }, progress: number): number {
  return first + (last - first) * progress;
}
