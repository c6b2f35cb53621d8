import type { Entity, World } from "@basalt/core";
import { Animator, Assets, type Attach, NodeRef } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { Fighter, Hero, type Limb } from "../../shared/fighter.ts";
import { RADIUS, TICK } from "../../shared/kinds.ts";
import { paint } from "../data/assets.ts";
import { LockRing, Warning } from "../data/components.ts";
import { DANGER, LOCK } from "../data/config.ts";

/** The metres that a person covers in one loop of `run`. */
const STRIDE = 3;

export function dressFighter(
  world: World,
  _entity: Entity,
  { kind, build }: Fighter,
  attach: Attach,
): void {
  const assets = world.resource(Assets);
  const { scale } = build;
  attach([
    Transform.from({ scale }),
    NodeRef(paint(assets.model(kind), assets)),
    new Animator("ready"),
  ]);
  if (kind === "hero") return;
  const warning = Renderable.from({ mesh: `${kind} reach`, material: "haze", color: DANGER });
  attach([Transform({ y: 0.03 }), warning, Warning]);
  const ring = Renderable.from({ mesh: "ring", material: "glow", color: LOCK });
  attach([Transform.from({ y: 0.05, scale: 0.35 + RADIUS * scale }), ring, LockRing]);
}

/** A ragdoll's bone stands at its joint, as each part of a model does. */
export function dressLimb(
  world: World,
  _entity: Entity,
  { kind, bone }: Limb,
  attach: Attach,
): void {
  const assets = world.resource(Assets);
  const part = assets.model(kind).getObjectByName(bone)!.clone(false);
  part.position.set(0, 0, 0);
  attach([Transform, NodeRef(paint(part, assets))]);
}

export function animateFighters(world: World): void {
  world.query(Animator).each((entity, animator) => {
    const fighter = world.tryGet(world.parentOf(entity)!, Fighter);
    if (!fighter) return;
    const { stance: { current }, build, move } = fighter;
    const pace = Math.hypot(move.x, move.z);
    if (current !== "ready") {
      animator.play(current, { loop: false, speed: 1 / (build.ticks[current] * TICK), fade: 0.04 });
    } else if (pace < 0.1) animator.play("ready", { speed: 0.6, fade: 0.12 });
    else {animator.play("run", {
        speed: Math.sqrt(pace) * build.speed / build.scale / STRIDE,
        fade: 0.1,
      });}
  });
}

export function poseMarks(world: World): void {
  let target: Entity | undefined;
  world.query(Hero).each((_entity, hero) => target = hero.target);
  world.query(Renderable).having(LockRing).each((entity, look) =>
    look.visible = world.parentOf(entity) === target
  );
  world.query(Renderable, Transform).having(Warning).each((entity, look, at) => {
    const { stance, build, ticks } = world.get(world.parentOf(entity)!, Fighter);
    look.visible = stance.current === "windup";
    at.scaleX = at.scaleZ = (build.reach + RADIUS) *
      Math.min(1, 0.3 + 0.7 * ticks / build.ticks.windup);
  });
}
