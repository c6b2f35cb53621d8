import { assertEquals, assertThrows } from "@std/assert";
import { Game, type GameBuilder, Schedules } from "../mod.ts";

class Ping {
  constructor(readonly tick: number) {}
}

function installPings(game: GameBuilder) {
  game.register({ Ping })
    .addSystem(Schedules.startup, (world) => world.emit(new Ping(0)))
    .addSystem(Schedules.fixedUpdate, (world) => world.emit(new Ping(world.tick)));
}

Deno.test("a watcher hears each frame and jump once, with every event, until it stops", () => {
  using game = Game.boot({ features: [installPings], fixedDelta: 1 });
  const heard: unknown[] = [];
  const start = game.snapshot();
  const save = game.save();
  const stop = game.watch(({ dt, jumped, events }) =>
    heard.push([dt, jumped, events.map((ping) => (ping as Ping).tick).join()])
  );
  // More steps in one frame than an event waits for a system.
  game.frame(12);
  game.frame(0.25);
  game.restore(start);
  game.load(save);
  game.restart();
  game.step(2);
  stop();
  game.step();
  assertEquals(heard, [
    [12, false, "1,2,3,4,5,6,7,8,9,10,11,12"],
    [0.25, false, ""],
    [0, true, ""],
    [0, true, ""],
    [0, true, "0"],
    [1, false, "1"],
    [1, false, "2"],
  ]);
});

Deno.test("a watcher may restart the game in the middle of step, and leaves the digest alone", () => {
  using game = Game.boot({ features: [installPings] });
  using unwatched = Game.boot({ features: [installPings] });
  const stop = game.watch(() => {
    if (game.world.tick < 3) return;
    stop();
    game.restart();
  });
  game.watch(() => {});
  game.step(5);
  unwatched.step(2);
  assertEquals(game.digest(), unwatched.digest());
});

Deno.test("a watcher that throws does not silence the others", () => {
  using game = Game.boot();
  let calls = 0;
  game.watch(() => {
    throw new Error("broken");
  });
  game.watch(() => calls++);
  assertThrows(() => game.step(), Error, "broken");
  assertEquals(calls, 1);
  assertThrows(() => game.watch(undefined!), RangeError, "the listener must be a function");
});
