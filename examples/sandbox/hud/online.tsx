import type { Game } from "@basalt/core";
import { NetClient } from "@basalt/core/net";
import { EntityBuilder, EntityLabel, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Stat } from "../../common/widgets.tsx";
import { DEFAULT_PORT, SANDBOX } from "../online/protocol.ts";
import { Player } from "../players/data/components.ts";
import { MAX_NAME_LENGTH } from "../players/data/config.ts";
import { plainName } from "../players/systems/plain_name.ts";
import { Viewpoint } from "../presentation/presentation.ts";
import { FIGURE_HEIGHT } from "../shared/figure.ts";
import { Hud } from "./hud.tsx";

interface OnlineProps {
  /** Or why there is none. */
  readonly client: NetClient | string;
}

/** Gives a client, or else why not. The tab keeps the token, so that a reload takes the same seat. */
export function joinServer(game: Game, address: string, name: string): NetClient | string {
  const url = URL.parse(address.includes("://") ? address : `ws://${address}`);
  if (url === null || !/^wss?:$/.test(url.protocol) || url.href.includes("#")) {
    return "that is no server's address";
  }
  const key = `sandbox seat at ${url}`;
  let client: NetClient;
  try {
    client = new NetClient(game, SANDBOX, {
      connect: () => new WebSocket(url),
      name: plainName(name),
      token: sessionStorage.getItem(key) ?? undefined,
    });
  } catch (error) {
    // A page from https may not open a plain ws address.
    return (error as Error).message;
  }
  let keptToken: string | undefined;
  game.watch(() => {
    Object.assign(game.world.resource(Viewpoint), { seat: client.seat, isOnline: true });
    if (client.token !== keptToken) sessionStorage.setItem(key, keptToken = client.token!);
  });
  return client;
}

export function Online({ client }: OnlineProps): ComponentChildren {
  const players = useWorld((world) => world.query(Player).entities());
  const own = useWorld(() => typeof client === "string" ? undefined : client.character);
  return (
    <>
      {players.filter((player) => player !== own).map((player) => (
        <EntityLabel key={player} entity={player} offset={[0, FIGURE_HEIGHT + 0.2, 0]}>
          <EntityBuilder
            entity={player}
            component={Player}
            select={({ name }) =>
              name}
          >
            {(name) => <bdi class="name">{name}</bdi>}
          </EntityBuilder>
        </EntityLabel>
      ))}
      <Hud menu={{ online: true, children: <PlayAlone client={client} /> }}>
        <Stat label="Players" value={players.length} />
      </Hud>
      <Trouble client={client} />
    </>
  );
}

function Trouble({ client }: OnlineProps): ComponentChildren {
  const [status, reason] = useWorld(() =>
    typeof client === "string" ? ["closed", client] : [client.status, client.reason]
  );
  return status !== "playing" && (
    <div class="basalt-menu" role="alert">
      <div class="basalt-panel">
        <h2>{status === "closed" ? "Not connected" : "Joining…"}</h2>
        {reason && <p class="reason">{reason}</p>}
        <PlayAlone client={client} />
      </div>
    </div>
  );
}

function PlayAlone({ client }: OnlineProps): ComponentChildren {
  function leave(): void {
    if (typeof client !== "string") client.leave();
    location.search = "";
  }
  return <button type="button" onClick={leave}>Play alone</button>;
}

/** Loads the page again, with the server and the name in its address. */
export function JoinForm(): ComponentChildren {
  return (
    <form class="join">
      <input
        name="name"
        aria-label="Your name"
        placeholder="Your name"
        maxLength={MAX_NAME_LENGTH}
      />
      <input
        name="server"
        aria-label="Server"
        defaultValue={`127.0.0.1:${DEFAULT_PORT}`}
        required
      />
      <button type="submit">Join a server</button>
    </form>
  );
}
