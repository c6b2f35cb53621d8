import { Game } from "@basalt/core";
import { type BootContext, type RoomGuest, serveGame } from "@basalt/core/server";
import { loadRapier } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { MAX_SEATS } from "../events.ts";
import { DEFAULT_PORT, onlineSandbox, SANDBOX } from "../online.ts";
import { emptyBlocks, newBlocks } from "../terrain.ts";
import { Arrive, Depart } from "../visitors.ts";
import { parseCommand } from "./commands.ts";
import { ReleasedWorld } from "./released_world.ts";

/** It stays open, so that an earlier version cannot start on the same folder. */
let released: ReleasedWorld | undefined;

async function boot(room: string, { seed, isNew, folder }: BootContext): Promise<Game> {
  const rapier = await loadRapier();
  released ??= await ReleasedWorld.open(folder);
  if (!isNew) {
    // The stored state replaces all of this game's, so nothing is generated.
    const blocks = emptyBlocks();
    return Game.boot({ features: onlineSandbox({ rapier, blocks, crates: 0, walkers: 0 }) });
  }
  if (room !== "default") {
    return Game.boot({ features: onlineSandbox({ rapier }), seed: `${seed} ${room}` });
  }
  const imported = released.readBlocks();
  if (imported) console.log("Importing world.json and edits.journal, which are left as they are");
  const blocks = imported ?? newBlocks(seed);
  return Game.boot({ features: onlineSandbox({ rapier, blocks }), seed });
}

const arrive = ({ seat, playerId, name }: RoomGuest): Arrive => new Arrive(seat, playerId, name);

if (import.meta.main) {
  await serveGame({
    protocol: SANDBOX,
    boot,
    store: "sandbox_world/world.db",
    port: DEFAULT_PORT,
    maxPlayers: MAX_SEATS - 1,
    onJoin: arrive,
    onRename: arrive,
    onLeave: ({ seat }) => new Depart(seat),
    onCommand: ({ seat }, data) => parseCommand(seat, data),
    describe: (world) => `blocks ${world.resource(VoxelWorld).digest()}`,
    usage:
      "Usage: deno task server [OPTIONS]\n\nHolds a sandbox that browsers join, and keeps it on disk.",
  });
}
