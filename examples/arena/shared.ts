import {
  type Actions,
  actions,
  type GameBuilder,
  Schedules,
  type States,
  states,
  systemSet,
  type Tag,
  tag,
} from "@basalt/core";
import { BuySkill, Dodged, Fell, Hit, LeaveShop, Swung, WaveStarted } from "./events.ts";
import { Fighter, Foe, Hero, Limb } from "./fighter.ts";

/** The hero's input, on seat 0. `moveX` is to the right, and `moveZ` towards the camera. */
export const Action: Actions<"moveX" | "moveZ" | "strike" | "roll" | "lock"> = actions(
  "Action",
  ["moveX", "moveZ", "strike", "roll", "lock"],
  { bufferWindow: 12 / 60 },
);

export const Phase: States<"fighting" | "shopping" | "won" | "lost"> = states("Phase", [
  "fighting",
  "shopping",
  "won",
  "lost",
]);

export class Progress {
  wave = 0;
  kills = 0;
  gold = 0;
  /** How many times each skill has been bought. */
  readonly ranks: Map<string, number> = new Map();
}

/** Markers in the level: where the hero starts, where foes enter, and where fires burn. */
export const Start: Tag = tag("Start");
export const Gate: Tag = tag("Gate");
export const Brazier: Tag = tag("Brazier");

export interface Skill {
  readonly name: string;
  readonly effect: string;
  /** The price of each rank. */
  readonly costs: readonly number[];
  apply(hero: Fighter): void;
}

export const SKILLS: readonly Skill[] = [
  { name: "Might", effect: "+8 damage", costs: [30, 50, 80], apply: (hero) => hero.damage += 8 },
  {
    name: "Vigour",
    effect: "+25 health, and heals fully",
    costs: [30, 40, 50],
    apply: (hero) => hero.health = hero.maxHealth += 25,
  },
  {
    name: "Phantom",
    effect: "A roll dodges for longer",
    costs: [40],
    apply: (hero) => hero.dodgeTicks += 6,
  },
  {
    name: "Whirlwind",
    effect: "Strikes hit all round",
    costs: [70],
    apply: (hero) => hero.arc = -1,
  },
];

/** The price of a skill's next rank, if it has one. */
export function costOf({ name, costs }: Skill, { ranks }: Progress): number | undefined {
  return costs[ranks.get(name) ?? 0];
}

/** The stages of a fixed step, in order. Features join these sets instead of naming each other's systems. */
export const Sets = {
  timing: systemSet("Timing"),
  deciding: systemSet("Deciding"),
  moving: systemSet("Moving"),
  // The rest come after physics.
  striking: systemSet("Striking"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
} as const;

/** What every feature needs: the states, the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Fighter, Foe, Hero, Limb, Progress })
    .register({ BuySkill, Dodged, Fell, Hit, LeaveShop, Swung, WaveStarted })
    .addState(Phase.fighting)
    .configureSets(Schedules.fixedUpdate, [Sets.timing, Sets.deciding, Sets.moving])
    .configureSets(Schedules.postPhysics, [Sets.striking, Sets.scoring, Sets.planning])
    .world.insert(new Progress());
}
