import { Game, runRealTime } from "@basalt/core";
import type { Guest } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { BAD_ARGUMENTS, BAD_FILE, exit, orExit } from "../../common/cli/exit.ts";
import { userPath, withFile } from "../../common/cli/files.ts";
import { sandbox } from "../game.ts";
import { plainName } from "../players/systems/plain_name.ts";
import { type Arguments, parseArguments, USAGE } from "./arguments.ts";
import { hostSandbox } from "./host.ts";
import { installJournaling } from "./journaling.ts";
import { listen } from "./listen.ts";
import { WorldStore } from "./world_store.ts";

const CANNOT_LISTEN = 3;
/** How long clients get to hear that the server has stopped. */
const FAREWELL_MS = 100;

const label = ({ seat, name }: Guest): string => `Seat ${seat} ${JSON.stringify(plainName(name))}`;
const fail = ({ message }: Error): never => exit(BAD_FILE, message);

async function serve(args: Arguments): Promise<void> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => stop.abort());
  }

  const { store, blocks } = await WorldStore.open(userPath(args.world), args.seed).catch(fail);
  const rules = sandbox({ rapier: await loadRapier(), players: 0, blocks: blocks.toJson() });
  const game = Game.boot({
    features: [rules, installJournaling(store, args.saveSeconds)],
    seed: args.seed,
  });
  const server = hostSandbox(game, {
    maxClients: args.players,
    onJoin: (guest) => console.log(`${label(guest)} joined`),
    onRename: (guest) => console.log(`${label(guest)} has a new name`),
    onLeave: (guest, reason) => console.log(`${label(guest)} is gone: ${reason}`),
  });
  const host = args.host.includes(":") ? `[${args.host}]` : args.host;
  const announce = (port: number): void =>
    console.log(`Serving blocks ${blocks.digest()} at ws://${host}:${port}/`);
  orExit(
    CANNOT_LISTEN,
    () => withFile("listen on", `${host}:${args.port}`, () => listen(server, args, announce)),
  );

  await runRealTime(game, { signal: stop.signal }).catch(fail);
  server.close();
  orExit(BAD_FILE, () => store.save(game.world.resource(VoxelWorld)));
  console.log(`Saved blocks ${game.world.resource(VoxelWorld).digest()}`);
  // Not by closing the listener, which would wait for clients that never answer.
  setTimeout(() => Deno.exit(0), FAREWELL_MS);
}

if (import.meta.main) {
  const args = orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (args.help) console.log(USAGE);
  else await serve(args);
}
