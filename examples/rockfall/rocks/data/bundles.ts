import { type Bundle, despawnAfter, type GameRandom, StrictMath, type Vec3 } from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Layers } from "../../shared/arena.ts";
import { Rock, ROCK_RADII, type RockSize } from "../../shared/components.ts";
import { LIFE_SECONDS, ROCK_KINDS } from "./config.ts";

const POINTS = 24, GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Points spread evenly round a ball, each pulled in a little, so that it rolls but tumbles. */
function lumpyBall(random: GameRandom, radius: number): Vec3[] {
  return Array.from({ length: POINTS }, (_, index): Vec3 => {
    const y = 1 - (2 * index + 1) / POINTS, angle = index * GOLDEN_ANGLE;
    const reach = radius * random.range(0.88, 1), ring = reach * Math.sqrt(1 - y * y);
    return [ring * StrictMath.cos(angle), reach * y, ring * StrictMath.sin(angle)];
  });
}

export function rockBundle(
  random: GameRandom,
  size: RockSize,
  [x, y, z]: Readonly<Vec3>,
  velocity: Readonly<Vec3>,
): Bundle {
  const radius = ROCK_RADII[size];
  // Already rolling, or friction would take much of its speed.
  const angularVelocity: Vec3 = [velocity[2] / radius, 0, -velocity[0] / radius];
  return [
    new Rock(size),
    Transform({ x, y, z }),
    RigidBody.dynamic({ mass: ROCK_KINDS[size].mass, velocity, angularVelocity }),
    Collider.hull(lumpyBall(random, radius), { layers: Layers.rocks, restitution: 0.25 }),
    despawnAfter(LIFE_SECONDS),
  ];
}
