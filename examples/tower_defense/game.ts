/**
 * Tower defense as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature, World } from "@basalt/core";
import { installMovement } from "@basalt/scene";
import { installBot } from "./bot.ts";
import { installCreeps } from "./creeps.ts";
import type { Level } from "./level.ts";
import { installRules } from "./rules.ts";
import { installShared, Standing, Status } from "./shared.ts";
import { installTowers } from "./towers.ts";

/** The features that play a checked level. Without the bot, the host sends the commands. */
export function towerDefense(level: Level, { bot = false }: { bot?: boolean } = {}): Feature[] {
  const features = [
    installShared(level),
    installMovement(),
    installRules,
    installCreeps,
    installTowers,
  ];
  return bot ? [...features, installBot] : features;
}

export interface Outcome {
  readonly result: "won" | "lost";
  readonly tick: number;
  readonly wave: number;
  readonly lives: number;
  readonly gold: number;
  readonly kills: number;
}

/** How the game ended, or undefined while it goes on. */
export function outcome(world: World): Outcome | undefined {
  const result = world.state(Status).name;
  if (result === "playing") return undefined;
  const { finalTick, wave, lives, gold, kills } = world.resource(Standing);
  return { result, tick: finalTick, wave, lives, gold, kills };
}
