import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { CreepChilled } from "../../shared/events.ts";
import { boltBundle, burstBundle, shellBundle } from "../data/bundles.ts";
import { Tower } from "../data/components.ts";
import { leaderOf, targetsNear } from "./targeting.ts";

export function fireTowers(world: World): void {
  world.query(Tower, Transform).each((_entity, { tier, reload }, at) => {
    reload.tick(world.dt);
    if (!reload.finished) return;
    const targets = targetsNear(world, at, tier.range);
    if (targets.length === 0) return;

    const leader = leaderOf(world, targets);
    const aim = world.get(leader, Transform);
    at.lookAt(aim.x, at.y, aim.z);
    reload.reset(tier.reload);

    const { attack } = tier;
    switch (attack.type) {
      case "bolt":
        // Owned by its target, a bolt goes when the creep does and never chases a dead one.
        world.spawn(boltBundle(at, leader, attack.damage), { ownedBy: leader });
        break;
      case "shell":
        world.spawn(shellBundle(at, aim, attack.damage, attack.radius));
        break;
      case "frost":
        for (const target of targets) {
          world.emit(new CreepChilled(target, attack.speedFactor, attack.seconds));
        }
        world.spawn(burstBundle(at, tier.range, "frost"));
        break;
    }
  });
}
