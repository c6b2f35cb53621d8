import type { Entity, World } from "@basalt/core";
import {
  BuildTower,
  type Command,
  CommandRefused,
  type Refusal,
  UpgradeTower,
} from "../../shared/commands.ts";
import { Spot, spotAt } from "../../shared/components.ts";
import { TowerBought } from "../../shared/events.ts";
import { findKind, levelOf } from "../../shared/level.ts";
import { Standing, Status } from "../../shared/standing.ts";

/** Builds go first, so that a tower can be built and upgraded in one step. */
export function obeyCommands(world: World): void {
  for (const command of [...world.events(BuildTower), ...world.events(UpgradeTower)]) {
    const refusal = obey(world, command);
    if (refusal) world.emit(new CommandRefused(command, refusal));
  }
}

function obey(world: World, command: Command): Refusal | undefined {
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
  // The spot changes at once, where a new component would wait, so the next command sees it taken.
  const spot = world.get(entity, Spot);
  spot.tower = tower;
  spot.tier = tier;
  world.emit(new TowerBought(entity, tower, tier));
  return undefined;
}
