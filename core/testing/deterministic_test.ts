import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertRefused, Drift, Hit, installTypes, Score, testRefusals } from "../fixtures_test.ts";
import {
  actions,
  type Feature,
  Game,
  type Schedule,
  Schedules,
  type System,
  type World,
} from "../mod.ts";
import { assertDeterministic, type DeterminismOptions } from "./mod.ts";

function gameOf(
  makeSystem: () => System,
  schedule: Schedule = Schedules.fixedUpdate,
): DeterminismOptions {
  const feature: Feature = (game) => {
    game.world.insert(new Score());
    game.addSystem(Schedules.startup, (world) => world.spawn([Drift])).addSystem(
      schedule,
      makeSystem(),
    );
  };
  return { features: [installTypes, feature], ticks: 100 };
}

function assertCaught(options: DeterminismOptions, ...parts: string[]): void {
  const { message } = assertRefused(
    () => assertDeterministic(options),
    "The game is not deterministic",
  );
  for (const part of parts) assertStringIncludes(message, part);
}

Deno.test("a deterministic game with input, events and hit-stop passes, and gives its digest", () => {
  const Action = actions("Action", ["jump"]);
  const options = gameOf(() => (world: World) => {
    if (world.buttons(Action).justPressed("jump")) world.clock.freezeFor(0.1);
    world.resource(Score).points += world.random.next() * world.events(Hit).length;
  });
  const input = (game: Game, tick: number) => {
    game.world.buttons(Action).setPressed("jump", tick % 10 < 3);
    if (tick % 7 === 0) game.send(new Hit(tick));
  };
  const idle = Game.boot({ features: options.features });
  idle.step(100);
  assertEquals(assertDeterministic(options), idle.digest());
  const played = assertDeterministic({ ...options, input });
  assertEquals([
    played === idle.digest(),
    assertDeterministic({ ...options, input, compareEvery: 30 }),
  ], [false, played]);
});

Deno.test("it catches Math.random, and says where", () => {
  const options = gameOf(() => (world) =>
    world.tick > 40 && (world.single(Drift).z = Math.random())
  );
  assertCaught(
    options,
    "When played a second time, it differs at tick 41",
    "Drift.z of entity 0v1",
  );
});

Deno.test("it catches state in a feature's closure, even a counter that wraps", () => {
  const options = gameOf(() => {
    let count = 0;
    return (world) => (count = (count + 1) % 10) === 0 && world.resource(Score).points++;
  });
  assertCaught(
    options,
    "loaded into a fresh game at tick 17, it differs at tick 20",
    "Score.points (a resource): 2, then 1",
  );
});

Deno.test("it catches a module variable, even one that boot resets", () => {
  let count = 0;
  const options = gameOf(() => {
    count = 0;
    return (world) => world.resource(Score).points = count++;
  });
  assertCaught(options, "played a second time");
});

Deno.test("it catches a resource that was kept from boot", () => {
  const feature: Feature = (game) => {
    const score = game.world.insert(new Score());
    game.addSystem(Schedules.fixedUpdate, () => score.points++);
  };
  assertCaught({ features: [installTypes, feature], ticks: 20 }, "loaded into a fresh game");
});

Deno.test("it catches a rule in update, unless told to leave the frame rate alone", () => {
  const options = gameOf(() => (world) => world.resource(Score).points++, Schedules.update);
  assertCaught(options, "When played at 144 frames a second", "Score.points");
  assertDeterministic({ ...options, frameRates: [] });
});

testRefusals({
  "a game whose clock stops": [
    () => assertDeterministic(gameOf(() => (world) => world.clock.paused = world.tick === 5)),
    "the game's clock stopped at tick 5",
  ],
  "no features": [() => assertDeterministic({}), "pass the game's features"],
  "a save after the end": [
    () => assertDeterministic({ features: [], saveAt: [600] }),
    "plays only 600 ticks",
  ],
  "a misspelt option": [
    () => assertDeterministic({ features: [], tick: 5 } as DeterminismOptions),
    'there is no option "tick"',
  ],
});
