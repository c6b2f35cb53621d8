/** A game whose rules run in the fixed step must play the same under any frame deltas. */
import { assert, assertEquals } from "@std/assert";
import { actions, every, Game, onEnter, Schedules, states, type World } from "@basalt/core";
import * as fc from "fast-check";

class Ping {
  constructor(readonly tick: number) {}
}
const Action = actions("Action", ["jump", "look"]);
const Side = states("Side", ["heads", "tails"]);
const TICKS = 60;

const MOVES = {
  emit: (world: World) => world.emit(new Ping(world.tick)),
  tap: (world: World) => world.buttons(Action).tap("jump"),
  press: (world: World) => world.buttons(Action).setPressed("jump", true),
  release: (world: World) => world.buttons(Action).setPressed("jump", false),
  look: (world: World) => world.axes(Action).addDelta("look", 1),
  flip: (world: World) =>
    world.setState(world.state(Side) === Side.heads ? Side.tails : Side.heads),
  hitStop: (world: World) => world.clock.freezeFor(0.07),
  slow: (world: World) => world.clock.timeScale = 0.5,
  fast: (world: World) => world.clock.timeScale = 2,
  pause: (world: World) => world.clock.paused = true,
};
type Script = readonly { tick: number; move: keyof typeof MOVES }[];

/** Plays a script with frames of `deltas`, over and over. The host acts whenever it finds a pause. */
function play(script: Script, deltas: readonly number[]) {
  const log: string[] = [];
  const pings = { fixed: [] as Ping[], perFrame: [] as Ping[] };
  const looks = { fixed: 0, perFrame: 0 };
  const reader = (name: string) => (world: World) => {
    log.push(`${world.tick} ${name} reads ${world.events(Ping).map(({ tick }) => tick)}`);
  };
  const game = Game.boot({
    features: [(game) =>
      game.addState(Side.heads)
        .addSystem(onEnter(Side.tails), (world) => log.push(`${world.tick} tails`))
        .addSystem(Schedules.fixedUpdate, reader("early"))
        .addSystem(Schedules.fixedUpdate, reader("timed"), { runIf: every(0.3) })
        .addSystem(Schedules.fixedUpdate, (world) => {
          for (const { tick, move } of script) if (tick === world.tick) MOVES[move](world);
          if (world.tick === TICKS) world.clock.paused = true;
        })
        .addSystem(Schedules.postPhysics, reader("lazy"), { runIf: ({ tick }) => tick % 11 === 0 })
        .addSystem(Schedules.postPhysics, (world) => {
          log.push(JSON.stringify([
            world.clock.elapsed,
            world.state(Side).name,
            world.input(Action).capture(),
            world.buttons(Action).justReleased("jump"),
            world.tick % 5 === 0 && world.buffer(Action).consume("jump"),
          ]));
          pings.fixed.push(...world.events(Ping));
          looks.fixed += world.axes(Action).delta("look");
        })
        .addSystem(Schedules.update, (world) => {
          pings.perFrame.push(...world.events(Ping));
          looks.perFrame += world.axes(Action).delta("look");
        })],
  });
  const { world } = game;
  for (let frame = 0; world.tick < TICKS; frame++) {
    assert(frame < 100_000, `the game is stuck at tick ${world.tick}`);
    if (world.clock.paused) {
      log.push(`${world.tick} paused`);
      game.send(new Ping(-world.tick));
      MOVES.look(world);
      for (const dt of deltas) game.frame(dt);
      game.resume();
      MOVES.tap(world);
    }
    game.frame(deltas[frame % deltas.length]);
  }
  assertEquals([pings.perFrame, looks.perFrame], [pings.fixed, looks.fixed]);
  return log;
}

Deno.test("events, taps, pauses and hit-stops give one log under any frame deltas", async () => {
  const move = fc.constantFrom(...Object.keys(MOVES) as (keyof typeof MOVES)[]);
  const script = fc.array(fc.record({ tick: fc.integer({ min: 1, max: TICKS }), move }), {
    maxLength: 60,
    size: "max",
  });
  const delta = fc.oneof(
    fc.constantFrom(1 / 15, 1 / 60, 1 / 144, 1 / 1000, 1),
    fc.integer({ min: 500, max: 100_000 }).map((microseconds) => microseconds / 1e6),
  );
  const deltas = fc.tuple(fc.array(fc.oneof(delta, fc.constant(0)), { maxLength: 12 }), delta);
  await fc.assert(
    fc.property(script, deltas, (script, [some, last]) => {
      assertEquals(play(script, [...some, last]), play(script, [1 / 60]));
    }),
    { seed: 1, numRuns: 300 },
  );
});
