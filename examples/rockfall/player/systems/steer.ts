import { StrictMath, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Action } from "../../shared/actions.ts";
import { Player } from "../../shared/components.ts";
import { JUMP_SPEED, RUN_SPEED } from "../data/config.ts";

export function steer(world: World): void {
  const character = world.get(world.single(Player), Character), axes = world.axes(Action);
  const x = axes.value("moveX"), z = axes.value("moveZ");
  // A diagonal is no faster, and a stick that is half over is slower.
  const speed = RUN_SPEED / Math.max(1, StrictMath.hypot(x, z));
  character.walk(x * speed, z * speed);
  if (character.isGrounded && world.buffer(Action).consume("jump")) character.jump(JUMP_SPEED);
}

/** A character would keep its last velocity for ever. */
export function halt(world: World): void {
  world.get(world.single(Player), Character).walk(0, 0);
}
