import { BuildTower, type Command, UpgradeTower } from "../../shared/commands.ts";
import type { Spot } from "../../shared/components.ts";
import { distance, type Point } from "../../shared/ground.ts";
import { findKind, type Level, type Tier } from "../../shared/level.ts";
import { CREEPS_PER_BLAST_METRE, FROST_WORTH } from "../data/config.ts";
import type { Purchase } from "../data/wish.ts";

/** Everything that could be bought for a spot, and would do some good there. */
export function purchasesFor(level: Level, { index, tower, tier }: Spot): Purchase[] {
  const worth = (tier: Tier): number =>
    strength(tier) * pathInRange(level.path, level.spots[index], tier.range);
  const offer = (command: Command, next: Tier, present?: Tier): Purchase[] => {
    const gain = worth(next) - (present ? worth(present) : 0);
    return gain > 0 ? [{ command, cost: next.cost, value: gain / next.cost }] : [];
  };

  if (tower === undefined) {
    return level.towers.flatMap(({ name, tiers }) => offer(new BuildTower(index, name), tiers[0]));
  }
  const { tiers } = findKind(level.towers, tower)!;
  return tier + 1 < tiers.length
    ? offer(new UpgradeTower(index), tiers[tier + 1], tiers[tier])
    : [];
}

/** A rough damage a second. It knows nothing of armor, which is one way that the bot loses. */
function strength({ attack, reload }: Tier): number {
  switch (attack.type) {
    case "bolt":
      return attack.damage / reload;
    case "shell":
      return attack.damage * attack.radius * CREEPS_PER_BLAST_METRE / reload;
    case "frost":
      return FROST_WORTH * (1 - attack.speedFactor);
  }
}

/** How many metres of the path lie inside a circle. */
function pathInRange(path: readonly Point[], centre: Point, range: number): number {
  let metres = 0;
  for (let leg = 1; leg < path.length; leg++) {
    const from = path[leg - 1];
    const to = path[leg];
    const length = distance(from, to);
    const dx = centre.x - from.x, dz = centre.z - from.z;
    const along = (dx * (to.x - from.x) + dz * (to.z - from.z)) / length;
    const across = (dx * (to.z - from.z) - dz * (to.x - from.x)) / length;
    const halfChord = Math.sqrt(Math.max(0, range * range - across * across));
    metres += Math.max(0, Math.min(length, along + halfChord) - Math.max(0, along - halfChord));
  }
  return metres;
}
