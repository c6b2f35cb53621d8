import type { Bundle, GameRandom, Vec3 } from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Rock } from "../../shared/components.ts";
import { Layer } from "../../shared/layers.ts";
import { ROCK_SHAPES } from "../../shared/rock_shapes.ts";
import { ROCK_RADIUS, type RockSize } from "../../shared/sizes.ts";
import { Stall } from "./components.ts";
import { WOBBLE } from "./config.ts";

/** A rock of any shape and heading, which already rolls the way that it moves. */
export function rockBundle(
  random: GameRandom,
  size: RockSize,
  [x, y, z]: Vec3,
  velocity: Vec3,
): Bundle {
  const radius = ROCK_RADIUS[size];
  const shape = random.int(0, ROCK_SHAPES.length);
  const wobble = random.range(-WOBBLE, WOBBLE);
  return [
    new Rock(size, shape),
    Stall,
    Transform.from({ x, y, z, scale: radius, yaw: random.range(-Math.PI, Math.PI) }),
    RigidBody.dynamic({
      velocity,
      angularVelocity: [velocity[2] / radius, wobble, -velocity[0] / radius],
    }),
    Collider.hull(ROCK_SHAPES[shape], {
      density: 2500,
      friction: 0.2,
      restitution: 0.2,
      layers: Layer.rock,
      collidesWith: Layer.scenery | Layer.player | Layer.rock | Layer.shot,
    }),
  ];
}
