/** Players, zombies and loose items. Limbs are renderables, so the whole horde takes four draw calls. */
import type { Entity, GameBuilder, World } from "@basalt/core";
import { type Attach, dress } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { Drop } from "../drops.ts";
import { Zombie } from "../horde.ts";
import { Player } from "../players.ts";
import { Arrow } from "../weapons.ts";
import { lookOf } from "./assets.ts";
import { Viewpoint } from "./viewpoint.ts";

const HIPS = 0.72;
export const SHOULDERS = 1.26;
/** By seat. */
const SHIRTS = [0xe8483f, 0x3478e0, 0xffc93c, 0xb455e0, 0x22c1a8, 0xff7fb0, 0xff8a24, 0xf0f0f0];
/** In the order of `ZOMBIE_KINDS`. */
const ZOMBIE_LOOKS = [
  { color: 0xffffff, eyes: 0xffe060, width: 1 },
  { color: 0xffc0a0, eyes: 0xff4020, width: 0.8 },
  { color: 0xd0b0f0, eyes: 0xff60ff, width: 1.4 },
];

/** The state of a figure's animation. Its owner is the parent of the entity that has this. */
export class Figure {
  static readonly transient = true;

  /** In radians, with a step in each half turn. */
  stride = 0;
  /** From 0 when it stands to 1 when it walks. */
  pace = 0;
  lastX = NaN;
  lastZ = NaN;
  swungAt = -Infinity;
  hurtAt = -Infinity;
  /** The parts at each joint turn together, about their own origins. */
  readonly torso: Entity[] = [];
  readonly head: Entity[] = [];
  readonly leftLeg: Entity[] = [];
  readonly rightLeg: Entity[] = [];
  readonly leftArm: Entity[] = [];
  readonly rightArm: Entity[] = [];
  readonly item: Entity[] = [];
}

/** What is drawn for a moment where a zombie has died. */
export class Corpse {
  static readonly transient = true;
  age = 0;

  constructor(readonly yaw: number) {}
}

export function installFigures(game: GameBuilder): void {
  dress(Player, dressPlayer)(game);
  dress(Zombie, (_world, entity, { kind }, attach) => attachZombie(attach, kind, entity))(game);
  dress(Corpse, (_world, entity, _corpse, attach) => attachZombie(attach, 0, entity))(game);
  dress(Arrow, (_world, _entity, _arrow, attach) => {
    attach([Transform({ z: -0.7 }), Renderable.from({ mesh: "arrow", material: "painted" })]);
  })(game);
  dress(Drop, (_world, entity, { item }, attach) => {
    const { scale, ...look } = lookOf(item);
    attach([Transform.from({ scale, yaw: entity % 7 }), Renderable.from(look)]);
  })(game);
}

export function figureOf(world: World, owner: Entity): Figure | undefined {
  const children = world.isAlive(owner) ? world.childrenOf(owner) : [];
  const child = children.find((each) => world.has(each, Figure));
  return child === undefined ? undefined : world.get(child, Figure);
}

function dressPlayer(world: World, _entity: Entity, { seat }: Player, attach: Attach): void {
  const visible = seat !== world.resource(Viewpoint).seat;
  function part(mesh: string, color: number, x: number, y: number): Entity {
    return attach([
      Transform({ x, y }),
      Renderable.from({ mesh, color, visible, material: "painted" }),
    ]);
  }
  const shirt = SHIRTS[seat % SHIRTS.length];
  const figure = new Figure();
  const { torso, head, leftLeg, rightLeg, leftArm, rightArm, item } = figure;
  torso.push(part("shirt", shirt, 0, HIPS));
  head.push(part("head", 0xffffff, 0, SHOULDERS + 0.1));
  for (const [side, leg, arm] of [[-1, leftLeg, leftArm], [1, rightLeg, rightArm]] as const) {
    leg.push(part("leg", 0x3c4c80, 0.13 * side, HIPS));
    arm.push(
      part("arm", shirt, 0.35 * side, SHOULDERS),
      part("hand", 0xffffff, 0.35 * side, SHOULDERS),
    );
  }
  item.push(attach([Transform({ x: 0.35 }), Renderable]));
  attach([figure]);
}

function attachZombie(attach: Attach, kind: number, entity: Entity): void {
  const { color, eyes, width } = ZOMBIE_LOOKS[kind];
  function part(mesh: string, color: number, x: number, y: number, material = "painted"): Entity {
    const at = Transform({ x: x * width, y, scaleX: width, scaleZ: width });
    return attach([at, Renderable.from({ mesh, color, material })]);
  }
  // The handle puts zombies out of step with each other.
  const figure = Object.assign(new Figure(), { stride: entity % 7 });
  figure.torso.push(
    part("zombie_body", color, 0, HIPS),
    part("zombie_eyes", eyes, 0, HIPS, "glowing"),
  );
  // Both arms are one mesh.
  figure.rightArm.push(part("zombie_arms", color, 0, SHOULDERS - 0.04));
  figure.leftLeg.push(part("leg", 0x645890, -0.13, HIPS));
  figure.rightLeg.push(part("leg", 0x645890, 0.13, HIPS));
  attach([figure]);
}
