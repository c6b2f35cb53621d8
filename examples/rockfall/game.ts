/**
 * Rockfall as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature, World } from "@basalt/core";
import { installPhysics, type Rapier } from "@basalt/physics";
import { installArena } from "./arena/arena.ts";
import { installBot } from "./bot/bot.ts";
import { installGun } from "./gun/gun.ts";
import { installPickups } from "./pickups/pickups.ts";
import { installPlayer } from "./player/player.ts";
import { installRocks } from "./rocks/rocks.ts";
import { installRules } from "./rules/rules.ts";
import { installShared } from "./shared/shared.ts";
import { Standing, Status } from "./shared/standing.ts";

export interface RockfallOptions {
  /** What `await loadRapier()` gave. */
  readonly rapier: Rapier;
  /** Whether a bot plays. Without it, the host writes the input actions. */
  readonly bot?: boolean;
}

export function rockfall({ rapier, bot = false }: RockfallOptions): Feature[] {
  const features = [
    installPhysics({ rapier }),
    installShared,
    installArena,
    installPlayer,
    installGun,
    installRocks,
    installPickups,
    installRules,
  ];
  return bot ? [...features, installBot] : features;
}

export interface Outcome {
  readonly result: "won" | "lost";
  readonly tick: number;
  readonly wave: number;
  readonly health: number;
  readonly score: number;
}

/** How the game ended, or undefined while it goes on. */
export function outcome(world: World): Outcome | undefined {
  const result = world.state(Status).name;
  if (result === "playing") return undefined;
  const { ticks, wave, health, score } = world.resource(Standing);
  return { result, tick: ticks, wave, health, score };
}
