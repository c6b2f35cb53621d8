/** The page. It joins the server that served it, and on any other host it plays alone. */
import { openDevice } from "@basalt/backend";
import { Game } from "@basalt/core";
import { NetClient, playerSecret } from "@basalt/core/net";
import { Viewer } from "@basalt/render";
import { Autosave, JoinGame, pageSeed, pageServer, play } from "@basalt/ui";
import { Command, type Order } from "./commands.ts";
import { frontier, loadPhysics } from "./game.ts";
import { FRONTIER } from "./online.ts";
import { BINDING } from "./page/controls.ts";
import { Hud } from "./page/hud.tsx";
import { loadAssets, presentation, Viewpoint } from "./presentation/presentation.ts";
import { MAX_NAME_LENGTH } from "./seats.ts";

const [rapier, assets, server] = await Promise.all([loadPhysics(), loadAssets(), pageServer()]);
const isOnline = server !== undefined;
const distance = Number(new URLSearchParams(location.search).get("distance"));
const viewDistance = distance > 0 ? Math.max(16, Math.min(distance, 256)) : undefined;

const game = Game.boot({
  features: [
    ...frontier({ rapier, players: isOnline ? 0 : 1 }),
    ...presentation(assets, { seat: isOnline ? undefined : 0, isOnline, viewDistance }),
  ],
  seed: pageSeed(),
});

function join(name: string): NetClient {
  const connect = (): WebSocket => new WebSocket(server!);
  const client = new NetClient(game, FRONTIER, { connect, name, secret: playerSecret(server!) });
  game.watch(() => game.world.resource(Viewpoint).seat = client.seat);
  return client;
}

const online = (
  <JoinGame title="Frontier" maxNameLength={MAX_NAME_LENGTH} join={join}>
    {(client) => <Hud seat={client} online />}
  </JoinGame>
);
const alone = (
  <>
    <Hud seat={{ seat: 0, send: (order: Order) => game.send(new Command(0, order)) }} />
    <Autosave slot="frontier" />
  </>
);

await play({
  game,
  open: openDevice,
  view: (game, device) => new Viewer(game, device),
  hud: isOnline ? online : alone,
  input: [BINDING],
  record: !isOnline,
});
