/**
 * The sandbox as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature } from "@basalt/core";
import { installPhysics, type Rapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import type { VoxelSave, VoxelWorld } from "@basalt/voxel";
import { installBot } from "./bot.ts";
import { installCrates } from "./crates.ts";
import { installEditing } from "./editing.ts";
import { registerEvents } from "./events.ts";
import { installPlayers } from "./players.ts";
import { installSets, Layers } from "./shared.ts";
import { installTerrain, type WildsOptions } from "./terrain.ts";
import { installWalkers } from "./walkers.ts";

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
  /** The blocks to start with, in place of new terrain. A `VoxelWorld` is taken over, so it boots once. */
  readonly blocks?: VoxelSave | VoxelWorld;
}

export function sandbox(
  { rapier, players = 1, crates = 8, walkers = 12, bot = false, terrain, blocks }: SandboxOptions,
): Feature[] {
  const features = [
    registerEvents,
    installSets,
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
