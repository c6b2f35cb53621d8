import type { World } from "@basalt/core";
import { PickupCollected, PlayerHit } from "../../shared/events.ts";
import { MAX_LIVES, Standing } from "../../shared/standing.ts";

export function countLives(world: World): void {
  const standing = world.resource(Standing);
  const hearts = world.events(PickupCollected).filter(({ kind }) => kind === "heart").length;
  standing.lives = Math.min(MAX_LIVES, standing.lives + hearts - world.events(PlayerHit).length);
}
