import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { BAD_ADDRESS, DEFAULT_PORT, parseServerAddress } from "../online.ts";
import { MAX_NAME_LENGTH } from "../players.ts";

interface JoinFormProps {
  /** Runs before the page goes to a server. If it gives a warning, the player must submit again. */
  readonly beforeJoin: (url: URL) => string | void;
}

/** Asks for a name and a server, starting from those in the page's address. */
export function JoinForm({ beforeJoin }: JoinFormProps): ComponentChildren {
  const [{ name, server }, setEntry] = useState(() => {
    const { name, server = `127.0.0.1:${DEFAULT_PORT}` } = currentDestination();
    return { name, server };
  });
  const [problem, setProblem] = useState("");

  function join(event: Event): void {
    event.preventDefault();
    const url = parseServerAddress(server);
    if (url === undefined) return setProblem(BAD_ADDRESS);
    const warning = beforeJoin(url);
    if (warning && warning !== problem) return setProblem(warning);
    goTo({ server: server.trim(), name: name.trim() });
  }

  return (
    <form class="join" onSubmit={join}>
      <input
        name="name"
        aria-label="Your name"
        placeholder="Your name"
        maxLength={MAX_NAME_LENGTH}
        value={name}
        onInput={({ currentTarget }) => setEntry({ name: currentTarget.value, server })}
      />
      <input
        name="server"
        aria-label="Server"
        placeholder="Server"
        inputMode="url"
        autocapitalize="none"
        spellcheck={false}
        value={server}
        onInput={({ currentTarget }) => setEntry({ name, server: currentTarget.value })}
      />
      {problem && <p role="alert">{problem}</p>}
      <button type="submit">Join a server</button>
    </form>
  );
}

/** The page's `?server=` and `?name=`. A game is a client from its start, so a change reloads the page. */
export interface Destination {
  /** The server's address as the player typed it, or `undefined` for playing alone. */
  readonly server: string | undefined;
  readonly name: string;
}

export function currentDestination(): Destination {
  const query = new URLSearchParams(location.search);
  return { server: query.get("server")?.trim(), name: query.get("name") ?? "" };
}

/** Leaves the rest of the query, such as `?seed=`, as it is. */
export function goTo({ server, name }: Destination): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries({ server, name })) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  // With a fragment, going to the same address again would load nothing.
  url.hash = "";
  location.assign(url);
}
