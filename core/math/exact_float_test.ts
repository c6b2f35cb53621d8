import { assertEquals } from "@std/assert";
import { exponentOf, productError, scale, sumError } from "./exact_float.ts";
import { GameRandom } from "./game_random.ts";

Deno.test("a rounded result plus its error is the exact result", () => {
  const random = new GameRandom(1);
  for (let i = 0; i < 1000; i++) {
    const a = random.int(0, 2 ** 53 - 1) * 2 ** random.int(0, 30), b = -random.int(0, 2 ** 53 - 1);
    assertEquals(BigInt(a + b) + BigInt(sumError(a, b, a + b)), BigInt(a) + BigInt(b));
    assertEquals(BigInt(a * b) + BigInt(productError(a, b, a * b)), BigInt(a) * BigInt(b));
  }
});

Deno.test("exponentOf and scale cover every power of two, subnormals included", () => {
  for (let power = -1074, x = Number.MIN_VALUE; power <= 1023; power++, x *= 2) {
    assertEquals([exponentOf(x), scale(1, power), scale(x, -power)], [power, x, 1]);
  }
  assertEquals(exponentOf(Number.MAX_VALUE), 1023);
  assertEquals([scale(1, 1100), scale(1, -1100)], [Infinity, 0]);
});
