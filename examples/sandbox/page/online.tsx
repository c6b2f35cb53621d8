import type { Game } from "@basalt/core";
import { NetClient, type NetStatus } from "@basalt/core/net";
import { Dialog, EntityBuilder, EntityLabel, useWorld } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { Stat } from "../../common/widgets.tsx";
import { FIGURE_HEIGHT } from "../figure.ts";
import { BAD_ADDRESS, isLocalOrigin, parseServerAddress, SANDBOX } from "../online.ts";
import { Player, sanitizeName } from "../players.ts";
import { Viewpoint } from "../presentation/view.ts";
import { Hud } from "./hud.tsx";
import { currentDestination, goTo, JoinForm } from "./join_form.tsx";
import { tabSecret } from "./tab_secret.ts";

interface OnlineProps {
  /** The server's address, as the player typed it. */
  readonly address: string;
  /** The client, or a message that says why there is none. */
  readonly client: NetClient | string;
}

type Connection = Pick<NetClient, "status" | "message" | "seat" | "character" | "leave">;

function noConnection(message: string): Connection {
  return { status: "closed", message, seat: undefined, character: undefined, leave() {} };
}

/** The HUD for playing on a server. */
export function Online({ address, client }: OnlineProps): ComponentChildren {
  const connection = typeof client === "string" ? noConnection(client) : client;
  const [status, message, own] = useWorld(() =>
    [connection.status, connection.message, connection.character] as const
  );
  const players = useWorld((world) => world.query(Player).entities());
  const hadSeat = connection.seat !== undefined;

  /** On the same server the seat is kept, and takes the new name. */
  function beforeJoin(url: URL): void {
    if (url.href !== parseServerAddress(address)?.href) connection.leave();
  }

  function playAlone(): void {
    connection.leave();
    goTo({ ...currentDestination(), server: undefined });
  }

  const form = <JoinForm beforeJoin={beforeJoin} />;
  const playAloneButton = <button type="button" onClick={playAlone}>Play alone</button>;
  return (
    <>
      {players.filter((player) => player !== own).map((player) => (
        <EntityLabel key={player} entity={player} offset={[0, FIGURE_HEIGHT + 0.2, 0]}>
          <EntityBuilder
            entity={player}
            component={Player}
            select={(them) =>
              them.name}
          >
            {(name) => <bdi class="name">{name}</bdi>}
          </EntityBuilder>
        </EntityLabel>
      ))}
      <Hud
        menu={{ online: true, children: [playAloneButton, form] }}
        warning={status === "playing" ? message : undefined}
      >
        <Stat label="Players" value={players.length} />
      </Hud>
      {status !== "playing" && (
        <Dialog title={titleFor(status, hadSeat)} class="connection">
          <p class="address">{address}</p>
          {message && <p role="alert">{message} {!hadSeat && originHint(status)}</p>}
          {message && form}
          {playAloneButton}
        </Dialog>
      )}
    </>
  );
}

function titleFor(status: NetStatus, hadSeat: boolean): string {
  if (status === "closed") return "Not connected";
  return hadSeat ? "Reconnecting…" : "Joining…";
}

/** A browser does not let a page tell a refused origin from a server that is offline. */
function originHint(status: NetStatus): string {
  const mayBeRefused = status === "joining" && !isLocalOrigin(location.origin);
  return mayBeRefused ? "The server must also allow this site." : "";
}

const NEEDS_TLS = "This page is secure, so it can only join an address that starts with wss://.";

/** Gives a client, or else a message for the player. */
export async function joinServer(
  game: Game,
  address: string,
  name: string,
): Promise<NetClient | string> {
  const url = parseServerAddress(address);
  if (url === undefined) return BAD_ADDRESS;
  const secret = await tabSecret(url);
  let client: NetClient;
  try {
    const connect = (): WebSocket => new WebSocket(url);
    client = new NetClient(game, SANDBOX, { connect, name: sanitizeName(name), secret });
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return error.name === "SecurityError" ? NEEDS_TLS : BAD_ADDRESS;
  }
  game.watch(() => {
    Object.assign(game.world.resource(Viewpoint), { seat: client.seat, isOnline: true });
  });
  return client;
}
