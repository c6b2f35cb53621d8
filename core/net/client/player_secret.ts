import { refuse } from "../../errors/checks.ts";
import { isSecret, randomId } from "../protocol/identity.ts";

/** The secrets that `localStorage` could not keep. */
const unsaved = new Map<string, string>();

/**
 * Returns this browser's secret for a server, to pass to `NetClient`. It is random, and is kept in
 * `localStorage`. Each server origin gets a different one, so that one server cannot pose as the
 * player on another. If storage is blocked or full, the secret lasts until the page is closed.
 *
 * ```ts ignore
 * const url = "wss://play.example.com/lobby";
 * new NetClient(game, SHIPS, { connect: () => new WebSocket(url), secret: playerSecret(url) });
 * ```
 */
export function playerSecret(serverUrl: string | URL): string {
  const key = `basalt.secret.${originOf(serverUrl)}`;
  let secret = unsaved.get(key);
  if (secret !== undefined) return secret;
  secret = randomId();
  try {
    const saved = localStorage.getItem(key);
    if (isSecret(saved)) return saved;
    localStorage.setItem(key, secret);
  } catch {
    unsaved.set(key, secret);
  }
  return secret;
}

/** Reads the address as `new WebSocket` does: it may be relative, and `http` means `ws`. */
function originOf(serverUrl: string | URL): string {
  const base = globalThis.location?.href;
  const isUrl = (typeof serverUrl === "string" || serverUrl instanceof URL) &&
    URL.canParse(serverUrl, base);
  const origin = isUrl ? new URL(serverUrl, base).origin.replace(/^http/, "ws") : "";
  if (!origin.startsWith("ws")) {
    refuse("get the player's secret", "serverUrl", "a ws, wss, http or https address", serverUrl);
  }
  return origin;
}
