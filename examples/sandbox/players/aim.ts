import { type Entity, StrictMath, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { raycast, type VoxelHit, VoxelWorld } from "@basalt/voxel";
import { EYE_HEIGHT } from "../shared/figure.ts";
import { Gaze } from "./data/components.ts";
import { REACH } from "./data/config.ts";

/** From a player's eyes along its gaze. The direction is of unit length. */
export function eyeRay(world: World, player: Entity): { origin: Vec3; direction: Vec3 } {
  const { x, y, z } = world.get(player, Transform);
  const { yaw, pitch } = world.get(player, Gaze);
  const level = StrictMath.cos(pitch);
  return {
    origin: [x, y + EYE_HEIGHT, z],
    direction: [-level * StrictMath.sin(yaw), StrictMath.sin(pitch), -level * StrictMath.cos(yaw)],
  };
}

/** The block within reach that a player looks at. It changes nothing, so presentation may ask. */
export function aimedBlock(world: World, player: Entity): VoxelHit | undefined {
  const { origin, direction } = eyeRay(world, player);
  return raycast(world.resource(VoxelWorld), origin, direction, REACH);
}
