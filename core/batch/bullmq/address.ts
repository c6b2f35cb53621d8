/** Where a server is, and how to log in to it. */
export interface Address {
  /** The host and port, which are safe to print. */
  readonly name: string;
  readonly host: string;
  readonly port: number;
  readonly username: string;
  readonly password: string;
  readonly db: number;
  readonly usesTls: boolean;
}

const STANDARD_PORT = 6379;

/** Its errors never quote the URL, because a password can be anywhere in a malformed one. */
export function parseAddress(action: string, url: unknown): Address {
  const malformed = new TypeError(
    `Cannot ${action}: url must have the form redis://user:password@host:port/database, or rediss:// ` +
      "for TLS, where only the host is required. Percent-encode special characters in a password",
  );
  const parsed = URL.parse(String(url));
  if (!parsed || !/^rediss?:$/.test(parsed.protocol) || parsed.hostname === "") throw malformed;
  if (!/^(\/\d*)?$/.test(parsed.pathname + parsed.search + parsed.hash)) throw malformed;
  const port = Number(parsed.port || STANDARD_PORT);
  try {
    return {
      name: `${parsed.hostname}:${port}`,
      host: parsed.hostname.replace(/^\[|\]$/g, ""),
      port,
      username: decodeURIComponent(parsed.username),
      password: decodeURIComponent(parsed.password),
      db: Number(parsed.pathname.slice(1)),
      usesTls: parsed.protocol === "rediss:",
    };
  } catch {
    throw malformed;
  }
}
