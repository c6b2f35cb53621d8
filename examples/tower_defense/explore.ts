/** What `deno task start --explore` plays and checks. Its input is the level. */
import type { World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { Health } from "./creeps.ts";
import { outcome, towerDefense } from "./game.ts";
import { findKind, type Level, levelOf } from "./level.ts";
import { BuildTower, Spot, Standing, Status, UpgradeTower } from "./shared.ts";
import { Bolt, Shell, Tower } from "./towers.ts";

/** On even seeds the bot buys too, so that the late waves are reached. */
export const features: ExploreModule<Level>["features"] = ({ seed, input: level }) =>
  towerDefense(level, { bot: Number(seed) % 2 === 0 });

/** Some name a spot or a tower that does not exist. */
export const events: ExploreModule["events"] = {
  build(world, random) {
    const { spots, towers } = levelOf(world);
    const names = [...towers.map(({ name }) => name), "constructor"];
    return new BuildTower(random.int(-1, spots.length + 1), random.pick(names));
  },
  upgrade: (world, random) => new UpgradeTower(random.int(-1, levelOf(world).spots.length + 1)),
};

export const invariants: ExploreModule["invariants"] = {
  "no more gold is spent than was earned"(world) {
    const level = levelOf(world);
    const { gold, kills } = world.resource(Standing);
    let spent = 0;
    world.query(Spot).each((_entity, { tower, tier }) => {
      const bought = tower === undefined ? [] : findKind(level.towers, tower)!.tiers;
      for (const { cost } of bought.slice(0, tier + 1)) spent += cost;
    });
    const mostEarned = kills * Math.max(...level.creeps.map(({ bounty }) => bounty));
    return gold >= 0 && gold + spent >= level.gold && gold + spent <= level.gold + mostEarned ||
      `${gold} is left and ${spent} was spent, after ${kills} kills`;
  },
  "the game is lost exactly when no life is left": (world) =>
    (world.resource(Standing).lives === 0) === (world.state(Status) === Status.lost),
  "a spot has the tower that was paid for": (world) =>
    world.query(Spot).eachUntil((entity, { tower, tier }) => {
      const paidFor = tower === undefined ? undefined : findKind(levelOf(world).towers, tower);
      return world.tryGet(entity, Tower)?.tier.cost !== paidFor?.tiers[tier].cost;
    }) === undefined,
  "every creep is alive": (world) =>
    world.query(Health).eachUntil((_creep, { health, maxHealth }) =>
      health <= 0 || health > maxHealth
    ) === undefined,
  "no shot outlasts the game": (world) =>
    !isOver(world) || world.query(Bolt).count() + world.query(Shell).count() === 0,
};

export function isOver(world: World): boolean {
  return outcome(world) !== undefined;
}
