import type { World } from "@basalt/core";
import { Character, CollisionStarted } from "@basalt/physics";
import { Player, Rock } from "../../shared/components.ts";
import { PlayerStruck } from "../../shared/events.ts";
import { HARMFUL_SPEED } from "../data/config.ts";

export function strikePlayer(world: World): void {
  const player = world.single(Player);
  // What the player runs into makes no collision event.
  const touched = [
    ...world.events(CollisionStarted).map((collision) => collision.otherThan(player)),
    ...world.get(player, Character).bumps,
  ];
  for (const entity of touched) {
    if (entity === undefined || !world.isAlive(entity)) continue;
    const rock = world.tryGet(entity, Rock);
    if (rock === undefined || rock.speed < HARMFUL_SPEED) continue;
    world.despawn(entity);
    world.emit(new PlayerStruck(rock.size));
  }
}
