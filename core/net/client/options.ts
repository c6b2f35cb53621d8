import { checkNonNegative, checkOptions, checkPositive, refuse } from "../../errors/checks.ts";
import {
  isCredentials,
  isSecret,
  MAX_CREDENTIALS_BYTES,
  MAX_SECRET_LENGTH,
  MIN_SECRET_LENGTH,
} from "../protocol/identity.ts";
import type { Transport } from "../transport/transport.ts";

/** How a client draws a correction of its character. */
export interface SmoothingOptions {
  /** The seconds in which the drawn pose covers half of its way to the corrected one. By default 0.06. */
  readonly halfLife?: number;
  /** A correction that would leave the character drawn farther away than this jumps. By default 3. */
  readonly maxDistance?: number;
}

/** Options for a `NetClient`. */
export interface NetClientOptions {
  /** Opens a connection: `() => new WebSocket(url)`. It is called again for each reconnection. */
  readonly connect: () => Transport;
  /** The name that the server's `onJoin` receives. */
  readonly name?: string;
  /** An earlier client's `token`, to reclaim its seat if the seat is still reserved. */
  readonly token?: string;
  /**
   * Gives the player the same `playerId` on every visit. It is a string of 16 to 256 characters that
   * nobody can guess, usually from `playerSecret`.
   */
  readonly secret?: string;
  /** Proof of an account of the game's own, such as a signed token. At most 8192 bytes of UTF-8. */
  readonly credentials?: string;
  /** The interpolation delay in seconds, behind the server's updates. By default 0.1. */
  readonly delay?: number;
  /** How corrections are smoothed in the picture, or `false` to show them at once. By default on. */
  readonly smoothing?: boolean | SmoothingOptions;
  /** The seconds of silence after which the client reconnects. By default 15. */
  readonly timeout?: number;
}

export type Settings =
  & NetClientOptions
  & Required<Pick<NetClientOptions, "name" | "delay" | "timeout">>
  & { readonly smoothing: Required<SmoothingOptions> };

export function settingsOf(action: string, options: NetClientOptions): Settings {
  const names = [
    "connect",
    "name",
    "token",
    "secret",
    "credentials",
    "delay",
    "smoothing",
    "timeout",
  ];
  checkOptions(action, options, names);
  const { connect, name = "", delay = 0.1, timeout = 15 } = options;
  // `localStorage.getItem` and `URLSearchParams.get` give null.
  const token = options.token ?? undefined;
  const secret = options.secret ?? undefined;
  const credentials = options.credentials ?? undefined;
  if (typeof connect !== "function") {
    refuse(action, "connect", "a function that gives a transport", connect);
  }
  if (typeof name !== "string") refuse(action, "name", "a string", name);
  if (typeof (token ?? "") !== "string") refuse(action, "token", "a string", token);
  // These two errors do not quote the value, because errors reach logs.
  if (secret !== undefined && !isSecret(secret)) {
    throw new TypeError(
      `Cannot ${action}: secret must be a string of ${MIN_SECRET_LENGTH} to ${MAX_SECRET_LENGTH} characters`,
    );
  }
  if (credentials !== undefined && !isCredentials(credentials)) {
    throw new TypeError(
      `Cannot ${action}: credentials must be a string of at most ${MAX_CREDENTIALS_BYTES} bytes`,
    );
  }
  checkNonNegative(action, "delay", delay);
  checkPositive(action, "timeout", timeout);
  const smoothing = smoothingOf(action, options.smoothing ?? true);
  return { connect, name, token, secret, credentials, delay, smoothing, timeout };
}

function smoothingOf(
  action: string,
  given: boolean | SmoothingOptions,
): Required<SmoothingOptions> {
  const options = typeof given === "boolean" ? (given ? {} : { halfLife: 0 }) : given;
  if (typeof options !== "object") refuse(action, "smoothing", "a boolean or an object", given);
  checkOptions(action, options, ["halfLife", "maxDistance"]);
  const { halfLife = 0.06, maxDistance = 3 } = options;
  checkNonNegative(action, "smoothing.halfLife", halfLife);
  if (maxDistance !== Infinity) checkNonNegative(action, "smoothing.maxDistance", maxDistance);
  return { halfLife, maxDistance };
}
