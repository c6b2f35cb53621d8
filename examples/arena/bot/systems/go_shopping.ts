import type { World } from "@basalt/core";
import { BuySkill, LeaveShop } from "../../shared/events.ts";
import { Progress } from "../../shared/progress.ts";
import { costOf, SKILLS } from "../../shared/skills.ts";

export function goShopping(world: World): void {
  const progress = world.resource(Progress);
  const affordable = SKILLS.filter((skill) =>
    (costOf(skill, progress) ?? Infinity) <= progress.gold
  );
  world.emit(
    affordable.length > 0 ? new BuySkill(world.random.pick(affordable).name) : new LeaveShop(),
  );
}
