/**
 * A connection's first message. A host of several servers reads it to identify the player, before it
 * chooses a server.
 *
 * @module
 */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isCredentials, isSecret } from "../protocol/identity.ts";
import { BYE, HELLO, pack, WIRE_VERSION } from "../protocol/messages.ts";
import { otherVersionReason, ServerReasons, tooLargeReason } from "../protocol/reasons.ts";
import { Link, type Transport } from "../transport/transport.ts";
import { checkMessage } from "./check_message.ts";

/** A `HELLO` may exceed `maxMessageBytes` by this much, for its secret and credentials. */
export const HELLO_EXTRA_BYTES = 9 * 1024;

export interface Hello {
  readonly fingerprint: string;
  readonly name: string;
  /** Empty if the client has had no seat. */
  readonly token: string;
  readonly tick: number;
  readonly secret: string | undefined;
  readonly credentials: string | undefined;
}

/** Decodes and validates untrusted bytes. It never throws. */
export function readHello(
  bytes: Uint8Array | undefined,
  maxMessageBytes = Infinity,
): Hello | { readonly refusal: string } {
  if (!bytes) return { refusal: ServerReasons.malformed };
  const tooLarge = { refusal: tooLargeReason(bytes.length, maxMessageBytes) };
  if (bytes.length > maxMessageBytes + HELLO_EXTRA_BYTES) return tooLarge;
  const isOverLimit = bytes.length > maxMessageBytes;
  const message = checkMessage(bytes, Infinity);
  if (message?.[0] !== HELLO) {
    if (isOverLimit) return tooLarge;
    return { refusal: message ? ServerReasons.outOfTurn : ServerReasons.malformed };
  }
  const [, version, fingerprint, name, token, tick, secret, credentials] = message;
  if (version !== WIRE_VERSION) return { refusal: otherVersionReason(version) };
  const isValid = (secret === undefined || isSecret(secret)) &&
    (credentials === undefined || isCredentials(credentials));
  if (!isValid) return { refusal: ServerReasons.malformed };
  // The extra bytes are not for the name, which games store and send to every player.
  if (
    isOverLimit && pack([HELLO, version, fingerprint, name, token, tick]).length > maxMessageBytes
  ) {
    return tooLarge;
  }
  return { fingerprint, name, token, tick, secret, credentials };
}

/** Tells the client of a connection that no server has accepted why it is refused, and closes it. */
export function refuse(transport: Transport, reason: string, mayRejoin: boolean): void {
  const link = new Link("refuse a client", transport, { onBytes() {}, onClose() {} });
  link.send(pack([BYE, reason, mayRejoin, undefined]));
  link.end();
}

/** Stores hold these ids, so the derivation must never change. */
export function playerIdOf(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(`basalt player ${secret}`)).subarray(0, 16));
}
