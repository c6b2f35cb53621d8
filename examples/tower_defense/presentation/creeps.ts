import { columns, type Entity, type World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { Quaternion, Vector3 } from "@basalt/render/three";
import { drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { painted } from "../../common/assets.ts";
import { cameraOf } from "../../common/framing.ts";
import { type Breed, Health, Slowed } from "../creeps.ts";
import { type CreepKind, type Level, levelOf } from "../level.ts";
import { Target } from "../shared.ts";
import { Field } from "./land.ts";
import { distinctHue, ICE } from "./models.ts";

/** Part of a creep that hops along. One with a `color` turns icy while it is slowed. */
const Hopping = columns("Hopping", { size: "f32", color: "u32" }, { transient: true });
/** Part of a health bar: the `fill`, or the frame behind it. */
const Bar = columns("Bar", { width: "f32", height: "f32", fill: "bool" }, { transient: true });

const SHAPES = {
  mite: { size: 0.7, color: 0xb455e0 },
  runner: { size: 0.95, color: 0xffa21f },
  grunt: { size: 1.05, color: 0xe8483f },
  brute: { size: 1.35, color: 0x5666d8 },
  ogre: { size: 2, color: 0x9c3f72 },
} as const;

interface CreepLook {
  readonly shape: keyof typeof SHAPES;
  readonly size: number;
  readonly color: number;
}

/** A level file names its own creeps, so the look is chosen from their stats. */
function shapeOf({ health, armor, speed, lives }: CreepKind): CreepLook["shape"] {
  if (lives >= 4 || health >= 400) return "ogre";
  if (armor > 0) return "brute";
  if (speed >= 3) return "runner";
  return health <= 15 ? "mite" : "grunt";
}

export function creepLook({ creeps }: Level, kind: CreepKind): CreepLook {
  const shape = shapeOf(kind);
  const { size, color } = SHAPES[shape];
  const alike = creeps.filter((other) => shapeOf(other) === shape);
  return { shape, size, color: distinctHue(color, alike, kind) };
}

const STEPS_PER_SIZE = 4.5;
const BAR_THICKNESS = 0.13;
const BAR_BORDER = 0.09;
const facing = new Quaternion();
const turn = new Quaternion();
const offset = new Vector3();

export function dressCreep(world: World, _creep: Entity, { kind }: Breed, attach: Attach): void {
  const { shape, size: ownSize, color } = creepLook(levelOf(world), kind);
  const { scale } = world.resource(Field);
  const size = ownSize * scale;
  const body = Transform.from({ scale: size });
  attach([body, painted(shape, color), Hopping({ size, color })]);
  attach([body, painted(`${shape}Trim`), Hopping({ size })]);
  for (const fill of [false, true]) {
    attach([
      Transform,
      Renderable.from({ mesh: "bar", material: "glow", color: 0x2a2233, visible: false }),
      Bar({ width: 0.85 * size, height: 1.25 * size + 0.2 * scale, fill }),
    ]);
  }
}

/** Hopping depends on the distance walked, so a slowed creep hops slowly. */
export function poseCreeps(world: World): void {
  world.query(Hopping, Transform, Renderable).each((entity, { size, color }, at, look) => {
    const creep = world.parentOf(entity)!;
    const swing = Math.sin(world.get(creep, Target).travelled * STEPS_PER_SIZE / size);
    at.y = size * (0.04 + 0.14 * Math.abs(swing));
    at.setEuler({ roll: 0.14 * swing });
    if (color !== 0) look.color = world.has(creep, Slowed) ? ICE : color;
  });
}

/** Bars show once a creep is hurt, and face the camera whichever way it walks. */
export function poseHealthBars(world: World): void {
  const eye = world.get(cameraOf(world), Transform);
  const { scale } = world.resource(Field);
  world.query(Bar, Transform, Renderable).each((entity, bar, at, look) => {
    const creep = world.parentOf(entity)!;
    const { health, maxHealth } = world.get(creep, Health);
    look.visible = health < maxHealth;
    if (!look.visible) return;
    const left = bar.fill ? health / maxHealth : 1;
    const border = bar.fill ? 0 : BAR_BORDER * scale;
    if (bar.fill) look.color = left > 0.5 ? 0x6fe85a : left > 0.25 ? 0xffd23c : 0xff5040;

    const { qx, qy, qz, qw } = drawnPoseOf(world, creep);
    turn.set(qx, qy, qz, qw).invert().multiply(facing.set(eye.qx, eye.qy, eye.qz, eye.qw));
    offset.set(bar.width * (left - 1) / 2, 0, bar.fill ? 0.03 * scale : 0).applyQuaternion(turn);
    at.x = offset.x;
    at.y = offset.y + bar.height;
    at.z = offset.z;
    at.qx = turn.x;
    at.qy = turn.y;
    at.qz = turn.z;
    at.qw = turn.w;
    at.scaleX = bar.width * left + border;
    at.scaleY = BAR_THICKNESS * scale + border;
  });
}
