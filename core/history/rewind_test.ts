import { assert, assertEquals, assertFalse, assertNotEquals, assertThrows } from "@std/assert";
import { Hit, Score, typedGame } from "../fixtures_test.ts";
import {
  actions,
  type Feature,
  type Game,
  GameRandom,
  schedule,
  Schedules,
  type Snapshot,
  states,
} from "../mod.ts";

const Action = actions("Action", ["jump", "moveX"]);
const Status = states("Status", ["day", "night"]);
const Turn = schedule("Turn");

/** Folds everything that a host can do into the score. */
const rules: Feature = (game) => {
  game.addState(Status.day).world.insert(new Score());
  function fold(amount: number) {
    const score = game.world.resource(Score);
    score.points = (score.points * 1.01 + amount) % 1e6;
  }
  game.addSystem(Turn, () => fold(5)).addSystem(Schedules.fixedUpdate, (world) => {
    fold(Number(world.buttons(Action).justPressed("jump")) + world.axes(Action).value("moveX"));
    fold(world.random.next() + Number(world.state(Status) === Status.night));
    for (const hit of world.events(Hit)) fold(hit.id);
  });
};

function actAtRandom(game: Game, random: GameRandom) {
  const { world } = game;
  const acts = [
    () => game.frame([0.004, 0.016, 0.05][Math.floor(random.next() * 3)]),
    () => game.step(3),
    () => game.step(),
    () => world.buttons(Action).setPressed("jump", random.next() < 0.5),
    () => world.axes(Action).setValue("moveX", random.next()),
    () => game.send(new Hit(random.next())),
    () => game.runSchedule(Turn),
    () => world.setState(random.next() < 0.5 ? Status.day : Status.night),
    () => world.clock.paused = random.next() < 0.2,
    () => world.clock.timeScale = 0.5 + random.next(),
  ];
  acts[Math.floor(random.next() * acts.length)]();
}

for (const from of ["snapshot", "seed"] as const) {
  Deno.test(`a recording from the ${from} goes on through rewinds, and replays to the end`, () => {
    for (let seed = 0; seed < 10; seed++) {
      const random = new GameRandom(seed);
      const game = typedGame(rules);
      const recorder = game.record({ from, digestEvery: 1 });
      const past: Snapshot[] = [game.snapshot()];
      for (let act = 0; act < 300; act++) {
        actAtRandom(game, random);
        if (random.next() < 0.3) past.push(game.snapshot());
        if (random.next() > 0.05) continue;
        past.length = Math.max(1, past.length - Math.floor(random.next() * 5));
        game.rewind(past.at(-1)!);
        assertEquals(game.digest(), past.at(-1)!.digest());
      }
      assert(recorder.active);
      const other = typedGame(rules);
      assertEquals(other.replay(recorder.stop()).divergence?.message, undefined);
      assertEquals(other.digest(), game.digest());
    }
  });
}

Deno.test("a rewind to before a recorder's start ends it, with all that it had", () => {
  const game = typedGame(rules);
  const start = game.snapshot();
  game.step(5);
  const recorder = game.record();
  game.step(5);
  const last = game.digest();
  game.rewind(start);
  assertFalse(recorder.active);
  assertEquals(game.replay(recorder.bytes()).divergence, undefined);
  assertEquals(game.digest(), last);
});

Deno.test("only a snapshot from the game's own past can be rewound to", () => {
  const game = typedGame(rules);
  function assertNotPast(snapshot: Snapshot) {
    const before = game.digest();
    assertThrows(() => game.rewind(snapshot), Error, "Cannot rewind: the snapshot is not from");
    assertEquals(game.digest(), before);
  }
  function stepAndKeep() {
    game.step(5);
    return game.snapshot();
  }
  const [first, second, undone] = [stepAndKeep(), stepAndKeep(), stepAndKeep()];
  game.rewind(second);
  const later = [stepAndKeep(), stepAndKeep()];
  assertNotPast(undone);
  game.rewind(later[0]);
  assertNotPast(undone);
  assertNotPast(later[1]);
  game.rewind(first);
  assertNotPast(later[0]);
  assertNotPast(typedGame(rules).snapshot());

  game.restore(undone);
  game.step();
  assertNotEquals(game.digest(), undone.digest());
  game.rewind(undone);
  assertEquals(game.digest(), undone.digest());
  assertNotPast(first);
  game.load(game.save());
  assertNotPast(undone);
  const beforeRestart = game.snapshot();
  game.restart();
  assertNotPast(beforeRestart);
  assertThrows(() => game.rewind(game.save() as never), TypeError, "is not a snapshot");
});

Deno.test("a rewind runs onRewind in place of onRestore, where a feature has one", () => {
  const calls: string[] = [];
  const game = typedGame((game) =>
    game.onRestore(() => calls.push("cache"))
      .onRestore(() => calls.push("rebuild"), { onRewind: () => calls.push("mend") })
  );
  game.watch(({ jumped }) => calls.push(`jumped ${jumped}`));
  const snapshot = game.snapshot();
  game.rewind(snapshot);
  assertEquals(calls.splice(0), ["cache", "mend", "jumped true"]);
  game.restore(snapshot);
  assertEquals(calls, ["cache", "rebuild", "jumped true"]);
});
