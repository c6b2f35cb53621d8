import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { GameTween } from "./game_tween.ts";

Deno.test("a tween arrives exactly on its end, on the right tick, once", () => {
  const tween = new GameTween(1e9, 0.1, 0.5, { easing: "easeOutElastic" });
  const arrivals = [];
  for (let tick = 1; tick <= 40; tick++) if (tween.tick(1 / 60)) arrivals.push(tick);
  assertEquals(arrivals, [30]);
  assertEquals([tween.value, tween.fraction, tween.finished, tween.justFinished], [
    0.1,
    1,
    true,
    false,
  ]);
});

Deno.test("a vector is rewritten in place, and the game's own ends are left alone", () => {
  const from = [0, 10];
  const to = [4, 20];
  const list = new GameTween(from, to, 1);
  const value = list.value;
  to[0] = 99;
  list.tick(0.5);
  assertStrictEquals(list.value, value);
  assertEquals([value, from], [[2, 15], [0, 10]]);

  const start = { x: 0, y: 10 };
  const point = new GameTween(start, { y: 20, x: 4 }, 1);
  const held = point.value;
  point.tick(0.5);
  assertStrictEquals(point.value, held);
  assertEquals([held, start], [{ x: 2, y: 15 }, { x: 0, y: 10 }]);
});

Deno.test("reverse retraces an asymmetric curve", () => {
  const tween = new GameTween(0, 100, 1, { easing: "easeOutBounce" });
  const trail = [];
  for (let i = 0; i < 20; i++) {
    trail.push(tween.value);
    tween.tick(1 / 60);
  }
  const turn = tween.value;
  tween.reverse();
  assertEquals(tween.value, turn);
  for (const value of trail.reverse()) {
    assertFalse(tween.finished);
    tween.tick(1 / 60);
    assertAlmostEquals(tween.value, value, 1e-12);
  }
  assertEquals([tween.value, tween.justFinished, tween.reversed], [0, true, true]);
});

Deno.test("reversing on arrival plays ping-pong", () => {
  const tween = new GameTween(0, 2, 2);
  const values = [];
  for (let i = 0; i < 6; i++) {
    if (tween.tick(1)) tween.reverse();
    values.push(tween.value);
  }
  assertEquals(values, [1, 2, 1, 0, 1, 2]);
});

Deno.test("retarget goes on from the present value, reversed or not", () => {
  for (const reversed of [false, true]) {
    const tween = new GameTween([0, 0], [8, 16], 1, { easing: "easeInQuad" });
    tween.tick(0.5);
    if (reversed) tween.reverse();
    tween.retarget([6, 0], 2);
    tween.tick(0);
    assertEquals(tween.value, [2, 4]);
    tween.tick(1);
    assertEquals(tween.value, [3, 3]);
    assert(tween.tick(1));
    assertEquals(tween.value, [6, 0]);
  }
});

Deno.test("retargeting to the same end every tick does not hold a tween back", () => {
  const tween = new GameTween(0, 0, 0.5, { easing: "easeInCubic" });
  for (let i = 0; i < 30; i++) {
    tween.retarget(5);
    tween.tick(1 / 60);
  }
  assertEquals([tween.value, tween.justFinished], [5, true]);
});

Deno.test("a colour blends by channel, and a wobbling target does not stall it", () => {
  const tween = GameTween.color(0xff0000, 0x0000ff, 1);
  assertEquals(tween.value, 0xff0000);
  tween.tick(0.2);
  tween.retarget(0xccff33);
  tween.tick(0);
  assertEquals(tween.value, 0xcc0033);
  tween.tick(0.4);
  assertEquals(tween.value, 0xcc6633);

  const dim = GameTween.color(0, 0, 1);
  for (let i = 0; i < 600; i++) {
    dim.retarget(0x100000 + i % 2);
    dim.tick(1 / 60);
  }
  assertEquals(dim.value >> 8, 0x1000);
});

Deno.test("a tween of no length arrives on its first tick, and reset takes it back", () => {
  const tween = new GameTween(1, 2, 0);
  assertEquals([tween.value, tween.tick(0), tween.value], [1, true, 2]);
  tween.reverse();
  assertEquals([tween.value, tween.tick(0), tween.value], [2, true, 1]);
  tween.reset();
  assertEquals(tween, new GameTween(1, 2, 0));
});

Deno.test("bad input is refused, and leaves a tween as it was", () => {
  const make = () => new GameTween({ x: 0, y: 0 }, { x: 1, y: 1 }, 1);
  const tween = make();
  const cases: [() => unknown, string][] = [
    [() => tween.tick(-1), "Cannot tick a GameTween: dt must be"],
    [() => tween.retarget({ x: 5, y: NaN }), "to.y must be a finite number"],
    [() => tween.retarget({ x: 5, y: 5 }, -1), "the duration must be"],
    [() => tween.retarget(5 as never), "to must have the fields x, y, but is 5"],
    [() => new GameTween([0, 0], [1], 1), "to must have 2 numbers, but is an array of 1"],
    [() => new GameTween([0, NaN], [1, 1], 1), "from[1] must be a finite number"],
    [() => new GameTween(0, 1, NaN), "the duration must be"],
    [() => new GameTween(0, 1, 1, { easing: "soft" as never }), '"soft" is not the name'],
    [() => new GameTween(0, 1, 1, { ease: "linear" } as never), 'no option "ease"'],
    [() => GameTween.color(0, 0x1000000, 1), "to must be a colour"],
    [() => GameTween.color(0, 1, 1).retarget(0.5), "to must be a colour"],
  ];
  for (const [call, message] of cases) assertThrows(call, Error, message);
  assertEquals(tween, make());
});
