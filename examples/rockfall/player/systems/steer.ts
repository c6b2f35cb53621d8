import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Action } from "../../shared/actions.ts";
import { Player, positionOf } from "../../shared/components.ts";
import { PlayerJumped } from "../../shared/events.ts";
import { clamp } from "../../shared/field.ts";
import { PLAYER_SPEED } from "../../shared/sizes.ts";
import { JUMP_SPEED } from "../data/config.ts";

export function steer(world: World): void {
  const player = world.single(Player);
  const character = world.get(player, Character);
  const axes = world.axes(Action);
  const x = clamp(axes.value("moveX"), 1), z = clamp(axes.value("moveZ"), 1);
  // Two keys are no faster than one, and a stick that is half over gives half the speed.
  const speed = PLAYER_SPEED / Math.max(1, Math.sqrt(x * x + z * z));
  character.walk(x * speed, z * speed);

  if (character.isGrounded && world.buffer(Action).consume("jump")) {
    character.jump(JUMP_SPEED);
    world.emit(new PlayerJumped(positionOf(world, player)));
  }
}

export function halt(world: World): void {
  world.get(world.single(Player), Character).walk(0, 0);
}
