/** Finds out which address a request comes from. */
import ipaddr from "ipaddr.js";
import type { IncomingMessage } from "node:http";

type Ip = ipaddr.IPv4 | ipaddr.IPv6;

/** The address of a client. */
export interface Address {
  readonly text: string;
  /** What limits are counted by: an IPv4 address, or the /64 that holds an IPv6 address. */
  readonly group: string;
  readonly isLoopback: boolean;
}

/** A socket that has already closed has no address. */
const UNKNOWN: Address = { text: "unknown", group: "unknown", isLoopback: false };

/** An IPv4 address that is mapped into IPv6 counts as IPv4. */
function parseIp(text: string): Ip | undefined {
  const isValid = ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);
  return isValid ? ipaddr.process(text) : undefined;
}

export function parseAddress(text = ""): Address {
  const ip = parseIp(text);
  if (!ip) return UNKNOWN;
  const group = ip instanceof ipaddr.IPv6
    ? `${new ipaddr.IPv6([...ip.parts.slice(0, 4), 0, 0, 0, 0])}/64`
    : ip.toString();
  return { text: ip.toString(), group, isLoopback: ip.range() === "loopback" };
}

function parseRange(text: string): [Ip, number] | undefined {
  const [, address = "", bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const ip = parseIp(address);
  if (!ip) return undefined;
  const allBits = ip.kind() === "ipv4" ? 32 : 128;
  const prefix = Number(bits ?? allBits);
  return prefix <= allBits ? [ip, prefix] : undefined;
}

/** Whether the text is an address, or a range such as `10.0.0.0/8`. */
export function isAddressRange(text: string): boolean {
  return parseRange(text) !== undefined;
}

/** A set of addresses and ranges. */
export class AddressRanges {
  readonly #ranges: readonly [Ip, number][];

  constructor(ranges: readonly string[]) {
    this.#ranges = ranges.map((range) => parseRange(range)!);
  }

  has(address: Address): boolean {
    const ip = parseIp(address.text);
    return this.#ranges.some(([first, bits]) =>
      ip?.kind() === first.kind() && ip.match(first, bits)
    );
  }
}

/**
 * Each proxy appends the address that it got the request from to `X-Forwarded-For`. So the header
 * is read from the right, and only as far as trusted proxies wrote it.
 */
export function clientAddress(request: IncomingMessage, proxies: AddressRanges): Address {
  const hops = String(request.headers["x-forwarded-for"] ?? "").split(",");
  let address = parseAddress(request.socket.remoteAddress);
  if (request.headers["x-forwarded-for"] === undefined) return address;
  while (hops.length > 0 && proxies.has(address)) {
    address = parseAddress(withoutPort(hops.pop()!.trim()));
  }
  return address;
}

/** Some proxies write `1.2.3.4:80` or `[::1]:80`. */
function withoutPort(hop: string): string {
  return /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}
