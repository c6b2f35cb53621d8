/** What `deno task arena --explore` plays and checks. */
import type { World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { loadRapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { BuySkill, LeaveShop } from "./events.ts";
import { Fighter, Foe, Hero } from "./fighter.ts";
import { arena, outcome } from "./game.ts";
import { loadLevel } from "./level.ts";
import { Action, Phase, Progress, SKILLS } from "./shared.ts";

/** How far the middle of the wall is from the middle, in metres. */
const WALL_RADIUS = 11;

const rapier = await loadRapier();
const level = await loadLevel(import.meta.url);

/** On even seeds the bot fights while the random player rests, so that late waves are reached. */
export const features: ExploreModule["features"] = ({ seed }) =>
  arena({ rapier, level, bot: Number(seed) % 2 === 0 });

export const controls: ExploreModule["controls"] = [{
  actions: Action,
  buttons: ["strike", "roll", "lock"],
  axes: { moveX: [-1, 1], moveZ: [-1, 1] },
}];

/** They are also sent while the shop is closed. */
export const events: ExploreModule["events"] = {
  buy: (_world, random) => new BuySkill(random.pick([...SKILLS.map(({ name }) => name), "Luck"])),
  leave: () => new LeaveShop(),
};

export const invariants: ExploreModule["invariants"] = {
  "every fighter is on the sand, inside the wall"(world) {
    const stray = world.query(Transform).having(Fighter).eachUntil((_entity, { x, y, z }) =>
      Math.hypot(x, z) > WALL_RADIUS || y < -0.1
    );
    if (stray === undefined) return true;
    const { x, y, z } = world.get(stray, Transform);
    return `a ${world.get(stray, Fighter).kind} is at ${x}, ${y}, ${z}`;
  },
  "every fighter is alive": (world) =>
    world.query(Fighter).eachUntil((_entity, { health, maxHealth }) =>
      health <= 0 || health > maxHealth
    ) === undefined,
  "the game is lost exactly when the hero has fallen": (world) =>
    (world.query(Hero).count() === 0) === (world.state(Phase) === Phase.lost),
  "no foe is left in the shop or after a win": (world) =>
    world.state(Phase) === Phase.fighting || world.state(Phase) === Phase.lost ||
    world.query(Foe).count() === 0,
  "skills are paid for, and stop at their last rank"(world) {
    const { gold, ranks } = world.resource(Progress);
    return gold >= 0 && SKILLS.every(({ name, costs }) => (ranks.get(name) ?? 0) <= costs.length);
  },
};

export function isOver(world: World): boolean {
  return outcome(world) !== undefined;
}
