import type { NetServer } from "@basalt/core/net";
import { oneLine } from "../../common/cli/one_line.ts";
import { isLocalOrigin } from "../online/addresses.ts";

export interface Address {
  readonly host: string;
  readonly port: number;
  /** The sites whose pages may join, besides those on this machine. */
  readonly origins: readonly string[];
}

/** How many refused origins are remembered, so that they cannot fill the memory. */
const MAX_REFUSED_ORIGINS = 100;

/** Hands each WebSocket to the server, and tells `onListen` the port. */
export function listen(
  server: NetServer,
  { host, port, origins }: Address,
  onListen: (port: number) => void,
): void {
  const refused = new Set<string>();
  Deno.serve({ hostname: host, port, onListen: ({ port }) => onListen(port) }, (request) => {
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
  });
}

/** A browser hides the 403 from its page, so only the log can tell. Pages retry, so it tells once. */
function logRefusal(origin: string, refused: Set<string>): void {
  const quoted = oneLine(JSON.stringify(origin));
  if (refused.has(quoted)) return;
  if (refused.size >= MAX_REFUSED_ORIGINS) refused.clear();
  refused.add(quoted);
  console.log(`Refused a page from ${quoted}. To let it join, name its site with --origin`);
}
