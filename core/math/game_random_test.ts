import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertNotEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { GameRandom } from "./game_random.ts";

function draws<Value>(count: number, draw: () => Value): Value[] {
  return Array.from({ length: count }, draw);
}

function share<Value>(values: Value[], test: (value: Value) => boolean): number {
  return values.filter(test).length / values.length;
}

Deno.test("the generator is xoshiro128**", () => {
  const random = new GameRandom(0);
  random.setState([1, 2, 3, 4]);
  assertEquals(draws(5, () => random.nextU32()), [11520, 0, 5927040, 70819200, 2031721883]);
});

// Replays and saves depend on these numbers. A change that fails this breaks them.
Deno.test("every kind of seed and draw is pinned", () => {
  const seeds = [0, 7, -1, Number.MAX_SAFE_INTEGER, "basalt"];
  assertEquals(seeds.map((seed) => new GameRandom(seed).nextU32()), [
    648686624,
    738040084,
    3648424029,
    1828859330,
    3972048792,
  ]);
  const random = new GameRandom(7);
  assertEquals([
    random.next(),
    random.range(-5, 5),
    random.int(0, 1000),
    random.int(0, 2 ** 50),
    random.chance(0.5),
    random.pick("abcdefgh"),
    random.shuffle([1, 2, 3, 4, 5]).join(""),
    random.weighted("abcd", [1, 2, 3, 4]),
    random.normal(),
    random.fork().nextU32(),
    random.fork("loot").nextU32(),
    random.nextU32(),
  ], [
    0.17183834921496932,
    -0.18893272400565575,
    694,
    349569998330269,
    false,
    "d",
    "32145",
    "b",
    0.8636684685969472,
    88192364,
    3177344341,
    3037569341,
  ]);
});

Deno.test("the first draws of adjoining seeds are evenly spread", () => {
  const firsts = Array.from({ length: 10_000 }, (_, seed) => new GameRandom(seed).next());
  assert(firsts.every((x) => x >= 0 && x < 1));
  for (let tenth = 0; tenth < 10; tenth++) {
    assertAlmostEquals(share(firsts, (x) => Math.floor(x * 10) === tenth), 0.1, 0.012);
  }
});

Deno.test("range never gives max, even where the sum rounds up", () => {
  const random = new GameRandom(1);
  assertEquals(new Set(draws(100, () => random.range(1, 1 + Number.EPSILON))), new Set([1]));
  assertEquals(random.range(3, 3), 3);
});

Deno.test("int covers min up to max, without modulo bias", () => {
  const random = new GameRandom(1);
  assertEquals(new Set(draws(200, () => random.int(-2, 2))), new Set([-2, -1, 0, 1]));
  // A plain modulo would put half the draws in the first third.
  for (const third of [2 ** 30, 2 ** 51]) {
    const values = draws(10_000, () => random.int(0, 3 * third));
    assertAlmostEquals(share(values, (x) => x < third), 1 / 3, 0.02);
  }
});

Deno.test("chance, weighted and normal have the stated odds", () => {
  const random = new GameRandom(1);
  assertAlmostEquals(share(draws(10_000, () => random.chance(0.2)), Boolean), 0.2, 0.015);
  assert(draws(100, () => random.chance(1) && !random.chance(0)).every(Boolean));

  const picks = draws(10_000, () => random.weighted([0, 1, 0, 3, 0], (item) => item));
  assertEquals(new Set(picks), new Set([1, 3]));
  assertAlmostEquals(share(picks, (item) => item === 3), 0.75, 0.015);

  const bell = draws(10_000, () => random.normal(10, 2));
  assertAlmostEquals(share(bell, (x) => x < 10), 0.5, 0.015);
  assertAlmostEquals(share(bell, (x) => Math.abs(x - 10) < 2), 0.6827, 0.015);
});

Deno.test("shuffle works in place, and gives each order equally often", () => {
  const random = new GameRandom(1);
  const bytes = Uint8Array.of(1, 2, 3);
  assertStrictEquals(random.shuffle(bytes), bytes);
  const orders = draws(12_000, () => random.shuffle([1, 2, 3]).join(""));
  for (const order of ["123", "132", "213", "231", "312", "321"]) {
    assertAlmostEquals(share(orders, (found) => found === order), 1 / 6, 0.012);
  }
});

Deno.test("a plain fork draws from its parent, and a labelled one does not", () => {
  const random = new GameRandom(1);
  assertNotEquals(random.fork().getState(), random.fork().getState());
  const before = random.getState();
  assertEquals(random.fork("a"), random.fork("a"));
  assertNotEquals(random.fork("a"), random.fork("b"));
  assertNotEquals(random.fork(0), random);
  assertNotEquals(random.fork("a"), new GameRandom(2).fork("a"));
  assertEquals(random.getState(), before);
});

Deno.test("a clone, a saved state and a copy of the fields all continue the stream", () => {
  const random = new GameRandom(1);
  const loaded = new GameRandom(2);
  random.normal();
  loaded.setState(JSON.parse(JSON.stringify(random.getState())));
  assertEquals(Object.keys(random), ["s0", "s1", "s2", "s3"]);
  const copies = [
    random.clone(),
    loaded,
    Object.assign(Object.create(GameRandom.prototype), random),
  ];
  const expected = draws(5, () => random.normal());
  for (const copy of copies) assertEquals(draws(5, () => copy.normal()), expected);
});

Deno.test("bad input is refused, and draws nothing", () => {
  const random = new GameRandom(1);
  const before = random.getState();
  const cases: [() => unknown, string][] = [
    [() => new GameRandom(0.5), "the seed must be a safe integer or a string, but is 0.5"],
    [() => random.fork(NaN), "the label must be"],
    [() => random.range(2, 1), "max - min must be"],
    [() => random.range(0, Infinity), "max must be a finite number"],
    [() => random.int(3, 3), "Max is exclusive"],
    [() => random.int(0, 1.5), "from 0 up to 1.5"],
    [() => random.int(-(2 ** 52), 2 ** 52), "safe integers"],
    [() => random.chance(25), "from 0 to 1, but is 25"],
    [() => random.chance(NaN), "but is NaN"],
    [() => random.pick([]), "the list is empty"],
    [() => random.pick(new Set([1]) as never), "an instance of Set"],
    [() => random.shuffle(Object.freeze([1, 2])), "frozen"],
    [() => random.weighted([1, 2], [1]), "2 items but 1 weights"],
    [() => random.weighted([1, 2], [1, -1]), "each weight must be"],
    [() => random.weighted([1, 2], [0, 0]), "add up to 0"],
    [() => random.normal(0, -1), "the deviation must be"],
    [() => random.setState([1, 2, 3]), "4 numbers, but has 3"],
    [() => random.setState([1, 2, 3, 2 ** 32]), "4294967296 is not an unsigned"],
    [() => random.setState([0, 0, 0, 0]), "all zeros"],
    [() => random.setState(null as never), "must be an array"],
  ];
  for (const [call, message] of cases) assertThrows(call, Error, message);
  assertEquals(random.getState(), before);
});
