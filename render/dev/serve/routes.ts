/** Decides who is answered, and with what. One game is at the root, and several are by name. */
import { lookup } from "mrmime";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { isAsset, objectionTo } from "../site/public_files.ts";
import { indexPage } from "./index_page.ts";
import { type LiveGame, SOCKET_NAME } from "./live_game.ts";

/** Any other name may be a stranger's, whose owner has pointed it at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

export function answer(
  request: Request,
  games: ReadonlyMap<string, LiveGame>,
): Response | Promise<Response> {
  if (!OWN_HOST.test(request.headers.get("host") ?? "")) {
    return refusal(403, "Cannot answer to that host name. Use 127.0.0.1 or localhost");
  }
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refusal(405, `Cannot answer ${request.method}. Use GET`, { allow: "GET, HEAD" });
  }
  const { pathname, search } = new URL(request.url);
  const path = unescape(pathname.slice(1));
  if (games.size === 1) return answerFor([...games.values()][0], path, request);
  if (path === "") return content("index.html", indexPage([...games.keys()]));

  const [name, ...rest] = path.split("/");
  const game = games.get(name);
  if (!game) return absent(path);
  if (rest.length > 0) return answerFor(game, rest.join("/"), request);
  const location = `./${encodeURIComponent(name)}/${search}`;
  return new Response(null, { status: 302, headers: { location } });
}

async function answerFor(game: LiveGame, name: string, request: Request): Promise<Response> {
  if (name === SOCKET_NAME) return connect(game, request);
  if (name === "" || name === "index.html") return content("index.html", game.html());
  const bundled = game.bundled(name, new URL(request.url).search);
  if (bundled !== undefined) return content(name, bundled);
  const isPublic = isAsset(game.folder, name) ||
    (game.links(name) && !objectionTo(game.folder, name));
  if (!isPublic) return absent(name);
  return content(name, (await Deno.open(join(game.folder, name))).readable);
}

function connect(game: LiveGame, request: Request): Response {
  const { headers } = request;
  // A browser lets any site open a socket to this machine, and the socket tells of source code.
  if (URL.parse(headers.get("origin") ?? "")?.host !== headers.get("host")) {
    return refusal(403, "Cannot connect a page of another site");
  }
  if (headers.get("upgrade")?.toLowerCase() !== "websocket") {
    return refusal(400, "Cannot answer: this address is for a WebSocket");
  }
  const { socket, response } = Deno.upgradeWebSocket(request);
  game.addPage(socket);
  return response;
}

function content(name: string, body: BodyInit, init: ResponseInit = {}): Response {
  const type = lookup(name) ?? "application/octet-stream";
  return new Response(body, {
    ...init,
    headers: {
      "content-type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
      "cache-control": "no-store",
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      ...init.headers,
    },
  });
}

function refusal(status: number, text: string, headers?: Record<string, string>): Response {
  return content("refusal.txt", text, { status, headers });
}

function absent(name: string): Response {
  // Browsers ask for this unprompted, and log a refusal as an error.
  if (name === "favicon.ico") return new Response(null, { status: 204 });
  return refusal(
    404,
    `Cannot serve ${name}: a game serves its page, the files which that links, and those in assets/`,
  );
}
