/** `deno task frontier:server` builds the page into dist/, and then runs this. */
import { Game } from "@basalt/core";
import { serveGame } from "@basalt/core/server";
import { Command } from "./commands.ts";
import { Join, Leave } from "./events.ts";
import { frontier, loadPhysics } from "./game.ts";
import { Calendar } from "./nights.ts";
import { DEFAULT_PORT, FRONTIER } from "./online.ts";
import { MAX_PLAYERS } from "./seats.ts";

const rapier = await loadPhysics();

await serveGame({
  protocol: FRONTIER,
  boot: (room, { seed }) =>
    Game.boot({ features: frontier({ rapier, players: 0 }), seed: `${seed} ${room}` }),
  store: "frontier_world/world.db",
  site: new URL("./dist", import.meta.url),
  port: DEFAULT_PORT,
  players: MAX_PLAYERS,
  maxPlayers: MAX_PLAYERS,
  onJoin: ({ seat, playerId, name }) => new Join(seat, playerId, name),
  onLeave: ({ seat }) => new Leave(seat),
  onCommand: ({ seat }, order) => new Command(seat, order),
  describe: (world) => `Frontier, with ${world.resource(Calendar).survived} nights survived`,
  usage: "Usage: deno task frontier:server [OPTIONS]\n\nHosts Frontier and its page for 8 friends.",
});
