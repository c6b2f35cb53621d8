const SCHEMES = ["ws:", "wss:", "http:", "https:"];

/** The WebSocket URL for what a player typed, such as `host:8787` or `https://host/`, if it is one. */
export function parseServerAddress(text: string): URL | undefined {
  const address = text.trim();
  // Chromium would take a host with a space in it, and a WebSocket takes no fragment.
  if (/[\s#]/.test(address)) return undefined;
  const url = URL.parse(address.includes("://") ? address : `ws://${address}`);
  if (url === null || !SCHEMES.includes(url.protocol)) return undefined;
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}

const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Whether a page of this origin is on the server's own machine, and so needs no `--origin`. */
export function isLocalOrigin(origin: string): boolean {
  return LOCAL_ORIGIN.test(origin);
}
