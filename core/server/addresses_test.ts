import { assertEquals } from "@std/assert";
import type { IncomingMessage } from "node:http";
import { AddressRanges, clientAddress, isAddressRange, parseAddress } from "./addresses.ts";

Deno.test("IPv6 addresses are grouped by /64, and mapped IPv4 addresses count as IPv4", () => {
  const groupOf = (text: string) => parseAddress(text).group;
  assertEquals(groupOf("2001:DB8:0:1:a:b:c:d"), "2001:db8:0:1::/64");
  assertEquals(groupOf("fe80::1%eth0"), "fe80::/64");
  assertEquals(["::ffff:192.0.2.1", "::ffff:c000:201"].map(groupOf), ["192.0.2.1", "192.0.2.1"]);
  assertEquals(["", "1", "0x7f.1", "a\nb"].map(groupOf), Array(4).fill("unknown"));
  assertEquals(
    ["127.0.0.2", "::1", "::ffff:127.0.0.1", "::2"].map((text) => parseAddress(text).isLoopback),
    [true, true, true, false],
  );
});

Deno.test("a range is an address with an optional prefix length", () => {
  const ranges = ["10.0.0.0/8", "::1", "2001:db8::/32", "10.0.0.0/33", "10/8", "localhost", "::/"];
  assertEquals(ranges.filter(isAddressRange), ranges.slice(0, 3));
});

Deno.test("X-Forwarded-For is read from the right, as far as trusted proxies wrote it", () => {
  const proxies = new AddressRanges(["10.0.0.0/8", "::1"]);
  const clientOf = (remoteAddress: string, header?: string) => {
    const request = { socket: { remoteAddress }, headers: { "x-forwarded-for": header } };
    return clientAddress(request as unknown as IncomingMessage, proxies).text;
  };
  assertEquals(clientOf("192.0.2.1", "192.0.2.2"), "192.0.2.1");
  assertEquals(clientOf("10.0.0.1"), "10.0.0.1");
  assertEquals(clientOf("::ffff:10.0.0.1", "127.0.0.1, 192.0.2.2, 10.0.0.2"), "192.0.2.2");
  assertEquals(clientOf("::1", "192.0.2.2:4711"), "192.0.2.2");
  assertEquals(clientOf("::1", "[2001:db8::1]:4711"), "2001:db8::1");
  assertEquals(clientOf("::1", "192.0.2.2, nonsense"), "unknown");
});
