import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { wrong } from "../fixtures_test.ts";
import { SeededNoise } from "../mod.ts";

const noise = new SeededNoise(7, "test");
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const overSquare = (sample: (x: number, z: number) => number) =>
  Array.from({ length: 10_000 }, (_, at) => sample(at % 100 - 50, Math.floor(at / 100) - 50));

Deno.test("a hash is even, and unrelated to its neighbours, its mirror image and other seeds", () => {
  for (const far of [0, -2_000_000]) {
    const values = overSquare((x, z) => noise.hash(far + x, 3, z));
    assert(values.every((value) => value >= 0 && value < 1));
    assertAlmostEquals(mean(values), 0.5, 0.01);
    const others = [new SeededNoise(8, "test"), new SeededNoise("7", "test"), new SeededNoise(7)];
    const samplers: ((x: number, z: number) => number)[] = [
      (x, z) => noise.hash(far + x + 1, 3, z),
      (x, z) => noise.hash(far + x, 4, z),
      (x, z) => noise.hash(far + x, 3, z + 1),
      (x, z) => noise.hash(-far - x, 3, -z),
      ...others.map((other) => (x: number, z: number) => other.hash(far + x, 3, z)),
    ];
    for (const sample of samplers) {
      const products = overSquare(sample).map((value, at) => (value - 0.5) * (values[at] - 0.5));
      assertAlmostEquals(12 * mean(products), 0, 0.04);
    }
  }
});

Deno.test("noise is smooth, within -1 and 1, and as varied far away as at the origin", () => {
  const samplers: ((x: number, z: number) => number)[] = [
    (x, z) => noise.noise2d(x, z),
    (x, z) => noise.noise2d(x, z, 4),
    (x, z) => noise.noise3d(x, x + z, z),
    (x, z) => noise.noise3d(x, x + z, z, 3),
  ];
  for (const sample of samplers) {
    const [near, far] = [0, -2_000_000].map((offset) => {
      const values = overSquare((x, z) => sample(offset + x / 2.5, z / 2.5));
      const nudged = overSquare((x, z) => sample(offset + x / 2.5 - 1e-4, z / 2.5 - 1e-4));
      assert(
        values.every((value, at) => Math.abs(value) <= 1 && Math.abs(value - nudged[at]) < 0.002),
      );
      return Math.sqrt(mean(values.map((value) => value * value)));
    });
    assert(near > 0.15, `${near}`);
    assertAlmostEquals(far / near, 1, 0.1);
  }
  assertEquals(noise.noise2d(1.5, -2.25, 3), new SeededNoise(7, "test").noise2d(1.5, -2.25, 3));
});

Deno.test("noise refuses bad arguments", () => {
  assertThrows(() => new SeededNoise(0.5), Error, "safe integer");
  assertThrows(() => new SeededNoise(1, wrong(2)), Error, "label");
  assertThrows(() => noise.hash(0.5, 0, 0), Error, "x must be a whole number");
  assertThrows(() => noise.hash(0, 0, 2 ** 32), Error, "z must be a number from");
  assertThrows(() => noise.noise2d(0, NaN), Error, "z must be");
  assertThrows(() => noise.noise3d(0, wrong(undefined), 0), Error, "y must be");
  assertThrows(() => noise.noise2d(0, 0, 9), Error, "at most 8");
  assertThrows(() => noise.noise3d(0, 0, 0, 0), Error, "octaves");
});
