/**
 * The arena as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature, World } from "@basalt/core";
import { installPhysics, type Rapier } from "@basalt/physics";
import type { Gltf } from "@basalt/render/gltf";
import { installBot } from "./bot.ts";
import { installCombat } from "./combat.ts";
import { installFoes } from "./foes.ts";
import { installHero } from "./hero.ts";
import { installLevel } from "./level.ts";
import { installShared, Phase, Progress } from "./shared.ts";
import { installShop } from "./shop.ts";
import { installWaves } from "./waves.ts";

export interface ArenaOptions {
  readonly rapier: Rapier;
  /** What `loadLevel` gave. */
  readonly level: Gltf;
  readonly bot?: boolean;
  /** Without them the hero is alone, as for a test of one move. */
  readonly waves?: boolean;
}

export function arena({ rapier, level, bot = false, waves = true }: ArenaOptions): Feature[] {
  return [
    installShared,
    installPhysics({ rapier }),
    installLevel(level),
    installCombat,
    installHero,
    installFoes,
    installShop,
    ...waves ? [installWaves] : [],
    ...bot ? [installBot] : [],
  ];
}

export interface Outcome {
  readonly result: "won" | "lost";
  readonly wave: number;
  readonly kills: number;
}

/** How the game ended, or undefined while it goes on. */
export function outcome(world: World): Outcome | undefined {
  const result = world.state(Phase).name;
  const { wave, kills } = world.resource(Progress);
  return result === "won" || result === "lost" ? { result, wave, kills } : undefined;
}
