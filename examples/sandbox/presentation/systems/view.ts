import type { Entity, World } from "@basalt/core";
import { Camera, drawnPoseOf, Renderable, Transform, View } from "@basalt/scene";
import { aspectOf, cornersOf, eyeOf, frame } from "../../../common/framing.ts";
import { aimedBlock } from "../../players/aim.ts";
import { Gaze, Player } from "../../players/data/components.ts";
import { MAX_PITCH } from "../../players/data/config.ts";
import { playerAt } from "../../players/player_at.ts";
import { Action } from "../../shared/actions.ts";
import { EYE_HEIGHT } from "../../shared/figure.ts";
import { Highlight, Viewpoint } from "../data/components.ts";
import { EYES, OVERVIEW } from "../data/config.ts";
import { VoxelWorld } from "@basalt/voxel";

export function ownPlayer(world: World): Entity | undefined {
  return playerAt(world, world.resource(Viewpoint).seat);
}

export function poseCamera(world: World): void {
  const player = ownPlayer(world);
  if (player === undefined) overlook(world);
  else lookFrom(world, player);
}

/** Frames the upper part of the blocks, which is where the surface is. */
function overlook(world: World): void {
  const { sizeX, sizeY, sizeZ } = world.resource(VoxelWorld);
  world.resource(View).look = undefined;
  frame(world, cornersOf([0, sizeY / 2, 0], [sizeX, sizeY, sizeZ]), OVERVIEW);
}

function lookFrom(world: World, player: Entity): void {
  const seat = world.resource(Viewpoint).isOnline ? 0 : world.get(player, Player).seat;
  const view = world.resource(View);
  if (view.look?.seat !== seat) {
    view.look = { actions: Action, seat, yaw: "lookX", pitch: "lookY", maxPitch: MAX_PITCH };
  }
  const at = world.get(eyeOf(world), Transform);
  const lens = world.get(eyeOf(world), Camera);
  const { x, y, z } = drawnPoseOf(world, player);
  at.x = x;
  at.y = y + EYE_HEIGHT;
  at.z = z;
  at.setEuler(world.get(player, Gaze));
  lens.fov = Math.max(EYES.fov, 2 * Math.atan(Math.tan(EYES.leastAcross / 2) / aspectOf(world)));
  lens.near = EYES.near;
  lens.far = EYES.far;
}

export function spawnHighlight(world: World): void {
  const look = Renderable.from({ mesh: "highlight", material: "glow" });
  world.spawn([Transform, look, Highlight], { transient: true });
}

export function poseHighlight(world: World): void {
  const player = ownPlayer(world);
  const highlight = world.single(Highlight);
  const hit = player === undefined ? undefined : aimedBlock(world, player);
  world.get(highlight, Renderable).visible = hit !== undefined;
  if (hit === undefined) return;
  const at = world.get(highlight, Transform);
  const [x, y, z] = hit.voxel;
  at.x = x + 0.5;
  at.y = y + 0.5;
  at.z = z + 0.5;
}
