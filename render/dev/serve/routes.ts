/** Routes requests. One game is at the root, and several are by name. */
import { lookup } from "mrmime";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { isAsset, whyNotPublic } from "../site/public_files.ts";
import { indexPage } from "./index_page.ts";
import { type LiveGame, SOCKET_NAME } from "./live_game.ts";

/** Refusing any other host name prevents DNS rebinding. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

export function handleRequest(
  request: Request,
  games: ReadonlyMap<string, LiveGame>,
): Response | Promise<Response> {
  if (!OWN_HOST.test(request.headers.get("host") ?? "")) {
    return errorResponse(403, "Cannot answer to that host name. Use 127.0.0.1 or localhost");
  }
  if (request.method !== "GET" && request.method !== "HEAD") {
    return errorResponse(405, `Cannot answer ${request.method}. Use GET`, { allow: "GET, HEAD" });
  }
  const { pathname, search } = new URL(request.url);
  const path = unescape(pathname.slice(1));
  if (games.size === 1) return handleGameRequest([...games.values()][0], path, request);
  if (path === "") return fileResponse("index.html", indexPage([...games.keys()]));

  const [name, ...rest] = path.split("/");
  const game = games.get(name);
  if (!game) return notFound(path);
  if (rest.length > 0) return handleGameRequest(game, rest.join("/"), request);
  const location = `./${encodeURIComponent(name)}/${search}`;
  return new Response(null, { status: 302, headers: { location } });
}

async function handleGameRequest(
  game: LiveGame,
  name: string,
  request: Request,
): Promise<Response> {
  if (name === SOCKET_NAME) return connect(game, request);
  if (name === "" || name === "index.html") return fileResponse("index.html", game.html());
  const bundled = game.bundled(name, new URL(request.url).search);
  if (bundled !== undefined) return fileResponse(name, bundled);
  const isPublic = isAsset(game.folder, name) ||
    (game.links(name) && !whyNotPublic(game.folder, name));
  if (!isPublic) return notFound(name);
  return fileResponse(name, (await Deno.open(join(game.folder, name))).readable);
}

function connect(game: LiveGame, request: Request): Response {
  const { headers } = request;
  // A browser lets any site open a socket to this machine, and the socket reveals source code.
  if (URL.parse(headers.get("origin") ?? "")?.host !== headers.get("host")) {
    return errorResponse(403, "Cannot connect a page of another site");
  }
  if (headers.get("upgrade")?.toLowerCase() !== "websocket") {
    return errorResponse(400, "Cannot answer: this address is for a WebSocket");
  }
  const { socket, response } = Deno.upgradeWebSocket(request);
  game.addPage(socket);
  return response;
}

function fileResponse(name: string, body: BodyInit, init: ResponseInit = {}): Response {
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

function errorResponse(status: number, text: string, headers?: Record<string, string>): Response {
  return fileResponse("refusal.txt", text, { status, headers });
}

function notFound(name: string): Response {
  // Browsers ask for this unprompted, and log a refusal as an error.
  if (name === "favicon.ico") return new Response(null, { status: 204 });
  return errorResponse(
    404,
    `Cannot serve ${name}: a game serves its page, the files which that links, and those in assets/`,
  );
}
