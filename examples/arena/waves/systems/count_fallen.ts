import type { World } from "@basalt/core";
import { Fell } from "../../shared/events.ts";
import { Phase, Progress } from "../../shared/progress.ts";
import { BOUNTIES } from "../data/plan.ts";

export function countFallen(world: World): void {
  const progress = world.resource(Progress);
  for (const { kind } of world.events(Fell)) {
    progress.gold += BOUNTIES[kind];
    if (kind === "hero") world.setState(Phase.lost);
    else progress.kills++;
  }
}
