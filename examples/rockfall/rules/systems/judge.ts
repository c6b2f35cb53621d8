import type { World } from "@basalt/core";
import { Player, positionOf } from "../../shared/components.ts";
import { Standing, Status } from "../../shared/standing.ts";
import { LIFE_POINTS } from "../data/config.ts";
import { award } from "./keep_score.ts";

/** The game is lost with the last life, and won by outlasting the clock. */
export function judge(world: World): void {
  const { lives, survival } = world.resource(Standing);
  survival.tick(world.dt);
  if (lives === 0) {
    world.setState(Status.lost);
  } else if (survival.finished) {
    award(world, positionOf(world, world.single(Player)), lives * LIFE_POINTS);
    world.setState(Status.won);
  }
}
