import { assertEquals, assertThrows } from "@std/assert";
import { boot, Enemy } from "../fixtures_test.ts";
import { Game, type GameBuilder, Schedules, type World } from "../mod.ts";
import { ecsOf } from "./layers.ts";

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

const countNew = (world: World) => world.query().added(Enemy).count();

Deno.test("each watcher sees each change once, across a restart, and takes none from the host", () => {
  using game = boot((game) => game.track(Enemy).world.spawn([Enemy]));
  const { world } = game;
  const logs: string[][] = [[], []];
  for (const log of logs) {
    game.watch(() =>
      log.push(`${countNew(world)} ${countNew(world)} ${world.removed(Enemy).length}`)
    );
  }
  game.step(2);
  assertEquals(countNew(world), 1);
  world.despawn(world.single(Enemy));
  game.step();
  game.restart();
  const expected = ["1 1 0", "0 0 0", "0 0 1", "1 1 0"];
  assertEquals(logs, [expected, expected]);
});

Deno.test("a watcher that has stopped leaves no cursor", () => {
  using game = boot((game) => game.track(Enemy));
  const stop = game.watch(() => countNew(game.world));
  const stopItself = game.watch(() => (stopItself(), countNew(game.world)));
  game.step();
  stop();
  assertEquals(ecsOf(game.world).tracking.hasReaders, false);
});

Deno.test("an onRestore hook takes no changes from the watcher that loaded", () => {
  using game = boot((game) => game.track(Enemy).onRestore(countNew).world.spawn([Enemy]));
  const save = game.save();
  const counts: number[] = [];
  game.watch(({ jumped }) => jumped ? counts.push(countNew(game.world)) : game.load(save));
  game.step();
  assertEquals([counts, countNew(game.world)], [[1], 0]);
});
