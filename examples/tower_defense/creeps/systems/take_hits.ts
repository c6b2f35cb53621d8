import type { World } from "@basalt/core";
import { CreepHit, CreepKilled } from "../../shared/events.ts";
import { Breed, Health } from "../data/components.ts";
import { PIERCING_SHARE } from "../data/config.ts";

export function takeHits(world: World): void {
  for (const { creep, damage } of world.events(CreepHit)) {
    if (!world.isAlive(creep)) continue; // an earlier hit killed it, and a bounty is paid once
    const { kind } = world.get(creep, Breed);
    const body = world.get(creep, Health);
    body.health -= Math.max(damage - kind.armor, damage * PIERCING_SHARE);
    if (body.health <= 0) {
      world.emit(new CreepKilled(kind.bounty));
      world.despawn(creep);
    }
  }
}
