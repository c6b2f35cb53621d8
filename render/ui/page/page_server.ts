/** `serveGame` adds it to each file of its site. */
const HEADER = "Basalt-Server";

/**
 * Returns the WebSocket address of the `serveGame` that served this page, or `undefined` if anything
 * else served it. One build can therefore play alone on a static host, and online from the server.
 * The address includes the page's `?room=`.
 *
 * ```ts ignore
 * const url = await pageServer();
 * if (url) new NetClient(game, SHIPS, { connect: () => new WebSocket(url) });
 * ```
 */
export async function pageServer(): Promise<string | undefined> {
  const page = new URL(document.location.href);
  if (!page.protocol.startsWith("http")) return undefined;
  // A static site may be running offline, from a cache.
  const response = await fetch(page, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (!response?.headers.has(HEADER)) return undefined;
  const server = new URL(page.origin.replace("http", "ws"));
  server.pathname = page.pathname;
  const room = page.searchParams.get("room");
  if (room !== null) server.searchParams.set("room", room);
  return server.href;
}
