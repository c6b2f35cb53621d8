import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Action } from "../../shared/actions.ts";
import { Player } from "../data/components.ts";
import { JUMP_SPEED, WALK_SPEED } from "../data/config.ts";

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

export function steerPlayers(world: World): void {
  world.query(Player, Character, Transform).each((_entity, player, character, at) => {
    const axes = world.axes(Action, player.seat), turn = axes.delta("lookRight");
    if (turn !== 0) at.yaw -= turn;
    player.pitch = clamp(player.pitch + axes.delta("lookUp"), Math.PI / 2);

    const right = clamp(axes.value("moveRight"), 1), forward = clamp(axes.value("moveForward"), 1);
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
