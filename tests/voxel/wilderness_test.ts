import { assertEquals } from "@std/assert";
import { wildernessDigests } from "./wilderness_digests.ts";

Deno.test("version 1 of wilderness makes what it always has, since saves hold only its seed", () => {
  assertEquals(wildernessDigests(), [
    "3da372c288c5b617",
    "d89affd6b2a4e5e4",
    "23098bf3ead923a3",
    "ec40df352309641d",
    "cdef8b1294096ec8",
    "3981edefaf7022e2",
    "f3a7d35789e0c206",
    "46181b223f1626c9",
    "a7d87f2145098a09",
  ]);
});
