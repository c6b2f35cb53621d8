import type { Fighter } from "./fighter.ts";
import type { Progress } from "./progress.ts";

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
