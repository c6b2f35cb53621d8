import { assert, assertEquals } from "@std/assert";
import { GameRandom } from "./game_random.ts";
import { StrictMath } from "./strict_math.ts";

type Name = keyof typeof StrictMath;
const NAMES = Object.keys(StrictMath) as Name[];
const bits = new DataView(new ArrayBuffer(8));

function call(math: typeof StrictMath, name: Name, a: number, b: number): number {
  return (math[name] as (a: number, b: number) => number)(a, b);
}

/** Relative error, until the subnormals run out of digits. Special results must be identical. */
function checkAgainstMath(name: Name, a: number, b: number): void {
  const actual = call(StrictMath, name, a, b);
  let expected = call(Math, name, a, b);
  // Deno's own atan2 drops the sign of an angle that underflows. Node's keeps it, as we do.
  if (name === "atan2" && expected === 0 && a < 0) expected = -0;
  if (Object.is(actual, expected)) return;
  const bound = 1e-14 * Math.max(Math.abs(expected), 1e-308);
  assert(
    Number.isFinite(expected) && actual !== expected && Math.abs(actual - expected) <= bound,
    `${name}(${a}, ${b}) is ${actual}, but Math has ${expected}`,
  );
}

/** Half are everyday numbers, and the rest reach the corners. */
function sample(random: GameRandom): number {
  const kind = random.int(0, 6);
  if (kind < 3) return random.range(-1, 1) * [1, 10, 750][kind];
  if (kind === 3) return random.int(-2e6, 2e6) * Math.PI / 2;
  if (kind === 4) return 1 + random.range(-1, 1) / random.pick([1e3, 1e6, 1e9, 1e12, 1e15]);
  bits.setUint32(0, random.nextU32());
  bits.setUint32(4, random.nextU32());
  return bits.getFloat64(0);
}

const SPECIAL = [
  ...[0, 5e-324, 1e-310, 2.2250738585072014e-308, 1e-200, 0.5, 1 - 2 ** -53, 1, 1 + 2 ** -52],
  ...[1.5, Math.PI / 2, 2, 3, 710, 746, 1e6, 2 ** 53 - 1, 2 ** 53, 1e22, 1e300],
  ...[Number.MAX_VALUE, Infinity, NaN],
].flatMap((x) => [x, -x]);

for (const name of NAMES) {
  Deno.test(`${name} agrees with Math on special values and at random`, () => {
    for (const a of SPECIAL) for (const b of SPECIAL) checkAgainstMath(name, a, b);
    const random = new GameRandom(name);
    for (let i = 0; i < 20_000; i++) checkAgainstMath(name, sample(random), sample(random));
  });
}

Deno.test("pow agrees with Math for exponents that span the whole range of results", () => {
  const random = new GameRandom(3);
  for (let i = 0; i < 20_000; i++) {
    const base = Math.abs(sample(random));
    const exponent = random.range(-745, 710) / Math.log(base);
    checkAgainstMath("pow", base, exponent);
    checkAgainstMath("pow", -base, Math.round(exponent));
  }
});

// Replays and saves depend on every bit. A change that fails this breaks them.
Deno.test("the results are pinned, bit for bit", () => {
  const hashes = NAMES.map((name) => {
    const random = new GameRandom(name);
    let hash = 0;
    for (let i = 0; i < 5000; i++) {
      const result = call(StrictMath, name, sample(random), sample(random));
      bits.setFloat64(0, Number.isNaN(result) ? 0.5 : result);
      for (const at of [0, 4]) {
        hash = Math.imul(hash ^ bits.getInt32(at), 0x01000193);
        hash ^= hash >>> 15;
      }
    }
    return [name, hash >>> 0];
  });
  assertEquals(Object.fromEntries(hashes), {
    sin: 3317291245,
    cos: 3940188619,
    tan: 1884881390,
    asin: 3089251554,
    acos: 1334681700,
    atan: 1590987547,
    atan2: 4025980878,
    exp: 766510787,
    log: 976023590,
    pow: 957550702,
    hypot: 233335086,
  });
});

Deno.test("simulation sources use no operation that engines may round differently", () => {
  const inexact = /Math\.(?!(abs|floor|ceil|round|trunc|sqrt|imul|min|max)\b)[a-z]|\*\*/;
  for (const folder of ["./", "../values/"].map((path) => new URL(path, import.meta.url))) {
    for (const { name } of Deno.readDirSync(folder)) {
      if (name.endsWith("_test.ts")) continue;
      const code = Deno.readTextFileSync(new URL(name, folder))
        .replace(/\/\*[^]*?\*\/|\/\/.*|StrictMath/g, "");
      assertEquals(code.match(inexact)?.[0], undefined, name);
    }
  }
});
