import type { Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { Build, Dig } from "../../shared/commands.ts";
import { EYE_HEIGHT, Figure } from "../../shared/figure.ts";
import { BUILDING_MATERIALS, REACH } from "../data/config.ts";

/** Looks down through someone's eyes, so that its edits get in their way, and digs or builds there. */
export function meddle(world: World): void {
  const { random } = world;
  const figures = world.query(Figure, Transform).entities();
  if (figures.length === 0) return;
  const { x, y, z } = world.get(random.pick(figures), Transform);
  const gaze: Vec3 = [random.range(-1, 1), random.range(-1, -0.1), random.range(-1, 1)];
  const hit = raycast(world.resource(VoxelWorld), [x, y + EYE_HEIGHT, z], gaze, REACH);
  if (hit === undefined) return;
  const { voxel, normal } = hit;
  const inFront: Vec3 = [voxel[0] + normal[0], voxel[1] + normal[1], voxel[2] + normal[2]];
  world.emit(
    random.chance(0.5) ? new Dig(voxel) : new Build(inFront, random.pick(BUILDING_MATERIALS)),
  );
}
