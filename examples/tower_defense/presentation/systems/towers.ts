import type { Entity, ValueOf, World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { painted } from "../../../common/assets.ts";
import type { Spot } from "../../shared/components.ts";
import { findKind, levelOf } from "../../shared/level.ts";
import { type Burst, Tower } from "../../towers/data/components.ts";
import { MUZZLE_HEIGHT } from "../../towers/data/config.ts";
import { Footing, Recoil } from "../data/components.ts";
import { FIRE, ICE } from "../data/config.ts";
import { Field } from "../data/field.ts";
import { towerColor } from "../data/looks.ts";

const RECOIL_SECONDS = 0.2;

/** Each upgrade makes a tower taller, and adds a gold stud at its foot. */
export function dressSpot(
  world: World,
  _spot: Entity,
  { tower, tier }: Spot,
  attach: Attach,
): void {
  const { scale } = world.resource(Field);
  const level = levelOf(world);
  const footing = attach([Transform.from({ scale }), painted("pad"), Footing]);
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
  for (
    const parts of [
      [Transform({ scaleY: height }), painted("shaft")],
      [Transform({ y: height }), painted("crown", towerColor(level, kind))],
      ...studs,
    ]
  ) world.spawn(parts, { parent: footing, transient: true });
  attach([
    Transform.from({ y: height * scale, scale: (0.95 + 0.15 * growth) * scale }),
    painted(type),
    Recoil({ kick: type === "frost" ? 0 : 0.2 * scale }),
  ]);
}

export function poseTowers(world: World): void {
  world.query(Transform).having(Footing).each((entity, at) => {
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

function shotDresser(mesh: string) {
  return (world: World, _shot: Entity, _value: unknown, attach: Attach): void => {
    const { scale } = world.resource(Field);
    attach([Transform.from({ y: MUZZLE_HEIGHT * (scale - 1), scale }), painted(mesh)]);
  };
}

export const dressBolt = shotDresser("arrow");
export const dressShell = shotDresser("cannonball");

export function dressBurst(
  world: World,
  _burst: Entity,
  { radius, frosty }: ValueOf<typeof Burst>,
  attach: Attach,
): void {
  attach([
    Transform.from({ y: 0.09 * world.resource(Field).scale, scale: radius }),
    Renderable.from({ mesh: "disc", material: "wash", color: frosty ? ICE : FIRE }),
  ]);
}
