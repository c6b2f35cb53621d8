/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { NetClient } from "@basalt/core/net";
import { checkPositive, messageOf, refuse } from "@basalt/core/support";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../dialog/dialog.tsx";
import type { Content } from "../read/content.ts";
import { useWorld } from "../read/use_world.ts";
import { Warning } from "./warning.tsx";

const NAME_KEY = "basalt player name";

/** Props of {@linkcode JoinGame}. */
export interface JoinGameProps {
  /** Creates the game's client, once the player has given a name. */
  readonly join: (name: string) => NetClient;
  /** The heading above the name. By default "Join the game". */
  readonly title?: string;
  /** The most characters in a name. By default 20. The server must still check names. */
  readonly maxNameLength?: number;
  /** Renders the HUD, from the moment that there is a client. */
  readonly children: (client: NetClient) => Content;
}

/**
 * Asks for the player's name, which it remembers, and joins a server. From then on it tells the
 * player about the connection: in a dialog while the client is not playing, and otherwise in a warning.
 *
 * ```tsx ignore
 * const join = (name: string) => new NetClient(game, SHIPS, { connect, name });
 * const hud = <JoinGame join={join}>{(client) => <Hud client={client} />}</JoinGame>;
 * ```
 */
export function JoinGame(props: JoinGameProps): Content {
  const { join, title = "Join the game", maxNameLength = 20, children } = props;
  const action = "join a game";
  if (typeof join !== "function") refuse(action, "join", "a function of the name", join);
  if (typeof children !== "function") {
    refuse(action, "the child", "a function of the client", children);
  }
  checkPositive(action, "maxNameLength", maxNameLength);
  const [client, setClient] = useState<NetClient | undefined>(undefined);
  if (client) return [children(client), <Connection key="connection" client={client} />];
  return (
    <NameDialog
      title={title}
      maxLength={maxNameLength}
      onName={(name) => setClient(join(name))}
    />
  );
}

interface NameDialogProps {
  readonly title: string;
  readonly maxLength: number;
  readonly onName: (name: string) => void;
}

function NameDialog({ title, maxLength, onName }: NameDialogProps): Content {
  const [remembered] = useState(rememberedName);
  const [problem, setProblem] = useState("");
  const field = useRef<HTMLInputElement>(null);

  function submit(event: Event): void {
    event.preventDefault();
    // The name may be empty, because a gamepad cannot type one.
    const name = field.current!.value.trim().slice(0, maxLength);
    rememberName(name);
    try {
      onName(name);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog title={title}>
      <form class="basalt-join" onSubmit={submit}>
        <input
          ref={field}
          aria-label="Your name"
          placeholder="Your name"
          maxLength={maxLength}
          defaultValue={remembered}
        />
        <button type="submit" class="basalt-primary">Join</button>
      </form>
      {problem && <p role="alert">{problem}</p>}
    </Dialog>
  );
}

function Connection({ client }: { readonly client: NetClient }): Content {
  const [status, message] = useWorld(() => [client.status, client.message] as const);
  if (status === "playing") return message !== undefined && <Warning>{message}</Warning>;
  const joining = client.seat === undefined ? "Joining…" : "Reconnecting…";
  // A game can have only one client, so joining again takes a new page.
  const reload = (): void => document.location.reload();
  return (
    <Dialog title={status === "closed" ? "Not connected" : joining}>
      {message && <p role="alert" style="text-align: center">{message}</p>}
      {status === "closed" && (
        <button type="button" class="basalt-primary" onClick={reload}>Join again</button>
      )}
    </Dialog>
  );
}

function rememberedName(): string {
  try {
    return document.defaultView!.localStorage.getItem(NAME_KEY) ?? "";
  } catch {
    return "";
  }
}

function rememberName(name: string): void {
  try {
    document.defaultView!.localStorage.setItem(NAME_KEY, name);
  } catch {
    // The browser blocks storage, so the player types the name on each visit.
  }
}
