import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { parseServerAddress } from "../online/addresses.ts";
import { DEFAULT_PORT } from "../online/protocol.ts";
import { currentDestination, goTo } from "../page/destination.ts";
import { BAD_ADDRESS } from "../page/join_server.ts";
import { MAX_NAME_LENGTH } from "../players/data/config.ts";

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
