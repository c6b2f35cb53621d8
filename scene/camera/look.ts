import type { Actions, Entity, World } from "@basalt/core";
import { checkOptions, checkPositive, checkWhole, refuse } from "@basalt/core/support";
import { pitchOf, rollOf, setAngles, yawOf } from "../transform/rotation.ts";
import { newPose, QW, QX, QY, QZ } from "../world_transform/pose.ts";
import { currentPose } from "../world_transform/current_pose.ts";

/** How a game's rules turn the view's camera, so that the view can run ahead of them. */
export interface Look {
  /** The actions that the axes belong to. */
  readonly actions: Actions;
  /** The delta axis that the rules add to the yaw, in radians. */
  readonly yaw: string;
  /** The one that they add to the pitch, if any. */
  readonly pitch?: string;
  /** How far up or down they let it look. By default pi / 2. */
  readonly maxPitch?: number;
  /** By default 0. */
  readonly seat?: number;
}

export function checkLook(action: string, look: Look): void {
  checkOptions(action, look, ["actions", "yaw", "pitch", "maxPitch", "seat"]);
  const { actions, yaw, pitch = yaw, maxPitch = 1, seat = 0 } = look;
  if (actions?.kind !== "actions") refuse(action, "look.actions", "a list of actions", actions);
  for (const axis of [yaw, pitch]) {
    if (!actions.names.includes(axis)) {
      refuse(action, "each axis of look", `in ${actions.name}`, axis);
    }
  }
  checkPositive(action, "look.maxPitch", maxPitch);
  checkWhole(action, "look.seat", seat);
}

/** Gives a drawn pose the camera's latest rotation, with no lag, and the input that is still to come. */
export function applyLook(world: World, camera: Entity, look: Look, drawn: Float64Array): void {
  const latest = newPose();
  const axes = world.axes(look.actions, look.seat);
  const { maxPitch = Math.PI / 2 } = look;
  currentPose(world, camera, latest);
  const rotation = { qx: latest[QX], qy: latest[QY], qz: latest[QZ], qw: latest[QW] };
  const pitch = pitchOf(rotation) + (look.pitch === undefined ? 0 : axes.pendingDelta(look.pitch));
  setAngles(
    rotation,
    yawOf(rotation) + axes.pendingDelta(look.yaw),
    Math.max(-maxPitch, Math.min(maxPitch, pitch)),
    rollOf(rotation),
  );
  drawn.set([rotation.qx, rotation.qy, rotation.qz, rotation.qw], QX);
}
