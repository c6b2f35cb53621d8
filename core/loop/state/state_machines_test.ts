import { assertEquals, assertStrictEquals } from "@std/assert";
import { assertRefused, boot, STEP, testRefusals, typed, wrong } from "../../fixtures_test.ts";
import {
  despawnOnExit,
  type Feature,
  type Game,
  onEnter,
  onExit,
  Schedules,
  states,
} from "../../mod.ts";

const Status = states("Status", ["menu", "playing", "lost"]);
const Weather = states("Weather", ["dry", "wet"]);

/** A game in the menu, that logs each enter and exit with its tick. */
function logging(feature: Feature = () => {}): { game: Game; log: string[] } {
  const log: string[] = [];
  const game = boot((game) => {
    game.addState(Status.menu).addState(Weather.dry);
    for (const state of [...Object.values(Status), Weather.wet]) {
      game.addSystem(onEnter(state), (world) => log.push(`+${state.name}@${world.tick}`))
        .addSystem(onExit(state), (world) => log.push(`-${state.name}@${world.tick}`));
    }
    feature(game);
  });
  return { game, log };
}

Deno.test("the first state is entered after startup, with no previous state", () => {
  const counts: number[] = [];
  const { game, log } = logging((game) =>
    game.addSystem(onEnter(Status.menu), (world) => counts.push(world.query().count()))
      .addSystem(Schedules.startup, (world) => world.spawn())
  );
  assertEquals([log, counts, game.world.previousState(Status)], [["+menu@0"], [1], undefined]);
  assertEquals(typed<"menu" | "playing" | "lost">()(game.world.state(Status).name), "menu");
  assertEquals(Status.won, undefined);
});

Deno.test("a change asked for in a step applies at its end, in the middle of a frame", () => {
  const seen: string[] = [];
  const { game, log } = logging((game) =>
    game.addSystem(
      Schedules.fixedUpdate,
      (world) => world.tick === 2 && world.setState(Status.lost),
    )
      .addSystem(Schedules.postPhysics, (world) => seen.push(world.state(Status).name))
  );
  game.frame(3 * STEP);
  assertEquals([seen, log.slice(1)], [["menu", "menu", "lost"], ["-menu@2", "+lost@2"]]);
  assertStrictEquals(game.world.previousState(Status), Status.menu);
});

Deno.test("a change asked for in a per-frame schedule applies before the next frame", () => {
  for (const schedule of [Schedules.frameStart, Schedules.update]) {
    const { game, log } = logging((game) =>
      game.addSystem(schedule, (world) => world.setState(Status.lost))
    );
    game.frame(3 * STEP);
    assertStrictEquals(game.world.state(Status), Status.menu);
    game.step();
    assertEquals(log.slice(1), ["-menu@3", "+lost@3"]);
  }
});

Deno.test("the host's change applies before the next frame, even in a pause", () => {
  const { game } = logging();
  game.pause();
  game.world.setState(Status.playing);
  assertEquals(game.world.state(Status).name, "menu");
  game.frame(0);
  assertStrictEquals(game.world.state(Status), Status.playing);
});

Deno.test("the last request wins, and one for the present state does nothing", () => {
  const { game, log } = logging();
  for (const requests of [[Status.lost, Status.playing], [Status.lost, Status.playing]]) {
    for (const state of requests) game.world.setState(state);
    game.step();
  }
  assertEquals(log.slice(1), ["-menu@0", "+playing@0"]);
});

Deno.test("several sets change independently", () => {
  const { game, log } = logging();
  game.world.setState(Weather.wet);
  game.step();
  assertEquals([log.slice(1), game.world.state(Status)], [["+wet@0"], Status.menu]);
});

Deno.test("an enter system may move straight on", () => {
  const { game, log } = logging((game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => world.setState(Status.playing))
      .addSystem(onEnter(Status.playing), (world) => world.setState(Status.lost))
  );
  game.step();
  assertEquals(log.slice(1), ["-menu@1", "+playing@1", "-playing@1", "+lost@1"]);
});

Deno.test("scoped entities go between exit and enter, with transient ones and children", () => {
  const counts: number[] = [];
  const { game } = logging((game) => {
    game.addSystem(Schedules.fixedUpdate, (world) => world.setState(Status.playing));
    for (const schedule of [onExit(Status.menu), onEnter(Status.playing)]) {
      game.addSystem(schedule, (world) => counts.push(world.query().count()));
    }
  });
  const { world } = game;
  const later = world.spawn([despawnOnExit(Status.playing)]);
  world.spawn([], { parent: world.spawn([despawnOnExit(Status.menu)]) });
  world.spawn([despawnOnExit(Status.menu)], { transient: true });
  game.step();
  assertEquals([counts, world.query().entities()], [[3, 1], [later]]);
});

Deno.test("a change is made whole even if an exit system throws", () => {
  const { game, log } = logging((game) =>
    game.addSystem(onExit(Status.menu), function save() {
      throw new Error("oops");
    })
  );
  game.world.spawn([despawnOnExit(Status.menu)]);
  game.world.setState(Status.lost);
  assertRefused(() => game.step(), "System save failed in onExit(Status.menu): oops");
  game.step();
  assertEquals([log.slice(1), game.world.query().count()], [["-menu@0", "+lost@0"], 0]);
});

testRefusals({
  "states that enter each other for ever": [
    () =>
      logging((game) =>
        game.addSystem(onEnter(Status.menu), (world) => world.setState(Status.lost))
          .addSystem(onEnter(Status.lost), (world) => world.setState(Status.menu))
      ).game.step(),
    "Cannot settle on a Status",
  ],
  "a set that the game has not added": [
    (world) => world.setState(Status.lost),
    "Cannot use the states Status: the game has none. Call game.addState(Status.menu)",
  ],
  "a set that is added twice": [
    () => logging((game) => game.addState(Status.lost)),
    "Cannot add the state Status.lost: the game already has a Status",
  ],
  "a state in place of its set": [
    (world) => world.state(wrong(Status.lost)),
    "is not a set of states. Pass what states() returned",
  ],
  "a name in place of a state": [
    (world) => world.setState(wrong("lost")),
    'Cannot set a state: "lost" is not a state',
  ],
  "running an enter schedule by hand": [
    (world) => world.runSchedule(onEnter(Status.lost)),
    "Cannot run the schedule onEnter(Status.lost): the engine runs that one",
  ],
  "a set with no states": [
    () => states("Status", []),
    "Cannot define states: Status needs a list of one or more names",
  ],
});
