/**
 * Rockfall as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature, World } from "@basalt/core";
import { installPhysics, type Rapier } from "@basalt/physics";
import { installArena } from "./arena.ts";
import { installBot } from "./bot.ts";
import { installGun } from "./gun.ts";
import { installPickups } from "./pickups.ts";
import { installPlayer } from "./player.ts";
import { installRocks } from "./rocks.ts";
import { installRules } from "./rules.ts";
import { installShared, Standing, Status } from "./shared.ts";

/** The features of the game. Without the bot, the host writes `Action` on seat 0. */
export function rockfall(rapier: Rapier, { bot = false }: { bot?: boolean } = {}): Feature[] {
  const features = [
    installShared,
    installPhysics({ rapier }),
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
  readonly seconds: number;
  readonly lives: number;
  readonly score: number;
}

/** How the game ended, or undefined while it goes on. */
export function outcome(world: World): Outcome | undefined {
  const result = world.state(Status).name;
  if (result === "playing") return undefined;
  const { survival, lives, score } = world.resource(Standing);
  return { result, seconds: survival.elapsed, lives, score };
}
