/** Decides which web pages may join. */
import { isIP } from "node:net";

const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** The origin of a site's URL, or `undefined` if the text is not one. */
export function parseOrigin(text: string): string | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text).origin : undefined;
}

/**
 * Whether a `Host` header cannot be the result of DNS rebinding, in which another site points its
 * own name at this server.
 */
export function isLiteralHost(host = ""): boolean {
  const name = host.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  return name === "localhost" || isIP(name) !== 0;
}

/** A browser always names the page's site, and a page cannot change that. Other programs name none. */
export function mayJoinFrom(
  { origin, host }: { readonly origin?: string; readonly host?: string },
  origins: readonly string[],
  servesSite: boolean,
): boolean {
  if (origin === undefined || LOCAL_ORIGIN.test(origin) || origins.includes(origin)) return true;
  if (!servesSite) return false;
  // A secure page connects only with TLS, so its browser has checked that the name is this server's.
  return origin === `https://${host}` || (origin === `http://${host}` && isLiteralHost(host));
}
