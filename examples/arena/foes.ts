import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { bearing, Fighter, Foe, heroOf, yawOf } from "./fighter.ts";
import { Sets } from "./shared.ts";

/** How many foes may attack at once. The rest circle, so that the player can follow the fight. */
const MAX_ATTACKERS = 2;
/** How far beyond its reach a foe waits its turn, in metres. */
const WAITING_GAP = 1.4;
/** The least and the most seconds between a foe's attacks. */
const REST_SECONDS = [0.4, 1.6] as const;

/** How raiders and giants go after the hero. */
export function installFoes(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, hunt, { inSet: Sets.deciding });
}

function hunt(world: World): void {
  const hero = heroOf(world);
  const foes = world.query(Foe, Fighter, Character);
  let attackers = 0;
  foes.each((_entity, _foe, { stance }) => attackers += Number(stance.current === "windup"));
  foes.each((entity, foe, fighter, { bumps }) => {
    fighter.move = { x: 0, z: 0 };
    if (hero === undefined) return;
    const direction = bearing(world, entity, hero);
    const { x, z, distance } = direction;
    const { reach } = fighter.stats;
    fighter.facing = yawOf(direction);
    if (fighter.stance.current !== "ready") return;

    foe.restSeconds -= world.dt;
    const mayAttack = foe.restSeconds <= 0 && attackers < MAX_ATTACKERS;
    if (mayAttack && distance <= reach + 0.3) {
      attackers++;
      foe.restSeconds = world.random.range(...REST_SECONDS);
      return fighter.stance.go("windup");
    }
    const inward = mayAttack ? 1 : Math.max(-0.4, Math.min(1, distance - reach - WAITING_GAP));
    // Going sideways also takes it around a pillar, or another foe.
    const across = foe.side * (bumps.length > 0 ? 1 : 0.4 * (1 - inward));
    const size = Math.max(1, Math.sqrt(inward * inward + across * across));
    fighter.move = { x: (inward * x - across * z) / size, z: (inward * z + across * x) / size };
  });
}
