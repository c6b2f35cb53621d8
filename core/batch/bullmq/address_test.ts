import { assertEquals, assertFalse, assertThrows } from "@std/assert";
import { parseAddress } from "./address.ts";

Deno.test("a URL gives an address whose name has no password", () => {
  assertEquals(parseAddress("test", new URL("rediss://ann:a%2Fb@[::1]:7000/3")), {
    name: "[::1]:7000",
    host: "::1",
    port: 7000,
    username: "ann",
    password: "a/b",
    db: 3,
    usesTls: true,
  });
});

Deno.test("a missing or malformed URL is refused, and is not quoted", () => {
  const urls = [
    undefined,
    "",
    "redis://",
    "http://:secret@queue.example",
    "redis://ann:12/secret@queue.example",
    "redis://ann:12#secret@queue.example",
    "redis://:secret%@queue.example",
    "redis://queue.example?password=secret",
  ];
  for (const url of urls) {
    const error = assertThrows(
      () => parseAddress("test", url),
      TypeError,
      "url must have the form",
    );
    assertFalse(Deno.inspect(error).includes("secret"));
  }
});
