import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import {
  actions,
  columns,
  type Feature,
  Game,
  Name,
  Schedules,
  type System,
  type World,
} from "../../mod.ts";
import { bootWithChecks } from "./boot_with_checks.ts";
import { installChecks } from "./checks.ts";
import { explore } from "./explore.ts";
import type { ExploreModule } from "./explore_module.ts";
import { exploreSeed, type SeedJob } from "./explore_seed.ts";
import { withoutDetails } from "./finding.ts";

const Action = actions("Action", ["jump", "move", "look", "unused"]);
const Speed = columns("Speed", { value: "f32" });
const controls = [{
  actions: Action,
  buttons: ["jump"],
  axes: { move: [-1, 1] as const },
  deltas: { look: 0.5 },
  seats: [0, 2],
}];

class Notes {
  count = 0;
  deep = { laps: new Map([["ann", [1, 2]]]), self: undefined as unknown };
}

class Ping {}

function rule(system: System): Feature {
  return (game) => {
    game.register({ Notes, Ping }).world.insert(new Notes());
    game.addSystem(Schedules.fixedUpdate, system, { name: "rule" });
  };
}

function play(module: ExploreModule, job: Partial<SeedJob> = {}, seed = 2) {
  return exploreSeed({ ...module }, seed, { ticks: 300, saves: 0, input: undefined, ...job });
}

Deno.test("random input has taps, holds, aims and rests, within the listed controls", async () => {
  const seen = new Set<string>();
  const features = [rule((world) => {
    for (const seat of [0, 1, 2]) {
      const { held, pressed, values, deltas } = world.input(Action, seat).capture();
      assert(Math.abs(values?.move ?? 0) <= 1 && Math.abs(deltas?.look ?? 0) <= 0.5);
      if (pressed && !held) seen.add(`tap ${pressed} ${seat}`);
      if (held && !pressed) seen.add(`hold ${held} ${seat}`);
      if (values) seen.add(`${Object.keys(values)} ${seat}`);
      if (deltas) seen.add(`${Object.keys(deltas)} ${seat}`);
    }
  })];
  const amounts = [];
  for (let seed = 1; seed <= 8; seed++) {
    const { finding, size } = await play({ features, controls }, {}, seed);
    assertEquals(finding, undefined);
    amounts.push(size.inputs);
  }
  const kinds = ["hold jump", "look", "move", "tap jump"];
  assertEquals([...seen].sort(), kinds.flatMap((kind) => [`${kind} 0`, `${kind} 2`]));
  assert(Math.max(...amounts) > 5 * Math.min(...amounts));
});

Deno.test("the player leaves the game's random stream alone, and so must a module", async () => {
  const drawn: number[] = [];
  const features = [rule((world) => drawn.push(world.random.next()))];
  await play({ features, controls, events: { ping: () => new Ping() } });
  Game.boot({ features, seed: 2 }).step(300);
  assertEquals(drawn.slice(0, 300), drawn.slice(300));
  const ping = (world: World) => world.random.chance(0.5) ? new Ping() : undefined;
  await assertRejects(() => play({ features, events: { ping } }), Error, "used world.random");
});

Deno.test("a seed stops after the game is over, or when its clock stays paused", async () => {
  const over = await play({ features: [], isOver: (world) => world.tick >= 10 });
  assertEquals(over.size.ticks, 70);
  const paused = await play({ features: [rule((world) => world.clock.paused = world.tick > 4)] });
  assertEquals(paused, { finding: undefined, size: { ticks: 5, inputs: 0 } });
});

Deno.test("a bot's input and events are shrunk, through hit-stops and double steps", async () => {
  const features = [rule((world) => {
    if (world.tick === 2) world.clock.freezeFor(0.1);
    if (world.tick === 4) world.clock.timeScale = 2;
    const notes = world.resource(Notes);
    notes.count += world.events(Ping).length;
    if (notes.count >= 3 && world.buttons(Action).justPressed("unused")) throw new Error("deep");
  })];
  function bot(world: World): object | void {
    world.axes(Action).setValue("move", world.tick % 7);
    if (world.tick % 50 === 0) world.buttons(Action).tap("unused");
    if (world.tick % 10 === 0) return new Ping();
  }
  let found = 0;
  for (const seed of [1, 2, 3, 4]) {
    const job = { ticks: 1500, saves: 2, shrinkRuns: 200 };
    const { finding, shrunk } = await play({ features, bot }, job, seed);
    if (!finding) continue;
    found++;
    assertEquals([finding.kind, shrunk!.size.inputs, shrunk!.isRepeatable], ["error", 4, true]);
  }
  assert(found > 0);
});

Deno.test("shrinking stays within its runs", async () => {
  let boots = 0;
  const countJumps = rule((world) => {
    if (world.buttons(Action).justPressed("jump")) world.resource(Notes).count++;
  });
  const module = {
    features: [() => void boots++, countJumps],
    bot: (world: World) => world.buttons(Action).tap("jump"),
    controls,
    invariants: { few: (world: World) => world.resource(Notes).count < 20 },
  };
  const { finding } = await play(module, { ticks: 3000, shrinkRuns: 7 });
  assertEquals(finding?.kind, "invariant");
  // The search, the exact run, the recording, and a replay, which restarts.
  assertEquals(boots, 7 + 5);
});

Deno.test("shrinking does not slip to another failure that needs less input", async () => {
  const features = [rule((world) => {
    const notes = world.resource(Notes);
    if (world.buttons(Action).justPressed("jump")) notes.count++;
    if (world.tick === 200) throw new Error(notes.count >= 2 ? "jumped" : "stood still");
  })];
  let seed = 1;
  for (; seed < 10; seed++) {
    if ((await play({ features, controls }, {}, seed)).finding!.message.endsWith("jumped")) break;
  }
  const { finding, shrunk } = await play({ features, controls }, { shrinkRuns: 200 }, seed);
  assertEquals(finding?.message, "System rule failed in fixedUpdate: jumped");
  assertEquals(shrunk?.size, { ticks: 200, inputs: 2 });
});

Deno.test("NaN is named by its entity and field, unless it is allowed or transient", () => {
  const step = (allowNaN: string[], change: (world: World) => void): void => {
    using game = Game.boot({ features: [rule(change), installChecks({ allowNaN })] });
    game.step();
  };
  const inColumn = (world: World) => world.spawn([Speed({ value: NaN }), new Name("kart")]);
  assertThrows(() => step([], inColumn), Error, 'Speed.value of entity 0v1 "kart" is NaN');
  step(["Speed"], inColumn);
  step([], (world) => world.spawn([Speed({ value: NaN })], { transient: true }));
  step([], (world) => world.spawn([Speed({ value: Infinity })]));
  function inMap(world: World): void {
    const { deep } = world.resource(Notes);
    deep.self = deep;
    deep.laps.get("ann")![1] = NaN;
  }
  assertThrows(() => step(["Notes.de"], inMap), Error, 'Notes.deep.laps.get("ann")[1] is NaN');
  step(["Notes.deep.laps"], inMap);
});

Deno.test("in a large world, a failure is traced back to the first NaN", async () => {
  const features = [rule((world) => {
    if (world.tick === 1) world.spawnMany(50_000, () => [Speed]);
    if (world.tick === 5) world.get(world.query(Speed).first()!, Speed).value = NaN;
    if (world.tick === 7) throw new Error("an effect of it");
  })];
  const { finding, size } = await play({ features });
  assertEquals([finding?.kind, size.ticks], ["nan", 5]);
});

Deno.test("checks change no digest, and last through a restart", async () => {
  const features = [rule((world) => world.emit(new Ping()))];
  const invariants = { early: (world: World) => world.events(Ping).length < 9 && world.tick < 20 };
  using plain = Game.boot({ features });
  using checked = await bootWithChecks({ features, invariants }, { saveAt: 3 });
  for (const game of [plain, checked]) game.step(10);
  assertEquals(checked.digest(), plain.digest());
  checked.restart();
  assertThrows(() => checked.step(20), Error, '"early" is broken');
});

Deno.test("a failed boot, an unsaveable state and a game of chance are all reported", async () => {
  const job = { saves: 2, shrinkRuns: 5 };
  function refuse(): void {
    throw new Error("no level");
  }
  const boot = await play({ features: [refuse] }, job);
  assertEquals([boot.finding?.message, boot.shrunk?.isRepeatable], ["no level", true]);

  class Unknown {}
  const unsaved = await play({ features: [({ world }) => world.insert(new Unknown())] }, job);
  assert(unsaved.finding?.message.includes("Unknown is not registered"));
  assert(unsaved.shrunk?.isRepeatable);

  let steps = 0;
  const once = await play({ features: [rule(() => assert(++steps !== 9))] }, { shrinkRuns: 5 });
  assertEquals([once.finding?.kind, once.shrunk?.isRepeatable], ["error", false]);
});

Deno.test("messages that differ in numbers or entities have one key", () => {
  const keys = ['hp of entity 3v1 "orc" is -1.5e-7 at 1, 2', "hp of entity 14v2 is NaN at 30"];
  assertEquals(new Set(keys.map(withoutDetails)).size, 1);
  assert(withoutDetails("System wave1 failed") !== withoutDetails("System wave2 failed"));
});

Deno.test("bad options and bad modules are refused by name", async () => {
  const module = "data:text/javascript,export const rules = []";
  const cases = [
    [{ seeds: 0 }, "seeds must be a whole number, 1 or more"],
    [{ seeds: 1e9 }, "the limit is 1000000"],
    [{ seeds: [0.5] }, "a seed must be"],
    [{ ticks: 1e6 }, "the limit is 100000"],
    [{ input: new Map() }, "input must be plain JSON"],
    [{ tick: 5 }, 'no option "tick"'],
    [{}, "export features must be a list or a function"],
  ] as const;
  for (const [options, message] of cases) {
    await assertRejects(() => explore({ module, workers: 0, ...options }), Error, message);
  }
  const modules = [
    [{ controls: [{ actions: Action, buttons: ["jmp"] }] }, "one of jump, move"],
    [{ controls: [{ actions: Action, axes: { move: [1, -1] } }] }, "[min, max]"],
    [{ controls: [{ actions: Action }] }, "some buttons, axes or deltas"],
    [{ events: { stray: () => new (class Stray {})() } }, "Stray is not registered"],
    [{ invariants: [() => true] }, "an object of named functions"],
  ] as const;
  for (const [exports, message] of modules) {
    await assertRejects(() => play({ features: [], ...exports } as ExploreModule), Error, message);
  }
});
