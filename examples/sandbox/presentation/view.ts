import { type Entity, tag, type World } from "@basalt/core";
import { Camera, drawnPoseOf, Renderable, Transform, View } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { aspectOf, cameraOf, cornersOf, fitCamera } from "../../common/framing.ts";
import { EYE_HEIGHT } from "../figure.ts";
import { aimedBlock, Gaze, MAX_PITCH, Player, playerAt } from "../players.ts";
import { Action } from "../shared.ts";

export const OVERVIEW = { yaw: -0.6, pitch: -0.6, fov: 0.8 } as const;
/** A narrow window widens `fov` until it reaches `minHorizontalFov`. */
const FIRST_PERSON = { fov: 1.2, minHorizontalFov: 0.9, near: 0.1, far: 600 } as const;

/** The seat that this client looks from. A host may change it at any time. */
export class Viewpoint {
  static readonly transient = true;

  /** A server's client writes its input on seat 0, whichever seat it has there. */
  isOnline = false;

  constructor(public seat: number | undefined) {}
}

/** The frame around the aimed block. */
export const Highlight = tag("Highlight", { transient: true });

export function ownPlayer(world: World): Entity | undefined {
  return playerAt(world, world.resource(Viewpoint).seat);
}

export function poseCamera(world: World): void {
  const player = ownPlayer(world);
  if (player === undefined) showOverview(world);
  else lookFrom(world, player);
}

/** Frames the upper part of the blocks, which is where the surface is. */
function showOverview(world: World): void {
  const { sizeX, sizeY, sizeZ } = world.resource(VoxelWorld);
  world.resource(View).look = undefined;
  fitCamera(world, cornersOf([0, sizeY / 2, 0], [sizeX, sizeY, sizeZ]), OVERVIEW);
}

function lookFrom(world: World, player: Entity): void {
  const seat = world.resource(Viewpoint).isOnline ? 0 : world.get(player, Player).seat;
  const view = world.resource(View);
  if (view.look?.seat !== seat) {
    view.look = { actions: Action, seat, yaw: "lookX", pitch: "lookY", maxPitch: MAX_PITCH };
  }
  const at = world.get(cameraOf(world), Transform);
  const camera = world.get(cameraOf(world), Camera);
  const { x, y, z } = drawnPoseOf(world, player);
  at.setPosition([x, y + EYE_HEIGHT, z]);
  at.setEuler(world.get(player, Gaze));
  camera.fov = Math.max(
    FIRST_PERSON.fov,
    2 * Math.atan(Math.tan(FIRST_PERSON.minHorizontalFov / 2) / aspectOf(world)),
  );
  camera.near = FIRST_PERSON.near;
  camera.far = FIRST_PERSON.far;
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
  const [x, y, z] = hit.voxel;
  world.get(highlight, Transform).setPosition([x + 0.5, y + 0.5, z + 0.5]);
}
