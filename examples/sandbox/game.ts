/**
 * The sandbox as a list of features. Nothing that this imports draws, prints or needs Deno.
 *
 * @module
 */
import type { Feature } from "@basalt/core";
import { installBot } from "./bot/bot.ts";
import { installEditing } from "./editing/editing.ts";
import { installShared } from "./shared/shared.ts";
import { installTerrain } from "./terrain/terrain.ts";
import type { WildsOptions } from "./terrain/wilds.ts";
import { installWalkers } from "./walkers/walkers.ts";

export interface SandboxOptions {
  /** How many walkers there are. By default 12. */
  readonly walkers?: number;
  /** Whether a bot digs and builds. The host can send commands either way. */
  readonly bot?: boolean;
  readonly terrain?: Partial<WildsOptions>;
}

export function sandbox({ walkers = 12, bot = false, terrain }: SandboxOptions = {}): Feature[] {
  const features = [
    installShared,
    installTerrain(terrain),
    installEditing,
    installWalkers(walkers),
  ];
  return bot ? [...features, installBot] : features;
}
