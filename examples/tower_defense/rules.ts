import { type Entity, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { CreepEscaped, CreepKilled, TowerBought, WavesEnded, WaveStarted } from "./events.ts";
import { CurrentLevel, findKind, levelOf } from "./level.ts";
import {
  BuildTower,
  type Command,
  CommandRefused,
  type Refusal,
  Sets,
  Spot,
  spotAt,
  Standing,
  Status,
  UpgradeTower,
} from "./shared.ts";

/** Gold, lives, what the player may buy, and who has won. */
export function installRules(game: GameBuilder): void {
  const { gold, lives } = levelOf(game.world);
  game.world.insert(new Standing(gold, lives));

  game
    .addSystem(Schedules.startup, layOutSpots, {
      reads: [CurrentLevel],
      writes: [Spot, Transform],
    })
    .addSystem(Schedules.fixedUpdate, obeyCommands, {
      inSet: Sets.commands,
      reads: [CurrentLevel, BuildTower, UpgradeTower],
      writes: [Standing, Spot, TowerBought, CommandRefused],
    })
    .addSystem(Schedules.fixedUpdate, keepScore, {
      inSet: Sets.scoring,
      reads: [WaveStarted, CreepKilled, CreepEscaped],
      writes: [Standing],
    })
    .addSystem(Schedules.fixedUpdate, judge, {
      inSet: Sets.scoring,
      after: keepScore,
      reads: [WavesEnded],
      writes: [Standing],
    });
}

function layOutSpots(world: World): void {
  const { spots } = levelOf(world);
  world.spawnMany(spots.length, (index) => [new Spot(index), Transform(spots[index])]);
}

/** Builds go first, so that a tower can be built and upgraded in one step. */
function obeyCommands(world: World): void {
  for (const command of [...world.events(BuildTower), ...world.events(UpgradeTower)]) {
    const refusal = tryCommand(world, command);
    if (refusal) world.emit(new CommandRefused(command, refusal));
  }
}

function tryCommand(world: World, command: Command): Refusal | undefined {
  if (world.state(Status) !== Status.playing) return "game over";
  const entity = spotAt(world, command.spot);
  if (entity === undefined) return "no such spot";

  const { tower, tier } = world.get(entity, Spot);
  if (command instanceof BuildTower) {
    return tower === undefined ? buy(world, entity, command.tower, 0) : "spot taken";
  }
  return tower === undefined ? "spot empty" : buy(world, entity, tower, tier + 1);
}

function buy(world: World, entity: Entity, tower: string, tier: number): Refusal | undefined {
  const kind = findKind(levelOf(world).towers, tower);
  const standing = world.resource(Standing);
  if (kind === undefined) return "no such tower";
  if (tier === kind.tiers.length) return "fully upgraded";
  if (standing.gold < kind.tiers[tier].cost) return "not enough gold";

  standing.gold -= kind.tiers[tier].cost;
  // Write the fields, because an `add` would be deferred and the next command must see this one.
  const spot = world.get(entity, Spot);
  spot.tower = tower;
  spot.tier = tier;
  world.emit(new TowerBought(entity, tower, tier));
  return undefined;
}

function keepScore(world: World): void {
  const standing = world.resource(Standing);
  for (const { number } of world.events(WaveStarted)) standing.wave = number;
  for (const { bounty } of world.events(CreepKilled)) {
    standing.gold += bounty;
    standing.kills++;
  }
  for (const { lives } of world.events(CreepEscaped)) {
    standing.lives = Math.max(0, standing.lives - lives);
  }
}

/** The game is lost with the last life, and won by outlasting the last wave. */
function judge(world: World): void {
  const standing = world.resource(Standing);
  if (standing.lives > 0 && world.events(WavesEnded).length === 0) return;
  standing.finalTick = world.tick;
  world.setState(standing.lives > 0 ? Status.won : Status.lost);
}
