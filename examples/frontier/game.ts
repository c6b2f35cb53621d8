/** Frontier as a list of features. Nothing that this imports draws, prints or needs Deno. */
import type { Feature } from "@basalt/core";
import { installPhysics, loadRapier, type Rapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { installSpatialIndex } from "@basalt/scene";
import { installCrowd } from "@basalt/voxel/crowd";
import * as deterministicRapier from "@dimforge/rapier3d-deterministic-compat";
import { installBlocks } from "./blocks.ts";
import { installChests } from "./chests.ts";
import { installCrafting } from "./crafting.ts";
import { installDrops } from "./drops.ts";
import { registerEvents } from "./events.ts";
import { installHands } from "./hands.ts";
import { installHealth } from "./health.ts";
import { installHorde } from "./horde.ts";
import type { Counts } from "./items.ts";
import { installNights, type NightOptions } from "./nights.ts";
import { installPlayers } from "./players.ts";
import { installSeats } from "./seats.ts";
import { installSets } from "./shared.ts";
import { installWeapons } from "./weapons.ts";

export const STARTING_KIT: Counts = { wooden_sword: 1, torch: 6, apple: 3 };

export interface FrontierOptions extends NightOptions {
  /** What `await loadPhysics()` gave. */
  readonly rapier: Rapier;
  /** How many seats start with a player, from seat 0. By default 1. A server and its clients use 0. */
  readonly players?: number;
  /** The size of the first night's horde, by default 10. With 500, every night is at the cap. */
  readonly firstHorde?: number;
  /** What a new player carries. */
  readonly kit?: Counts;
}

/** Rapier's deterministic build, so that a recording from a browser replays anywhere. */
export function loadPhysics(): Promise<Rapier> {
  return loadRapier(deterministicRapier);
}

export function frontier(options: FrontierOptions): Feature[] {
  const { rapier, players = 1, firstHorde = 10, kit = STARTING_KIT } = options;
  return [
    registerEvents,
    installSets,
    installBlocks,
    installPhysics({ rapier }),
    installVoxelCollision(),
    installSpatialIndex(),
    installCrowd({ range: 40 }),
    installNights(options),
    installSeats(players, kit),
    installPlayers,
    installCrafting,
    installChests,
    installWeapons,
    installHands,
    installHorde(firstHorde),
    installHealth,
    installDrops,
  ];
}
