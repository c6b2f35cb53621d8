import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { Gaze, Player } from "../data/components.ts";
import { JUMP_SPEED, MAX_PITCH, WALK_SPEED } from "../data/config.ts";

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

/** Looks, walks and jumps. It needs only input and physics, so a client can predict with it alone. */
export function steerPlayers(world: World): void {
  world.query(Player, Gaze, Character, Transform).each((_entity, player, gaze, character, at) => {
    const axes = world.axes(Action, player.seat);
    // Wrapping keeps a huge one from swallowing later ones.
    gaze.yaw = (gaze.yaw + axes.delta("lookX")) % (2 * Math.PI);
    gaze.pitch = clamp(gaze.pitch + axes.delta("lookY"), MAX_PITCH);
    at.setEuler({ yaw: gaze.yaw });

    const right = clamp(axes.value("moveX"), 1);
    const forward = -clamp(axes.value("moveZ"), 1);
    player.isWalking = right !== 0 || forward !== 0;
    // A diagonal is no faster.
    const speed = WALK_SPEED / Math.max(1, Math.sqrt(right * right + forward * forward));
    character.walk(
      speed * (right * at.rightX + forward * at.forwardX),
      speed * (right * at.rightZ + forward * at.forwardZ),
    );
    if (character.isGrounded && world.buffer(Action, player.seat).consume("jump")) {
      character.jump(JUMP_SPEED);
    }
  });
}
