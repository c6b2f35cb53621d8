import { columns, type Entity, tag, type World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { particleEffect, ParticleEmitter } from "@basalt/render/effects";
import { drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { painted } from "../../common/assets.ts";
import { type Attack, findKind, type Level, levelOf, type TowerKind } from "../level.ts";
import { Spot, spotAt } from "../shared.ts";
import { MUZZLE_HEIGHT, Tower } from "../towers.ts";
import { Field } from "./land.ts";
import { distinctHue, GOLD } from "./models.ts";

/** The spot that is marked, with its tower's range. A HUD writes it. */
export class Selection {
  static readonly transient = true;
  /** An index into the level's `spots`. */
  spot: number | undefined = undefined;
  /** The kind whose range an empty spot shows. By default the level's first. */
  tower: string | undefined = undefined;
}

/** Part of a tower that stands still while its spot turns to aim. */
const TowerBase = tag("TowerBase", { transient: true });
/** A weapon, which kicks back this far when it fires. */
const Recoil = columns("Recoil", { kick: "f32" }, { transient: true });
/** Part of the selection's mark, as wide as the range or else as the spot. */
const SelectionRing = columns("SelectionRing", { ranged: "bool" }, { transient: true });

const RECOIL_SECONDS = 0.2;

const TOWER_COLORS: Readonly<Record<Attack["type"], number>> = {
  bolt: 0x3478e0,
  shell: 0xe2622b,
  frost: 0x62dcf5,
};

/** Each upgrade makes a tower taller, and adds a gold stud at its foot. */
export function dressSpot(
  world: World,
  _spot: Entity,
  { tower, tier }: Spot,
  attach: Attach,
): void {
  const { scale } = world.resource(Field);
  const level = levelOf(world);
  const base = attach([Transform.from({ scale }), painted("pad"), TowerBase]);
  if (tower === undefined) return;

  const kind = findKind(level.towers, tower)!;
  const { type } = kind.tiers[tier].attack;
  const growth = Math.sqrt(tier);
  const height = (type === "bolt" ? 1.1 : 0.7) + 0.35 * growth;
  const studs = Array.from({ length: tier }, (_, index) => {
    const angle = Math.PI / 4 + 0.55 * (index - (tier - 1) / 2);
    const at = Transform({ x: 0.72 * Math.sin(angle), y: 0.32, z: 0.72 * Math.cos(angle) });
    return [at, painted("stud")];
  });
  const shaft = [Transform({ scaleY: height }), painted("shaft")];
  const crown = [Transform({ y: height }), painted("crown", towerColor(level, kind))];
  for (const parts of [shaft, crown, ...studs]) {
    world.spawn(parts, { parent: base, transient: true });
  }
  attach([
    Transform.from({ y: height * scale, scale: (0.95 + 0.15 * growth) * scale }),
    painted(type),
    Recoil({ kick: type === "frost" ? 0 : 0.2 * scale }),
  ]);
}

function towerColor({ towers }: Level, kind: TowerKind): number {
  const { type } = kind.tiers[0].attack;
  const alike = towers.filter(({ tiers }) => tiers[0].attack.type === type);
  return distinctHue(TOWER_COLORS[type], alike, kind);
}

export function poseTowers(world: World): void {
  world.query(Transform).having(TowerBase).each((entity, at) => {
    // A spot turns about y alone, so this undoes it.
    const { qy, qw } = drawnPoseOf(world, world.parentOf(entity)!);
    at.qy = -qy;
    at.qw = qw;
  });
  world.query(Recoil, Transform).each((entity, { kick }, at) => {
    const reload = world.tryGet(world.parentOf(entity)!, Tower)?.reload;
    at.z = reload?.remaining ? kick * Math.max(0, 1 - reload.elapsed / RECOIL_SECONDS) : 0;
  });
}

const Trail = particleEffect({ life: 0.3, speed: 0.2, size: [1, 0.4], opacity: [0.6, 0] });

function dressShotAs(mesh: string, trailWidth: number) {
  return (world: World, _shot: Entity, _value: unknown, attach: Attach): void => {
    const { scale } = world.resource(Field);
    attach([
      Transform.from({ y: MUZZLE_HEIGHT * (scale - 1), scale }),
      painted(mesh),
      new ParticleEmitter(Trail, { perMeter: 8, size: trailWidth * scale }),
    ]);
  };
}

export const dressBolt = dressShotAs("arrow", 0.2);
export const dressShell = dressShotAs("cannonball", 0.5);

export function spawnSelection(world: World): void {
  const rings = [
    { mesh: "ring", material: "glow", color: GOLD, ranged: false },
    { mesh: "hoop", material: "glow", ranged: true },
    { mesh: "disc", material: "wash", ranged: true },
  ];
  for (const { ranged, ...look } of rings) {
    world.spawn([Transform, Renderable.from(look), SelectionRing({ ranged })], { transient: true });
  }
}

/** A spot that the level lacks, as after a load, shows nothing. */
export function poseSelection(world: World): void {
  const selection = world.resource(Selection);
  const { scale } = world.resource(Field);
  const entity = spotAt(world, selection.spot);
  world.query(SelectionRing, Transform, Renderable).each((_entity, { ranged }, at, look) => {
    look.visible = entity !== undefined;
    if (entity === undefined) return;
    const { x, z } = world.get(entity, Transform);
    at.x = x;
    // Below the top of a pad, so that picking finds the pads within the range.
    at.y = (ranged ? 0.08 : 0.11) * scale;
    at.z = z;
    at.scaleX = at.scaleZ = ranged ? rangeOf(world, world.get(entity, Spot)) : 1.12 * scale;
  });
}

function rangeOf(world: World, { tower, tier }: Spot): number {
  const { towers } = levelOf(world);
  const name = tower ?? world.resource(Selection).tower ?? "";
  return (findKind(towers, name) ?? towers[0]).tiers[tier].range;
}
