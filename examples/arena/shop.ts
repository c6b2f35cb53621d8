import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { BuySkill, SkillBought } from "./events.ts";
import { Fighter, heroOf } from "./fighter.ts";
import { costOf, Phase, Progress, Sets, SKILLS } from "./shared.ts";

/** Skills for gold, between waves. */
export function installShop(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, sellSkills, { inSet: Sets.scoring });
}

/** A purchase that cannot be made changes nothing. */
function sellSkills(world: World): void {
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
    world.emit(new SkillBought());
  }
}
