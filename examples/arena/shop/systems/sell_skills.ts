import type { World } from "@basalt/core";
import { BuySkill } from "../../shared/events.ts";
import { Fighter, heroOf } from "../../shared/fighter.ts";
import { Phase, Progress } from "../../shared/progress.ts";
import { costOf, SKILLS } from "../../shared/skills.ts";

/** A purchase that cannot be made changes nothing. */
export function sellSkills(world: World): void {
  const progress = world.resource(Progress);
  const { ranks } = progress;
  for (const { skill: name } of world.events(BuySkill)) {
    const skill = SKILLS.find((each) => each.name === name);
    const cost = skill && costOf(skill, progress);
    if (world.state(Phase) !== Phase.shopping || cost === undefined || cost > progress.gold) {
      continue;
    }
    progress.gold -= cost;
    ranks.set(name, (ranks.get(name) ?? 0) + 1);
    skill!.apply(world.get(heroOf(world)!, Fighter));
  }
}
