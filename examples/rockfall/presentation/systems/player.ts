import type { Entity, World } from "@basalt/core";
import { Character } from "@basalt/physics";
import type { Attach } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { painted } from "../../../common/assets.ts";
import { Action } from "../../shared/actions.ts";
import { Invulnerability, Player } from "../../shared/components.ts";
import { clamp } from "../../shared/field.ts";
import { PLAYER_HEIGHT } from "../../shared/sizes.ts";
import { Status } from "../../shared/standing.ts";
import { Leg, Shield, Torso } from "../data/components.ts";

const HIP_HEIGHT = 0.42;
const STRIDE_RATE = 18;

export function dressPlayer(_world: World, _player: Entity, _tag: true, attach: Attach): void {
  attach([Transform, painted("torso"), Torso]);
  for (const side of [-1, 1]) {
    attach([Transform({ x: 0.16 * side }), painted("leg"), Leg({ side })]);
  }
  attach([
    Transform.from({ y: PLAYER_HEIGHT / 2, scale: 1.4 * PLAYER_HEIGHT }),
    Renderable.from({ mesh: "sphere", material: "wash" }),
    Shield,
  ]);
}

/** The player leans into a run, hops for joy after a win, and sits down after a loss. */
export function posePlayer(world: World): void {
  const player = world.single(Player);
  const status = world.state(Status);
  const { elapsed } = world.clock;
  const axes = world.axes(Action);
  const playing = status === Status.playing;
  const across = playing ? clamp(axes.value("moveX"), 1) : 0;
  const pace = playing ? Math.min(1, Math.hypot(across, axes.value("moveZ"))) : 0;
  const swing = world.get(player, Character).isGrounded
    ? pace * Math.sin(elapsed * STRIDE_RATE)
    : 1;
  const sitting = status === Status.lost;
  const hop = status === Status.won ? 0.5 * Math.abs(Math.sin(6 * elapsed)) : 0;
  const hips = sitting ? 0.14 : HIP_HEIGHT + hop + 0.05 * Math.abs(swing);
  const safeFor = playing ? world.get(player, Invulnerability).timer.remaining : 0;

  world.query(Transform, Renderable).having(Torso).each((_entity, at, look) => {
    at.y = hips;
    at.setEuler({ roll: -0.2 * across, pitch: sitting ? -0.5 : 0 });
    look.color = safeFor % 0.25 > 0.125 ? 0xff5050 : 0xffffff;
  });
  world.query(Leg, Transform).each((_entity, { side }, at) => {
    at.y = hips;
    at.setEuler({ pitch: sitting ? 1.4 : 0.8 * side * swing, roll: 0.4 * side * swing * across });
  });
  world.query(Renderable).having(Shield).each((_entity, look) => look.visible = safeFor > 0);
}
