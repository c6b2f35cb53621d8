/** The first-person view: the camera, the item in hand, and the marks on blocks. */
import { type Entity, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { Stage } from "@basalt/render";
import { assetKey, Camera, drawnPoseOf, Renderable, Transform, View } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { addPoses, aspectOf, cameraOf } from "../../common/framing.ts";
import { Hands } from "../hands.ts";
import { aimedBlock, Gaze, MAX_PITCH, Player, playerAt } from "../players.ts";
import { Action, BODY, Dead, middleOf } from "../shared.ts";
import { swingOf } from "./animation.ts";
import { CRACKS, lookOf } from "./assets.ts";
import { figureOf } from "./figures.ts";
import { Viewpoint } from "./viewpoint.ts";

/** A narrow window widens `fov` until it reaches `minHorizontalFov`. */
const LENS = { fov: 1.2, minHorizontalFov: 0.9, near: 0.04, far: 600 } as const;
/** The hand is drawn this much smaller and nearer. It looks the same, and never enters a wall. */
const HAND_SCALE = 0.25;
const BARE_HAND = { mesh: "hand", material: "painted", color: 0xffffff, scale: 1 };

/** What only the viewer sees. `grip` follows the camera, and `item` is its child. */
class ViewParts {
  static readonly transient = true;

  constructor(
    readonly grip: Entity,
    readonly item: Entity,
    readonly outline: Entity,
    readonly cracks: Entity,
  ) {}
}

export function installView(game: GameBuilder): void {
  game.addSystem(Schedules.startup, spawnParts, { transient: true });
  addPoses(game, poseCamera, poseHand, poseMarks);
}

function spawnParts(world: World): void {
  function spawn(mesh: string, material: string, scale: number, parent?: Entity): Entity {
    const look = Renderable.from({ mesh, material, color: 0x14100c, visible: false });
    return world.spawn([Transform.from({ scale }), look], { transient: true, parent });
  }
  const grip = world.spawn([Transform.from({ scale: HAND_SCALE })], { transient: true });
  const item = spawn("hand", "painted", 1, grip);
  world.insert(
    new ViewParts(grip, item, spawn("outline", "unlit", 1.004), spawn("box", CRACKS[0], 1.006)),
  );
}

function ownPlayer(world: World): Entity | undefined {
  return playerAt(world, world.resource(Viewpoint).seat);
}

function poseCamera(world: World): void {
  const player = ownPlayer(world);
  const at = world.get(cameraOf(world), Transform);
  const fov = Math.max(
    LENS.fov,
    2 * Math.atan(Math.tan(LENS.minHorizontalFov / 2) / aspectOf(world)),
  );
  Object.assign(world.get(cameraOf(world), Camera), { fov, near: LENS.near, far: LENS.far });
  const view = world.resource(View);
  if (player === undefined) {
    view.look = undefined;
    at.setPosition([0, world.resource(VoxelWorld).heightAt(0, 0) + 14, 0]);
    at.setEuler({ pitch: -0.2 });
    return;
  }
  const seat = world.resource(Viewpoint).isOnline ? 0 : world.get(player, Player).seat;
  if (view.look?.seat !== seat) {
    view.look = { actions: Action, seat, yaw: "lookX", pitch: "lookY", maxPitch: MAX_PITCH };
  }
  const { x, y, z } = drawnPoseOf(world, player);
  at.setPosition([x, y + (world.has(player, Dead) ? 0.3 : BODY.eyeHeight), z]);
  at.setEuler(world.get(player, Gaze));
}

function poseHand(world: World): void {
  const { grip, item } = world.resource(ViewParts);
  const player = ownPlayer(world);
  const figure = player === undefined ? undefined : figureOf(world, player);
  world.get(item, Renderable).visible = figure !== undefined && !world.has(player!, Dead);
  if (figure === undefined) return;
  // The stage's camera has already turned by the mouse's latest movement.
  const { position, quaternion } = world.resource(Stage).camera;
  world.get(grip, Transform).setPosition(position.toArray());
  world.get(grip, Transform).setRotation(quaternion.toArray());

  const { held } = world.get(player!, Player);
  const { mesh, material, color, scale } = held ? lookOf(held) : BARE_HAND;
  Object.assign(world.get(item, Renderable), {
    mesh: assetKey(mesh),
    material: assetKey(material),
    color,
  });
  const swing = swingOf(world, figure);
  const sway = 0.015 * figure.pace * Math.sin(figure.stride);
  const right = Math.min(0.5, 0.3 * aspectOf(world));
  const at = world.get(item, Transform);
  at.setScale([scale, scale, scale]);
  if (held === "bow") {
    at.setPosition([0.7 * right + sway, -0.2 - Math.abs(sway), -0.8 + 0.1 * swing]);
    at.setEuler({ yaw: 0.5, pitch: 0.2 * swing, roll: -0.2 });
  } else {
    at.setPosition([right * (1 - 0.6 * swing) + sway, -0.42 + 0.1 * swing - Math.abs(sway), -0.75]);
    at.setEuler({
      yaw: 0.5 - 0.3 * swing,
      pitch: (held ? -0.3 : 2) - 0.9 * swing,
      roll: 0.3 * swing,
    });
  }
}

function poseMarks(world: World): void {
  const { outline, cracks } = world.resource(ViewParts);
  const player = ownPlayer(world);
  const isActive = player !== undefined && !world.has(player, Dead);
  mark(world, outline, isActive ? aimedBlock(world, player)?.voxel : undefined);
  const hands = isActive ? world.tryGet(player, Hands) : undefined;
  const progress = Math.min(hands?.progress ?? 0, 0.99);
  mark(world, cracks, hands && progress > 0 ? [hands.x, hands.y, hands.z] : undefined);
  world.get(cracks, Renderable).material = assetKey(CRACKS[Math.floor(progress * CRACKS.length)]);
}

function mark(world: World, marker: Entity, voxel: Vec3 | undefined): void {
  world.get(marker, Renderable).visible = voxel !== undefined;
  if (voxel) world.get(marker, Transform).setPosition(middleOf(voxel));
}
