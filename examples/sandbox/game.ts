/**
 * The sandbox as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature } from "@basalt/core";
import { installPhysics, type Rapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import type { VoxelSave } from "@basalt/voxel";
import { installBot } from "./bot/bot.ts";
import { installCrates } from "./crates/crates.ts";
import { installEditing } from "./editing/editing.ts";
import { installPlayers } from "./players/players.ts";
import { Layers } from "./shared/bodies.ts";
import { installShared } from "./shared/shared.ts";
import { installTerrain } from "./terrain/terrain.ts";
import type { WildsOptions } from "./terrain/wilds.ts";
import { installWalkers } from "./walkers/walkers.ts";

export interface SandboxOptions {
  /** What `await loadRapier()` gave. */
  readonly rapier: Rapier;
  /** How many seats start with a player, from seat 0. By default 1. `Join` adds more. */
  readonly players?: number;
  /** How many crates fall at startup. By default 8, and at most 64. */
  readonly crates?: number;
  /** How many walkers there are. By default 12. */
  readonly walkers?: number;
  /** Whether a bot digs and builds. It has a player of its own, in the seat after the others. */
  readonly bot?: boolean;
  readonly terrain?: Partial<WildsOptions>;
  /** The blocks to start with, in place of new terrain. */
  readonly blocks?: VoxelSave;
}

export function sandbox(
  { rapier, players = 1, crates = 8, walkers = 12, bot = false, terrain, blocks }: SandboxOptions,
): Feature[] {
  const features = [
    installShared,
    installTerrain(terrain, blocks),
    installPhysics({ rapier }),
    installVoxelCollision({ layers: Layers.blocks }),
    installEditing,
    installWalkers(walkers),
    installPlayers(bot ? players + 1 : players),
    installCrates(crates),
  ];
  return bot ? [...features, installBot(players)] : features;
}
