import { columns, type Entity, tag, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import type { Attach } from "@basalt/render";
import { particleEffect, ParticleEmitter } from "@basalt/render/effects";
import { Renderable, Transform } from "@basalt/scene";
import { painted } from "../../common/assets.ts";
import { clamp, PICKUP_RADIUS, PLAYER_HEIGHT, ROCK_RADIUS, SHOT_RADIUS } from "../field.ts";
import { Action, Invulnerability, Pickup, Player, type Rock, Status } from "../shared.ts";
import { DUST, PICKUP_COLORS, ROCK_COLORS, SHOT_COLOR } from "./models.ts";

/** The player above the hips. */
const Torso = tag("Torso", { transient: true });
/** A leg of the player: -1 is the left, and 1 the right. */
const Leg = columns("Leg", { side: "f32" }, { transient: true });
/** The bubble around a player whom rocks cannot hurt. */
const Shield = tag("Shield", { transient: true });
/** The part of a pickup that bobs and spins. */
const PickupModel = tag("PickupModel", { transient: true });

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

const GROW_SECONDS = 0.25;
const BLINK_SECONDS = 1.5;

export function dressPickup(world: World, pickup: Entity, { kind }: Pickup, attach: Attach): void {
  attach([Transform, Renderable.from({ mesh: kind, material: "shiny" }), PickupModel]);
  attach([
    Transform.from({ y: 0.03 - world.get(pickup, Transform).y, scale: 1.2 * PICKUP_RADIUS }),
    Renderable.from({ mesh: "ring", material: "glow", color: PICKUP_COLORS[kind] }),
  ]);
}

/** A pickup grows in, bobs and spins, and blinks before it goes. */
export function posePickups(world: World): void {
  world.query(Transform, Renderable).having(PickupModel).each((entity, at, look) => {
    const { elapsed, remaining } = world.get(world.parentOf(entity)!, Pickup).life;
    at.y = 0.1 + 0.12 * Math.sin(4 * elapsed);
    at.setEuler({ yaw: 2.5 * elapsed });
    at.scaleX = at.scaleY = at.scaleZ = Math.min(1, 0.2 + elapsed / GROW_SECONDS);
    look.visible = remaining > BLINK_SECONDS || remaining % 0.25 > 0.08;
  });
}

const RockDust = particleEffect({
  life: [0.5, 0.9],
  speed: 0.5,
  color: DUST,
  size: [0.8, 1.6],
  opacity: [0.3, 0],
});
const ShotTrail = particleEffect({
  life: [0.12, 0.22],
  speed: 0.6,
  color: [0xffffff, SHOT_COLOR, SHOT_COLOR],
  size: [0.8, 0.1],
});

export function dressRock(_world: World, _rock: Entity, rock: Rock, attach: Attach): void {
  const dust = new ParticleEmitter(RockDust, { perMeter: 2.5, size: 1.5 * ROCK_RADIUS[rock.size] });
  attach([Transform, painted(`rock${rock.shape}`, ROCK_COLORS[rock.size]), dust]);
}

export function dressShot(_world: World, _shot: Entity, _tag: true, attach: Attach): void {
  attach([
    Transform.from({ scale: 2 * SHOT_RADIUS }),
    Renderable.from({ mesh: "shot", material: "glow", color: 0xe6feff }),
    new ParticleEmitter(ShotTrail, { perMeter: 7 }),
  ]);
}
