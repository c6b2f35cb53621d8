/** The first-person view: the camera, the item in hand, and the marks on blocks. */
import { type Entity, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { Stage } from "@basalt/render";
import { assetKey, Camera, drawnPoseOf, Renderable, Transform, View } from "@basalt/scene";
import type { RenderableOptions } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { addPoses, aspectOf, cameraOf } from "../../common/framing.ts";
import { Hands } from "../hands.ts";
import { aimedBlock, Gaze, MAX_PITCH, Player, playerAt } from "../players.ts";
import { Action, BODY, Dead, middleOf } from "../shared.ts";
import { swingOf } from "./animation.ts";
import { CRACKS, lookOf, showItem } from "./assets.ts";
import { figureOf } from "./figures.ts";
import { Viewpoint } from "./viewpoint.ts";

/** Above the items that the player has dropped, which would fill the picture. */
const DEAD_EYE_HEIGHT = 1.1;

/** A narrow window widens `fov` until it reaches `minHorizontalFov`. */
const LENS = { fov: 1.2, minHorizontalFov: 0.9, near: 0.04, far: 800 } as const;
/** The hand is drawn this much smaller and nearer. It looks the same, and never enters a wall. */
const HAND_SCALE = 0.25;

/** What only the viewer sees. `anchor` follows the camera, and carries the `fist` with its `item`. */
class ViewParts {
  static readonly transient = true;

  constructor(
    readonly anchor: Entity,
    readonly fist: Entity,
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
  function spawn(look: RenderableOptions, scale: number, parent?: Entity): Entity {
    const parts = [Transform.from({ scale }), Renderable.from({ ...look, visible: false })];
    return world.spawn(parts, { transient: true, parent });
  }
  const anchor = spawn({}, HAND_SCALE);
  const fist = spawn({ mesh: "fist", material: "painted" }, 1, anchor);
  const outline = spawn({ mesh: "outline", material: "unlit", color: 0x14100c }, 1.004);
  const cracks = spawn({ mesh: "box" }, 1.006);
  world.insert(new ViewParts(anchor, fist, spawn({}, 1, fist), outline, cracks));
}

function ownPlayer(world: World): Entity | undefined {
  return playerAt(world, world.resource(Viewpoint).seat);
}

function activePlayer(world: World): Entity | undefined {
  const player = ownPlayer(world);
  return player === undefined || world.has(player, Dead) ? undefined : player;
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
  at.setPosition([x, y + (world.has(player, Dead) ? DEAD_EYE_HEIGHT : BODY.eyeHeight), z]);
  at.setEuler(world.get(player, Gaze));
}

function poseHand(world: World): void {
  const { anchor, fist, item } = world.resource(ViewParts);
  const player = activePlayer(world);
  const figure = player === undefined ? undefined : figureOf(world, player);
  const held = figure && world.get(player!, Player).held;
  world.get(fist, Renderable).visible = figure !== undefined;
  showItem(world, item, held);
  if (figure === undefined) return;
  // The stage's camera has already turned by the mouse's latest movement.
  const { position, quaternion } = world.resource(Stage).camera;
  world.get(anchor, Transform).setPosition(position.toArray());
  world.get(anchor, Transform).setRotation(quaternion.toArray());

  const swing = swingOf(world, figure);
  const sway = 0.02 * figure.pace * Math.sin(figure.stride);
  const right = Math.min(0.68, 0.4 * aspectOf(world));
  const chop = held === "bow" ? 0 : swing;
  const [y, z] = held === "bow"
    ? [-0.36, -1 + 0.12 * swing]
    : [-0.5 + 0.12 * chop, -1 - 0.2 * chop];
  world.get(fist, Transform).setPosition([right * (1 - 0.5 * chop) + sway, y - Math.abs(sway), z]);
  world.get(fist, Transform).setEuler({ yaw: 0.25 + 0.2 * chop, pitch: -0.1 + 0.15 * chop });
  // A block rests on the fist.
  world.get(item, Transform).y = held && lookOf(held).mesh === "box" ? 0.14 : 0;
  world.get(item, Transform).setEuler({ pitch: -0.1 - 1.1 * chop, roll: 0.3 * chop });
}

function poseMarks(world: World): void {
  const { outline, cracks } = world.resource(ViewParts);
  const player = activePlayer(world);
  mark(world, outline, player === undefined ? undefined : aimedBlock(world, player)?.voxel);
  const hands = player === undefined ? undefined : world.tryGet(player, Hands);
  const progress = Math.min(hands?.progress ?? 0, 0.99);
  mark(world, cracks, hands && progress > 0 ? [hands.x, hands.y, hands.z] : undefined);
  world.get(cracks, Renderable).material = assetKey(CRACKS[Math.floor(progress * CRACKS.length)]);
}

function mark(world: World, marker: Entity, voxel: Vec3 | undefined): void {
  world.get(marker, Renderable).visible = voxel !== undefined;
  if (voxel) world.get(marker, Transform).setPosition(middleOf(voxel));
}
