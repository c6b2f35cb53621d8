import { assert, assertEquals, assertRejects } from "@std/assert";
import { gameWith, wrong } from "../fixtures_test.ts";
import { Game, runRealTime } from "../mod.ts";

/** Stands in for the wall clock and timers, so that no test waits. */
class FakeTime {
  now = 12_345.6;
  readonly #timers = new Map<number, { due: number; wake: () => void }>();
  readonly #real = { now: performance.now, setTimeout, clearTimeout };

  constructor() {
    let lastId = 0;
    performance.now = () => this.now;
    globalThis.clearTimeout = wrong((id: number) => this.#timers.delete(id));
    globalThis.setTimeout = wrong((wake: () => void, delay: number) => {
      this.#timers.set(++lastId, { due: this.now + delay, wake });
      return lastId;
    });
  }

  get waiting(): number {
    return this.#timers.size;
  }

  /** Fires the timer that is waiting, `lateness` milliseconds late, and lets the loop answer. */
  async fire(lateness = 0): Promise<void> {
    const [[id, { due, wake }]] = this.#timers;
    this.#timers.delete(id);
    this.now = due + lateness;
    wake();
    for (let turn = 0; turn < 5; turn++) await Promise.resolve();
  }

  [Symbol.dispose](): void {
    const { now, ...timers } = this.#real;
    performance.now = now;
    Object.assign(globalThis, timers);
  }
}

Deno.test("late timers and slow frames neither cost ticks nor bunch them", async () => {
  using time = new FakeTime();
  const game = gameWith(() => time.now += 4);
  const start = time.now;
  const stop = new AbortController();
  const running = runRealTime(game, { signal: stop.signal });
  for (let beat = 0; time.now - start < 60_000; beat++) {
    const before = game.world.tick;
    await time.fire(beat % 7);
    assert(game.world.tick - before <= 1, `tick ${before + 1} missed its frame`);
  }
  stop.abort();
  await running;
  assertEquals(game.world.tick, 3600);
});

Deno.test("a timer that is several beats late is made up in one frame", async () => {
  using time = new FakeTime();
  const game = Game.boot();
  const ticks: number[] = [];
  const running = runRealTime(game, { onFrame: ({ world }) => ticks.push(world.tick) });
  for (const lateness of [0, 100, 0]) await time.fire(lateness);
  game.dispose();
  await time.fire();
  await running;
  assertEquals([ticks, time.waiting], [[1, 8, 9], 0]);
});

Deno.test("an abort ends the wait at once, with no more frames and no timer left", async () => {
  using time = new FakeTime();
  const game = Game.boot();
  const stop = new AbortController();
  const running = runRealTime(game, { signal: stop.signal });
  await time.fire();
  stop.abort();
  await running;
  await runRealTime(game, { signal: stop.signal });
  assertEquals([game.world.clock.frame, time.waiting], [1, 0]);
});

Deno.test("a frame that throws rejects, and ends the loop", async () => {
  using time = new FakeTime();
  const game = gameWith(function broken() {
    throw new Error("oops");
  });
  const failure = assertRejects(() => runRealTime(game), Error, "System broken failed");
  await time.fire();
  await failure;
  assertEquals(time.waiting, 0);
});

Deno.test("refuses a misspelt option of runRealTime", async () => {
  await assertRejects(
    () => runRealTime(Game.boot(), wrong({ abort: AbortSignal.abort() })),
    TypeError,
    'Cannot run in real time: there is no option "abort"',
  );
});
