import { columns, type Entity, type World } from "@basalt/core";
import { type Attach, dress } from "@basalt/render";
import { drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { painted } from "../../common/assets.ts";
import { cameraOf } from "../../common/framing.ts";
import { Crate, CRATE_SIZE } from "../crates.ts";
import { FIGURE_HEIGHT, FIGURE_RADIUS } from "../figure.ts";
import { Gaze, Player } from "../players.ts";
import { Walker } from "../walkers.ts";

const HIPS = 0.7;
const NECK = 1.32;
const STRIDE_RATE = 10;
/** Players wear these by seat. */
const SHIRTS = [0xe8483f, 0x3478e0, 0xffc93c, 0xb455e0, 0x22c1a8, 0xff7fb0];

/** Part of a figure. It swings this far in a stride, or if it `nods`, follows a player's gaze. */
const Limb = columns("Limb", { swing: "f32", nods: "bool" }, { transient: true });

function attachLimbs(attach: Attach, shoulders: number, arms: number, legs: number): void {
  for (const side of [-1, 1]) {
    attach([
      Transform({ x: 0.13 * side, y: HIPS }),
      painted("leg", legs),
      Limb({ swing: 0.7 * side }),
    ]);
    attach([
      Transform({ x: 0.34 * side, y: shoulders }),
      painted("arm", arms),
      Limb({ swing: -0.6 * side }),
    ]);
  }
}

export const dressPlayers = dress(Player, (_world, _entity, { seat }, attach) => {
  const shirt = SHIRTS[seat % SHIRTS.length];
  attachLimbs(attach, NECK - 0.08, shirt, 0x34467c);
  attach([Transform({ y: HIPS }), painted("shirt", shirt), Limb]);
  attach([Transform({ y: NECK }), painted("head"), Limb({ nods: true })]);
});

/** Walkers are robots, so that nobody takes one for a player. */
export const dressWalkers = dress(Walker, (_world, _entity, _walker, attach) => {
  attachLimbs(attach, HIPS + 0.44, 0xc9ced8, 0x7c8494);
  attach([Transform({ y: HIPS }), painted("robot"), Limb]);
});

export const dressCrates = dress(Crate, (_world, _entity, _tag, attach) => {
  attach([
    Transform.from({ scale: CRATE_SIZE }),
    Renderable.from({ mesh: "box", material: "crate" }),
  ]);
});

/** Swings the limbs of whoever walks, and hides whoever the camera is in: figures pass through each other. */
export function poseFigures(world: World): void {
  const eye = world.get(cameraOf(world), Transform);
  world.query(Limb, Transform, Renderable).each((entity, { swing, nods }, at, look) => {
    const figure = world.parentOf(entity)!;
    const { x, y, z } = drawnPoseOf(world, figure);
    look.visible = Math.hypot(eye.x - x, eye.z - z) > 2 * FIGURE_RADIUS ||
      Math.abs(eye.y - y - FIGURE_HEIGHT / 2) > FIGURE_HEIGHT / 2 + FIGURE_RADIUS;
    // The handle puts figures out of step with each other.
    const stride = Math.sin(STRIDE_RATE * world.clock.elapsed + figure % 7);
    const pitch = nods
      ? 0.6 * world.get(figure, Gaze).pitch
      : swing * stride * Number(isWalking(world, figure));
    at.setEuler({ pitch });
  });
}

function isWalking(world: World, figure: Entity): boolean {
  return (world.tryGet(figure, Player) ?? world.get(figure, Walker)).isWalking;
}
