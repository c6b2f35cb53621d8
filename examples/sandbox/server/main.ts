import { Game, runRealTime } from "@basalt/core";
import type { Guest, NetServer } from "@basalt/core/net";
import { loadRapier } from "@basalt/physics";
import { resolve } from "node:path";
import { sandbox } from "../game.ts";
import { isLocalOrigin } from "../online.ts";
import { sanitizeName } from "../players.ts";
import { type Arguments, parseArguments, USAGE } from "./arguments.ts";
import { attempt, BAD_ARGUMENTS, BAD_FILE, CANNOT_LISTEN, oneLine, orExit } from "./errors.ts";
import { hostSandbox } from "./host.ts";
import { installJournaling, WorldStore } from "./world_store.ts";

/** How long clients get to learn that the server has stopped. */
const SHUTDOWN_MS = 100;
/** How many refused origins are remembered, so that they cannot fill the memory. */
const MAX_REFUSED_ORIGINS = 100;

const label = ({ seat, name }: Guest): string =>
  `Seat ${seat} ${JSON.stringify(sanitizeName(name))}`;

async function serve(args: Arguments): Promise<void> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => stop.abort());
  }

  // `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD.
  const folder = resolve(Deno.env.get("INIT_CWD") ?? "", args.world);
  const { store, blocks } = await orExit(BAD_FILE, () => WorldStore.open(folder, args.seed));
  const rules = sandbox({ rapier: await loadRapier(), players: 0, blocks });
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
  await orExit(CANNOT_LISTEN, () => listen(server, args, blocks.digest()));

  await orExit(BAD_FILE, () => runRealTime(game, { signal: stop.signal }));
  server.close();
  await orExit(BAD_FILE, () => store.save(blocks));
  console.log(`Saved blocks ${blocks.digest()}`);
  // Not by closing the listener, which would wait for clients that never answer.
  setTimeout(() => Deno.exit(0), SHUTDOWN_MS);
}

function listen(server: NetServer, { host, port, origins }: Arguments, digest: string): void {
  const name = host.includes(":") ? `[${host}]` : host;
  const onListen = ({ port }: Deno.NetAddr): void =>
    console.log(`Serving blocks ${digest} at ws://${name}:${port}/`);
  const refused = new Set<string>();
  attempt(
    `listen on ${name}:${port}`,
    () => Deno.serve({ hostname: host, port, onListen }, handle),
  );

  function handle(request: Request): Response {
    // A browser always names the page's site, and a page cannot change that. Other programs name none.
    const origin = request.headers.get("origin");
    if (origin !== null && !isLocalOrigin(origin) && !origins.includes(origin)) {
      logRefusal(origin, refused);
      return new Response("Pages of that site may not join. See the server's --origin\n", {
        status: 403,
      });
    }
    try {
      const { socket, response } = Deno.upgradeWebSocket(request);
      socket.onopen = () => server.accept(socket);
      return response;
    } catch {
      return new Response("This is a Basalt sandbox server. Join it with a WebSocket\n", {
        status: 426,
      });
    }
  }
}

/** A browser hides the 403 from its page, so the server logs it: once, since pages retry. */
function logRefusal(origin: string, refused: Set<string>): void {
  const quoted = oneLine(JSON.stringify(origin));
  if (refused.has(quoted)) return;
  if (refused.size >= MAX_REFUSED_ORIGINS) refused.clear();
  refused.add(quoted);
  console.log(`Refused a page from ${quoted}. To let it join, name its site with --origin`);
}

if (import.meta.main) {
  const args = await orExit(BAD_ARGUMENTS, () => parseArguments(Deno.args));
  if (args.help) console.log(USAGE);
  else await serve(args);
}
