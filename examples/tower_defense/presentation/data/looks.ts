/**
 * A level names its own creeps and towers, so their looks go by what they do.
 *
 * @module
 */
import { Color } from "@basalt/render/three";
import type { Attack, CreepKind, Level, TowerKind } from "../../shared/level.ts";

const BUILDS = {
  mite: { size: 0.7, color: 0xb455e0 },
  runner: { size: 0.95, color: 0xffa21f },
  grunt: { size: 1.05, color: 0xe8483f },
  brute: { size: 1.35, color: 0x5666d8 },
  ogre: { size: 2, color: 0x9c3f72 },
} as const;

const BANNERS: Readonly<Record<Attack["type"], number>> = {
  bolt: 0x3478e0,
  shell: 0xe2622b,
  frost: 0x62dcf5,
};

export interface CreepLook {
  readonly build: keyof typeof BUILDS;
  readonly size: number;
  readonly color: number;
}

function buildOf({ health, armor, speed, lives }: CreepKind): CreepLook["build"] {
  if (lives >= 4 || health >= 400) return "ogre";
  if (armor > 0) return "brute";
  if (speed >= 3) return "runner";
  return health <= 15 ? "mite" : "grunt";
}

export function creepLook({ creeps }: Level, kind: CreepKind): CreepLook {
  const build = buildOf(kind);
  const { size, color } = BUILDS[build];
  const alike = creeps.filter((other) => buildOf(other) === build);
  return { build, size, color: setApart(color, alike, kind) };
}

export function towerColor({ towers }: Level, kind: TowerKind): number {
  const { type } = kind.tiers[0].attack;
  const alike = towers.filter(({ tiers }) => tiers[0].attack.type === type);
  return setApart(BANNERS[type], alike, kind);
}

/** Kinds of one shape get hues of their own. The first keeps the usual one. */
function setApart(
  color: number,
  alike: readonly { name: string }[],
  kind: { name: string },
): number {
  const rank = alike.findIndex(({ name }) => name === kind.name);
  return rank > 0 ? new Color(color).offsetHSL(0.382 * rank, 0, 0).getHex() : color;
}
