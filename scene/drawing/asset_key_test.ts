import { assertEquals, assertThrows } from "@std/assert";
import { assetKey } from "./asset_key.ts";

Deno.test("keys are FNV-1a's, which saves rely on", () => {
  assertEquals(["a", "foobar"].map(assetKey), [0xe40c292c, 0xbf9cf968]);
});

Deno.test("a key needs a name", () => {
  assertThrows(() => assetKey(""), TypeError, "Cannot make an asset key: a name must be");
});
