import { assert, assertEquals, assertFalse } from "@std/assert";
import {
  assertRefused,
  Box,
  Hit,
  installTypes,
  Score,
  typedGame,
  wrong,
} from "../../fixtures_test.ts";
import {
  actions,
  diff,
  type Feature,
  Game,
  type RecordOptions,
  schedule,
  Schedules,
  states,
  type World,
} from "../../mod.ts";
import { readRecording, writeRecording } from "./recording.ts";
import { SIMULATION_REVISION } from "./revision.ts";

const Action = actions("Action", ["jump", "moveX", "lookX"]);
const Status = states("Status", ["day", "night"]);
const Turn = schedule("Turn");

/** Folds everything that a host can do into the score. `slip` is a change of the rules. */
function rules(slip: (world: World) => number = () => 0): Feature {
  const fold = (world: World, amount: number) => {
    const score = world.resource(Score);
    score.points = (score.points * 1.01 + amount) % 1e6;
  };
  return (game) => {
    game.addState(Status.day).world.insert(new Score());
    game.addSystem(Schedules.fixedUpdate, (world) => {
      const buttons = world.buttons(Action);
      const axes = world.axes(Action, 1);
      fold(world, Number(buttons.justPressed("jump")) + 2 * Number(buttons.justReleased("jump")));
      fold(world, axes.value("moveX") + axes.delta("lookX") + world.random.next() + slip(world));
      for (const hit of world.events(Hit)) fold(world, (hit as { id: number }).id++);
    }).addSystem(Schedules.update, (world) => fold(world, world.dt)).addSystem(
      Turn,
      (world) => fold(world, 5),
    );
  };
}

function play(game: Game, frames: number): void {
  const { world } = game;
  for (let frame = 0; frame < frames; frame++) {
    world.buttons(Action).setPressed("jump", frame % 9 < 4);
    world.axes(Action, 1).setValue("moveX", frame >> 4);
    if (frame % 5 === 0) world.axes(Action, 1).addDelta("lookX", 0.25);
    if (frame % 11 === 0) game.send(new Hit(frame));
    if (frame % 31 === 3) world.clock.freezeFor(0.04);
    if (frame % 37 === 5) game.runSchedule(Turn);
    if (frame % 43 === 7) world.setState(frame % 2 ? Status.night : Status.day);
    if (frame % 53 === 9) world.clock.timeScale = 1 + frame % 2;
    world.clock.paused = frame % 50 > 46;
    game.frame([0.004, 0.016, 0.016, 0.05][frame % 4]);
  }
}

function recorded(options?: RecordOptions): { bytes: Uint8Array; game: Game } {
  const game = Game.boot({ features: [installTypes, rules()], seed: "other" });
  const recorder = game.record(options);
  play(game, 200);
  game.runSchedule(Turn);
  return { bytes: recorder.stop(), game };
}

for (const from of ["snapshot", "seed"] as const) {
  Deno.test(`a replay from the ${from} reproduces all that the host did`, () => {
    const { bytes, game } = recorded({ from });
    const other = typedGame(rules());
    play(other, 30);
    const replay = other.replay(bytes);
    assertEquals([replay.divergence, replay.done, replay.lastTick], [
      undefined,
      true,
      game.world.tick,
    ]);
    assertEquals(other.world.resource(Score), game.world.resource(Score));
  });
}

Deno.test("what presentation does to the clock replays with it and without it", () => {
  const juice: Feature = (game) =>
    game.addSystem(Schedules.update, ({ clock, tick }) => {
      if (tick % 9 === 0 && tick !== seen) clock.freezeFor(0.05);
      if (tick === 30 && tick !== seen) clock.paused = true;
      seen = tick;
    });
  const plain: Feature = (game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => world.random.next());
  let seen = 0;
  const game = typedGame(plain, juice);
  const recorder = game.record();
  for (let frame = 0; frame < 120; frame++) {
    game.resume();
    game.step();
  }
  assert(game.world.tick < 100);
  for (const other of [typedGame(plain), typedGame(plain, juice)]) {
    assertEquals(other.replay(recorder.stop()).divergence?.message, undefined);
  }
});

Deno.test("a recording can start mid-game, be read while it runs, and be empty", () => {
  const game = typedGame(rules());
  play(game, 34);
  const recorder = game.record();
  for (let round = 0; round < 3; round++) {
    const other = typedGame(rules());
    assertEquals([other.replay(recorder.bytes()).divergence, other.digest()], [
      undefined,
      game.digest(),
    ]);
    play(game, 45);
  }
});

Deno.test("a divergence names the first tick that it can, and diff the field", () => {
  const slipping = () => typedGame(rules((world) => Number(world.tick === 100)));
  const coarse = slipping().replay(recorded().bytes).divergence!;
  assertEquals([coarse.tick, coarse.agreedTick], [120, 60]);

  const { bytes } = recorded({ digestEvery: 1 });
  const fine = slipping().replay(bytes).divergence!;
  assertEquals([fine.tick, fine.agreedTick], [100, 99]);
  assert(fine.message.startsWith("The replay diverged at tick 100: its digest is"));
  const good = typedGame(rules());
  good.replay(bytes, { untilTick: 100 });
  assertEquals(diff(good.snapshot(), fine.snapshot)[0].field, "points");
});

Deno.test("another start diverges at once, and check: false plays on", () => {
  const { bytes, game } = recorded({ from: "seed" });
  const other = typedGame(rules(), (game) => game.world.insert(new Box()));
  assertEquals(
    other.replay(bytes).divergence?.message.slice(0, 60),
    "The replay diverged at tick 0: it starts from another state.",
  );
  assertEquals(other.replay(bytes, { check: false }).divergence, undefined);
  assertEquals(other.world.resource(Score), game.world.resource(Score));
});

Deno.test("a change after the last digest, or one that the host makes directly, is caught at the end", () => {
  const game = typedGame(rules());
  const recorder = game.record();
  game.step(10);
  game.world.spawn();
  assertEquals(typedGame(rules()).replay(recorder.stop()).divergence?.tick, 10);
});

Deno.test("a replay can be stepped, ignores live input, and can itself be recorded", () => {
  const { bytes, game } = recorded();
  const other = typedGame(rules());
  const replay = other.replay(bytes, { untilTick: 0 });
  const recorder = other.record();
  do {
    other.world.buttons(Action).tap("jump");
    other.send(new Hit(1));
  } while (replay.next());
  assertEquals([replay.divergence, other.digest()], [undefined, game.digest()]);
  assertEquals(typedGame(rules()).replay(recorder.stop()).divergence, undefined);
});

Deno.test("watchers hear of each frame of a stepped replay", () => {
  const game = typedGame(rules());
  const replay = game.replay(recorded().bytes, { untilTick: 10 });
  const heard: number[] = [];
  const played: number[] = [];
  game.watch(() => heard.push(game.world.tick));
  for (let frame = 0; frame < 20; frame++) {
    replay.next();
    played.push(game.world.tick);
  }
  assertEquals(heard, played);
});

Deno.test("a system's error comes back in the replay, which can go on past it", () => {
  const buggy = () =>
    typedGame(rules((world) => {
      if (world.tick === 5) throw new Error("the bug");
      return 0;
    }));
  const game = buggy();
  const recorder = game.record({ digestEvery: 1 });
  assertRefused(() => game.step(9), "the bug");
  game.step(3);
  const other = buggy();
  const replay = other.replay(recorder.stop(), { untilTick: 4 });
  assertRefused(() => replay.next(), "the bug");
  while (replay.next());
  assertEquals([replay.divergence, other.digest()], [undefined, game.digest()]);
});

Deno.test("a recorder ends, and keeps what it has, before a restore, a restart or a dispose", () => {
  for (
    const jump of [
      (game: Game) => game.load(game.save()),
      (game: Game) => game.restart(),
      (game: Game) => game.dispose(),
    ]
  ) {
    const game = typedGame(rules());
    const recorder = game.record();
    game.step(7);
    jump(game);
    assertFalse(recorder.active);
    const replay = typedGame(rules()).replay(recorder.stop());
    assertEquals([replay.divergence, replay.lastTick], [undefined, 7]);
  }
});

Deno.test("an event that cannot be captured fails the recording, and not the game", () => {
  const game = typedGame(rules());
  const recorder = game.record();
  game.send(new Box(() => {}));
  game.step(3);
  assertEquals([game.world.tick, recorder.active], [3, false]);
  assertRefused(
    () => recorder.stop(),
    "Box.value (a sent event) cannot be captured: it is a function",
  );
});

Deno.test("a recording that does not fit is refused, and leaves the game as it was", () => {
  const { bytes, game: source } = recorded({ from: "seed" });
  const cases: [Game, Uint8Array, string][] = [
    [typedGame(rules()), bytes.slice(0, 200), "it is truncated"],
    [typedGame(rules()), source.save(), "it is a save, not a recording"],
    [
      typedGame((game) => game.addState(Status.day)),
      bytes,
      'it runs the schedule "Turn", and this game has 0',
    ],
    [Game.boot({ maxStepsPerFrame: 2 }), bytes, "its maxStepsPerFrame is 16, but this game's is 2"],
  ];
  for (const [game, file, message] of cases) {
    game.step(3);
    const before = game.save();
    assertRefused(() => game.replay(file), `Cannot replay the recording: ${message}`);
    assertEquals(game.save(), before);
  }
});

Deno.test("misuse of a recorder or a replay is refused", () => {
  const { bytes, game } = recorded();
  assertRefused(() => game.record({ from: "seed" }), "the game has moved on since boot");
  assertRefused(() => game.record({ from: wrong("start") }), 'from must be "snapshot" or "seed"');
  assertRefused(
    () => game.record({ digestEvery: 0 }),
    "digestEvery must be a whole number, 1 or more",
  );
  const replay = game.replay(bytes, { untilTick: 5 });
  game.step();
  assertRefused(() => replay.next(), "the game was run, restored or restarted in between");
});

Deno.test("a recording that is read and written again keeps its revision", () => {
  const recording = readRecording(recorded().bytes);
  assertEquals(recording.revision, SIMULATION_REVISION);
  for (const revision of [1, SIMULATION_REVISION + 1]) {
    assertEquals(readRecording(writeRecording({ ...recording, revision })).revision, revision);
  }
});
