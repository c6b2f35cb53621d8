import { basename } from "node:path";
import { findGame } from "../site/public_files.ts";
import { messageOf, UserError } from "../support/user_error.ts";
import { LiveGame } from "./live_game.ts";
import { handleRequest } from "./routes.ts";

const FIRST_PORT = 8000;
const PORTS_TO_TRY = 100;

export interface ServeOptions {
  readonly port: number | undefined;
  readonly open: boolean;
  readonly webGpu: boolean;
}

export async function serve(given: readonly string[], options: ServeOptions): Promise<void> {
  const folders = new Set(given.map((folder) => findGame(folder, "serve")));
  const games = new Map<string, LiveGame>();
  for (const folder of folders) {
    let name = basename(folder);
    for (let count = 2; games.has(name); count++) name = `${basename(folder)}-${count}`;
    games.set(name, new LiveGame(folder, options.webGpu));
  }
  const { addr } = listen(options.port, (request) => handleRequest(request, games));
  const url = `http://127.0.0.1:${addr.port}/`;
  console.log(`Serving ${[...games.keys()].join(", ")} at ${url}`);
  if (!options.open) return;
  const { default: open } = await import("open");
  await open(url).catch((error) => console.error(`Cannot open a browser: ${messageOf(error)}`));
}

function listen(
  wanted: number | undefined,
  handler: Deno.ServeHandler,
): Deno.HttpServer<Deno.NetAddr> {
  for (let port = wanted ?? FIRST_PORT;; port++) {
    try {
      return Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, handler);
    } catch (error) {
      const isTaken = error instanceof Deno.errors.AddrInUse;
      if (isTaken && wanted === undefined && port < FIRST_PORT + PORTS_TO_TRY) continue;
      const cause = isTaken ? "it is in use" : messageOf(error);
      throw new UserError(`Cannot serve on port ${port}: ${cause}. Choose another with --port`);
    }
  }
}
