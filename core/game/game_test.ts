import {
  assert,
  assertEquals,
  assertFalse,
  assertNotEquals,
  assertStrictEquals,
} from "@std/assert";
import {
  assertRefused,
  boot,
  Drift,
  Enemy,
  gameWith,
  Hit,
  Score,
  testRefusals,
  wrong,
} from "../fixtures_test.ts";
import { actions, every, Game, type GameBuilder, schedule, Schedules } from "../mod.ts";

const Action = actions("Action", ["jump"]);

function installSpawner(game: GameBuilder): void {
  game.world.insert(new Score());
  game.addSystem(Schedules.fixedUpdate, (world) => {
    world.resource(Score).points += 1 + world.events(Hit).length;
    world.spawn([Drift({ x: world.random.next() })]);
  }, { runIf: every(0.1) });
}

/** Plays on, and gives all that the spawner has done. */
function play(game: Game): unknown[] {
  const { world } = game;
  game.step(20);
  const entities = world.query().entities().map((entity) => world.describe(entity));
  return [world.tick, world.resource(Score).points, ...entities];
}

/** A game that logs its shutdown, and the disposal of its resource. */
function closing(log: string[], more: (game: GameBuilder) => void = () => {}): Game {
  class Connection {
    dispose(): void {
      log.push("disposed");
    }
  }
  return boot((game) => {
    game.world.insert(new Connection());
    game.addSystem(
      Schedules.shutdown,
      (world) => log.push(`shutdown ${world.hasResource(Connection)}`),
    );
    more(game);
  });
}

function fail(): never {
  throw new Error("oops");
}

Deno.test("one feature list boots independent games, which the seed decides", () => {
  const [a, b, other] = [7, 7, 8].map((seed) => boot(installSpawner, { seed })).map(play);
  assertEquals(a, b);
  assertNotEquals(a, other);
});

Deno.test("a restart is a fresh boot in the same world object", () => {
  const game = boot(installSpawner, { seed: 7 });
  const { world } = game;
  const first = play(game);
  game.send(new Hit(1));
  world.clock.timeScale = 2;
  game.pause();
  game.restart();
  assertStrictEquals(game.world, world);
  assertEquals(play(game), first);
  game.restart({ seed: 8 });
  assertEquals(play(game), play(boot(installSpawner, { seed: 8 })));
});

Deno.test("input and queries that the host kept across a restart are never silently dead", () => {
  const game = Game.boot();
  const { world } = game;
  const buttons = world.buttons(Action);
  const enemies = world.query(Enemy);
  game.restart();
  world.spawn([Enemy]);
  const uses = [() => {
    buttons.tap("jump");
    game.step();
    return world.buttons(Action).justPressed("jump");
  }, () => enemies.count() === 1];
  const outcomes = uses.map((use) => {
    try {
      return use();
    } catch (error) {
      return String(error).includes("restart");
    }
  });
  assertEquals(outcomes, [true, true], "each must work, or say that the game was restarted");
});

Deno.test("a restart shuts the old game down, unless its seed is refused", () => {
  const log: string[] = [];
  const game = closing(log);
  assertRefused(() => game.restart({ seed: NaN }), "seed");
  assertEquals(log, []);
  game.restart();
  assertEquals([log, game.disposed], [["shutdown true", "disposed"], false]);
});

Deno.test("dispose runs shutdown and then disposes the resources, once", () => {
  const log: string[] = [];
  {
    using game = closing(log);
    assertFalse(game.disposed);
  }
  const game = closing(log);
  game.dispose();
  game.dispose();
  assert(game.disposed);
  assertEquals(log, ["shutdown true", "disposed", "shutdown true", "disposed"]);
});

Deno.test("resources are disposed even if shutdown throws", () => {
  const log: string[] = [];
  const game = closing(log, (game) => game.addSystem(Schedules.shutdown, fail));
  assertRefused(() => game.dispose(), "System fail failed in shutdown: oops");
  assertEquals(log, ["shutdown true", "disposed"]);
});

Deno.test("a failed boot disposes what its features had inserted", () => {
  const log: string[] = [];
  assertRefused(() => closing(log, fail), "oops");
  assertRefused(() => closing(log, (game) => game.addSystem(Schedules.startup, fail)), "oops");
  assertEquals(log, ["disposed", "disposed"]);
});

const HOST_ACTIONS: Record<string, (game: Game) => void> = {
  "run a frame": (game) => game.frame(0),
  "step": (game) => game.step(),
  "restart": (game) => game.restart(),
};

for (const [name, act] of Object.entries(HOST_ACTIONS)) {
  Deno.test(`refuses to ${name} from a system or an each, or after dispose`, () => {
    const game: Game = gameWith(() => act(game));
    const message = `Cannot ${name} from inside a system`;
    assertRefused(() => game.step(), message);
    game.world.spawn();
    assertRefused(() => game.world.query().each(() => act(game)), message);
    game.dispose();
    assertRefused(() => act(game), `Cannot ${name}: the game was disposed`);
  });
}

Deno.test("refuses to dispose from a system, and to send or run a schedule after dispose", () => {
  const game: Game = gameWith(() => game.dispose());
  assertRefused(() => game.step(), "Cannot dispose from inside a system");
  game.dispose();
  assertRefused(() => game.send(new Hit(1)), "Cannot send an event: the game was disposed");
  assertRefused(() => game.runSchedule(schedule("Turn")), "the game was disposed");
});

testRefusals({
  "a misspelt boot option": [
    () => Game.boot(wrong({ feature: [] })),
    'Cannot boot: there is no option "feature". The options are features, seed',
  ],
  "one feature in place of a list": [
    () => Game.boot({ features: wrong(installSpawner) }),
    "Cannot boot: features must be a list, but is installSpawner",
  ],
  "a fixedDelta of 0": [
    () => Game.boot({ fixedDelta: 0 }),
    "Cannot boot: fixedDelta must be a finite number above 0, but is 0",
  ],
  "a maxStepsPerFrame of 0": [
    () => Game.boot({ maxStepsPerFrame: 0 }),
    "Cannot boot: maxStepsPerFrame must be a whole number, 1 or more, but is 0",
  ],
  "an unknown onConflict": [
    () => Game.boot({ onConflict: wrong("error") }),
    'Cannot boot: onConflict must be "warn", "throw" or "ignore", but is "error"',
  ],
  "seconds in place of a count of steps": [
    () => Game.boot().step(0.016),
    "Cannot step: count must be a whole number, 0 or more, but is 0.016",
  ],
});
