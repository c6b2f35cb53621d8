import { every, type GameBuilder, Schedules, type World } from "@basalt/core";
import {
  CurrentLevel,
  distance,
  findKind,
  type Level,
  levelOf,
  type Point,
  type Tier,
} from "./level.ts";
import { BuildTower, type Command, Sets, Spot, Standing, UpgradeTower } from "./shared.ts";

/** How often the bot decides what to buy. */
const THINK_SECONDS = 0.5;

/** How many creeps it expects a blast to catch, for each metre of radius. */
const CREEPS_PER_BLAST_METRE = 1.5;

/** The damage per second that it considers equal to stopping creeps completely. */
const FROST_VALUE = 25;

interface Purchase {
  readonly command: Command;
  readonly cost: number;
  /** The benefit that the bot expects for each piece of gold. */
  readonly value: number;
}

/** What the bot is saving up for. Without it, the cheapest tower would get all the gold. */
class Wish {
  purchase: Purchase | undefined = undefined;
}

/** A player that sees what a person would, and acts through the same commands. */
export function installBot(game: GameBuilder): void {
  game.register({ Wish });
  game.world.insert(new Wish());

  game.addSystem(Schedules.fixedUpdate, shop, {
    inSet: Sets.planning,
    runIf: every(THINK_SECONDS, { keepEvents: false }),
    reads: [CurrentLevel, Standing, Spot],
    writes: [Wish, BuildTower, UpgradeTower],
  });
}

/** Chooses a purchase, saves up for it, and asks for it as a person would. */
function shop(world: World): void {
  const wish = world.resource(Wish);
  wish.purchase ??= choose(world);
  if (wish.purchase === undefined || wish.purchase.cost > world.resource(Standing).gold) return;
  world.emit(wish.purchase.command);
  wish.purchase = undefined;
}

/** Favours bargains without always taking the best, so that each seed plays its own game. */
function choose(world: World): Purchase | undefined {
  const purchases: Purchase[] = [];
  world.query(Spot).each((_entity, spot) => purchases.push(...purchasesFor(levelOf(world), spot)));
  if (purchases.length === 0) return undefined;

  const best = Math.max(...purchases.map(({ value }) => value));
  return world.random.weighted(purchases, ({ value }) => (value / best) * (value / best));
}

/** Everything that could be bought for a spot, and would do some good there. */
function purchasesFor(level: Level, { index, tower, tier }: Spot): Purchase[] {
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

/** A rough damage per second. It ignores armor, which is one reason that the bot can lose. */
function strength({ attack, reload }: Tier): number {
  switch (attack.type) {
    case "bolt":
      return attack.damage / reload;
    case "shell":
      return attack.damage * attack.radius * CREEPS_PER_BLAST_METRE / reload;
    case "frost":
      return FROST_VALUE * (1 - attack.speedFactor);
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
