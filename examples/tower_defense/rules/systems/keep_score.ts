import type { World } from "@basalt/core";
import { CreepEscaped, CreepKilled, WaveStarted } from "../../shared/events.ts";
import { Standing } from "../../shared/standing.ts";

export function keepScore(world: World): void {
  const standing = world.resource(Standing);
  for (const { number } of world.events(WaveStarted)) standing.wave = number;
  for (const { bounty } of world.events(CreepKilled)) {
    standing.gold += bounty;
    standing.kills++;
  }
  for (const { lives } of world.events(CreepEscaped)) {
    standing.lives = Math.max(0, standing.lives - lives);
  }
}
