import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { bearing, Fighter, Foe, heroOf, yawOf } from "../../shared/fighter.ts";
import { MAX_ATTACKERS, REST_SECONDS, WAITING_GAP } from "../data/config.ts";

export function hunt(world: World): void {
  const hero = heroOf(world);
  const foes = world.query(Foe, Fighter, Character);
  let attackers = 0;
  foes.each((_entity, _foe, { stance }) => attackers += Number(stance.current === "windup"));
  foes.each((entity, foe, fighter, { bumps }) => {
    fighter.move = { x: 0, z: 0 };
    if (hero === undefined) return;
    const way = bearing(world, entity, hero);
    const { x, z, distance } = way;
    const { reach } = fighter.build;
    fighter.facing = yawOf(way);
    if (fighter.stance.current !== "ready") return;

    foe.restSeconds -= world.dt;
    const mayAttack = foe.restSeconds <= 0 && attackers < MAX_ATTACKERS;
    if (mayAttack && distance <= reach + 0.3) {
      attackers++;
      foe.restSeconds = world.random.range(...REST_SECONDS);
      return fighter.stance.go("windup");
    }
    const inward = mayAttack ? 1 : Math.max(-0.4, Math.min(1, distance - reach - WAITING_GAP));
    // Going sideways also takes it round a pillar, or another foe.
    const across = foe.side * (bumps.length > 0 ? 1 : 0.4 * (1 - inward));
    const size = Math.max(1, Math.sqrt(inward * inward + across * across));
    fighter.move = { x: (inward * x - across * z) / size, z: (inward * z + across * x) / size };
  });
}
