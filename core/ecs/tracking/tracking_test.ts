import { assertEquals } from "@std/assert";
import {
  assertRefused,
  boot,
  Crate,
  Drift,
  Enemy,
  Health,
  Score,
  wrong,
} from "../../fixtures_test.ts";
import {
  type ComponentType,
  type Entity,
  every,
  type Game,
  onEnter,
  relation,
  rowOf,
  schedule,
  Schedules,
  states,
  type System,
  type SystemOptions,
  type World,
} from "../../mod.ts";
import { MAX_SHORT_LIVED } from "./removals.ts";

const changed = (world: World, type: ComponentType) => world.query().changed(type).entities();
const added = (world: World, type: ComponentType) => world.query().added(type).entities();

function tracking(...types: ComponentType[]): World {
  return boot((game) => game.track(...types)).world;
}

function gameReading(system: System, options: SystemOptions = {}): Game {
  return boot((game) =>
    game.track(Drift, Health).addSystem(Schedules.fixedUpdate, system, options)
  );
}

Deno.test("an untracked type is an error that names the fix", () => {
  const world = tracking(Crate);
  const entity = world.spawn([Enemy]);
  for (
    const action of [
      () => world.query().changed(Enemy),
      () => world.query().added(Enemy),
      () => world.removed(Enemy),
      () => world.markChanged(entity, Enemy),
    ]
  ) assertRefused(action, "Enemy: it is not tracked. Call game.track(Enemy) in a feature");
  assertRefused(() => tracking(wrong([Drift])), "as a component type");
  assertRefused(() => world.markChanged(wrong("hero"), Crate), "Cannot mark a change");
});

Deno.test("a resource is refused as soon as it is known to be one", () => {
  const message = "Score: it is a resource, and change detection covers only components";
  const insert = (world: World) => world.insert(new Score());
  boot((game) => {
    insert(game.world);
    assertRefused(() => game.track(Drift, Score), message);
    assertRefused(() => changed(game.world, Drift), "it is not tracked");
  });
  assertRefused(
    () => boot((game) => game.track(Score).addSystem(Schedules.startup, insert)),
    message,
  );
  for (const world of [tracking(Score), tracking()]) {
    insert(world);
    assertRefused(() => changed(world, Score), message);
    assertRefused(() => world.removed(Score), message);
    assertRefused(() => world.markChanged(world.spawn(), Score), message);
  }
});

Deno.test("a second type is refused, and uses up no answer", () => {
  const world = tracking(Drift, Health);
  const entity = world.spawn([Drift]);
  const both = wrong([Drift, Health]) as [ComponentType];
  const message = "it takes one type, and no target";
  assertRefused(() => world.query().changed(...both), message);
  assertRefused(() => world.query().added(...both), message);
  assertRefused(() => world.removed(...both), message);
  assertRefused(() => world.markChanged(entity, ...both), message);
  assertEquals(changed(world, Drift), [entity]);
});

Deno.test("a reader that was told of an entity is told of its removal, whenever it first asks", () => {
  for (const ask of [added, changed]) {
    for (const schedule of [Schedules.fixedUpdate, Schedules.update]) {
      const ticks: number[] = [];
      const runIf = (world: World) =>
        ask(world, Enemy).length > 0 || world.removed(Enemy).length > 0;
      const game = boot((game) =>
        game.track(Enemy).addSystem(schedule, (world) => ticks.push(world.tick), { runIf })
      );
      const entity = game.world.spawn([Enemy]);
      game.step();
      ask(game.world, Enemy);
      game.world.despawn(entity);
      game.step(3);
      assertEquals([ticks, game.world.removed(Enemy)], [[1, 2], [entity]]);
    }
  }
});

Deno.test("a value that is written back, or written again, has not changed", () => {
  const world = tracking(Drift, Health);
  const entity = world.spawn([Drift({ x: NaN }), new Health(3)]);
  assertEquals([changed(world, Drift), changed(world, Health)], [[entity], [entity]]);
  world.get(entity, Drift).z = 5;
  world.add(entity, [Drift({ x: NaN, z: -0 }), new Health(3)]);
  assertEquals([changed(world, Drift), changed(world, Health)], [[], []]);
  world.columns(Drift).z[rowOf(entity)] = 5;
  world.get(entity, Health).current = 2;
  assertEquals([changed(world, Drift), changed(world, Health)], [[entity], [entity]]);
});

Deno.test("a class is compared one level deep, and markChanged covers the rest", () => {
  class Bag {
    items = ["rope"];
    note?: string;
  }
  const world = tracking(Bag);
  const entity = world.spawn([new Bag()]);
  const bag = world.get(entity, Bag);
  const steps: [() => unknown, boolean][] = [
    [() => {}, true],
    [() => bag.items.push("lamp"), false],
    [() => world.markChanged(entity, Bag), true],
    [() => bag.items = ["rope"], true],
    [() => bag.items = ["rope"], false],
    [() => bag.items.pop(), false],
    [() => (bag.items.push("map"), bag.items = [...bag.items]), false],
    [() => bag.note = "heavy", true],
    [() => delete bag.note, true],
    [() => bag.note = undefined, false],
  ];
  for (const [act, isChange] of steps) {
    act();
    assertEquals(changed(world, Bag), isChange ? [entity] : [], String(act));
  }
});

Deno.test("a class with a codec is compared by what it encodes", () => {
  class Safe {
    #coins = 0;
    opened = 0;
    add = () => this.#coins++;
    count = () => this.#coins;
  }
  const codec = { encode: (safe: Safe) => safe.count(), decode: () => new Safe() };
  const { world } = boot((game) => game.track(Safe).register({ Safe: { type: Safe, codec } }));
  const entity = world.spawn([new Safe()]);
  changed(world, Safe);
  world.get(entity, Safe).opened++;
  assertEquals(changed(world, Safe), []);
  world.get(entity, Safe).add();
  assertEquals(changed(world, Safe), [entity]);
});

Deno.test("a relation changes when its targets do", () => {
  const Aims = relation("Aims", { exclusive: true });
  const world = tracking(Aims);
  const [tower, near, far] = world.spawnMany(3, () => []);
  const seen = [near, near, far].map((target) => {
    world.add(tower, Aims(target));
    return [changed(world, Aims), world.removed(Aims)];
  });
  assertEquals(seen, [[[tower], []], [[], []], [[tower], []]]);
  world.despawn(far);
  assertEquals(world.removed(Aims), [tower]);
});

Deno.test("removing and adding again, or reusing a row, is a removal and an addition", () => {
  const world = tracking(Drift);
  const ask = () => [world.removed(Drift), added(world, Drift), changed(world, Drift)];
  const [kept, old] = world.spawnMany(2, () => [Drift]);
  assertEquals(ask(), [[], [kept, old], [kept, old]]);
  for (let round = 0; round < 2; round++) {
    world.remove(kept, Drift);
    world.add(kept, Drift);
  }
  world.despawn(old);
  const brief = world.spawn([Drift]);
  world.despawn(brief);
  const young = world.spawn([Drift]);
  assertEquals(rowOf(young), rowOf(old));
  assertEquals(ask(), [[kept, old, brief], [kept, young], [kept, young]]);
});

Deno.test("an answer lasts for the run, and a system sees its own later writes in its next", () => {
  const counts: number[][] = [];
  const game = gameReading((world) => {
    const first = changed(world, Drift);
    world.query(Drift).each((_, drift) => drift.x = 1);
    if (world.tick === 3) world.markChanged(world.query(Drift).single(), Drift);
    counts.push([first.length, world.query(Drift).changed(Drift).count()]);
  });
  game.world.spawn([Drift]);
  game.step(5);
  assertEquals(counts, [[1, 1], [1, 1], [0, 0], [1, 1], [0, 0]]);
});

Deno.test("a gated system sees each change once, and so does one that asks only now and then", () => {
  const ticks: number[] = [];
  const read = (world: World) => changed(world, Drift).forEach(() => ticks.push(world.tick));
  for (
    const game of [
      gameReading(read, { runIf: every(0.5) }),
      gameReading((world) => world.tick % 30 === 0 && read(world)),
    ]
  ) {
    const entity = game.world.spawn([Drift]);
    game.step(35);
    game.world.get(entity, Drift).x = 1;
    game.step(85);
    assertEquals(ticks.splice(0), [30, 60]);
  }
});

Deno.test("what a condition reads counts as seen only when the system runs", () => {
  const ticks: number[] = [];
  const hasNews = (world: World) => changed(world, Drift).length + world.removed(Drift).length > 0;
  const game = gameReading((world) => ticks.push(world.tick), {
    runIf: [hasNews, (world) => world.tick % 3 === 0],
  });
  const entity = game.world.spawn([Drift]);
  game.step(9);
  game.world.despawn(entity);
  game.step(9);
  assertEquals(ticks, [3, 12]);
});

Deno.test("a condition before every collects the removals of the first period", () => {
  const counts: number[] = [];
  const game = gameReading((world) => counts.push(world.removed(Drift).length), {
    runIf: [(world) => (world.removed(Drift), true), every(0.5)],
  });
  for (let tick = 0; tick < 60; tick++) {
    const entity = game.world.spawn([Drift]);
    game.step();
    game.world.despawn(entity);
  }
  assertEquals(counts, [29, 30]);
});

Deno.test("a system that throws has seen what it asked for, and no more", () => {
  const counts: number[] = [];
  const game = gameReading((world) => {
    counts.push(changed(world, Drift).length);
    if (world.tick === 1) throw new Error("Broken");
    counts.push(changed(world, Health).length);
  });
  game.world.spawn([Drift, new Health(1)]);
  assertRefused(() => game.step(), "Broken");
  game.step();
  assertEquals(counts, [1, 0, 1]);
});

Deno.test("one query object gives each system and the host its own answer, with its filters", () => {
  const seen: Entity[][] = [];
  let read!: (world: World) => unknown;
  const game = boot((game) => {
    game.track(Drift, Health);
    const query = game.world.query(Drift).changed(Drift).added(Health).without(Enemy);
    read = () => seen.push(query.entities());
    game.addSystem(Schedules.fixedUpdate, read).addSystem(Schedules.postPhysics, read);
  });
  const { world } = game;
  const both = world.spawn([Drift, new Health(1)]);
  world.spawn([Drift]);
  world.spawn([Drift, new Health(1), Enemy]);
  game.step();
  read(world);
  read(world);
  game.step();
  read(world);
  assertEquals(seen, [[both], [both], [both], [both], [], [], []]);
});

Deno.test("the host may ask again while it visits an answer", () => {
  const world = tracking(Drift);
  world.spawnMany(3, () => [Drift]);
  const counts: number[] = [];
  world.query().changed(Drift).each(() => counts.push(changed(world, Drift).length));
  assertEquals([counts, changed(world, Drift)], [[3, 3, 3], []]);
});

Deno.test("startup, onEnter and custom schedules each see what they have not", () => {
  const Door = states("Door", ["shut", "open"]);
  const Audit = schedule("Audit");
  const log: string[] = [];
  const reader = (name: string) => (world: World) =>
    log.push(`${name} ${added(world, Drift).length}`);
  const game = boot((game) =>
    game.track(Drift).addState(Door.shut)
      .addSystem(Schedules.startup, (world) => world.spawn([Drift]))
      .addSystem(Schedules.startup, reader("startup"))
      .addSystem(onEnter(Door.shut), reader("shut"))
      .addSystem(Audit, reader("audit"))
      .addSystem(Schedules.fixedUpdate, (world) => world.tick === 2 && world.runSchedule(Audit))
      .addSystem(Schedules.update, (world) => world.tick === 1 && world.runSchedule(Audit))
  );
  game.runSchedule(Audit);
  game.world.spawnMany(2, () => [Drift]);
  for (const state of [Door.open, Door.shut]) {
    game.world.setState(state);
    game.step();
  }
  // The run from update has its own cursor, and takes nothing from the run in the second step.
  assertEquals(log, ["startup 1", "shut 1", "audit 1", "audit 3", "shut 2", "audit 2"]);
});

Deno.test("an entity that takes a row in the middle of a run is not in that run's answer", () => {
  const Pause = schedule("Pause");
  const seen: Entity[][] = [];
  const game = gameReading((world) => {
    for (const entity of changed(world, Drift)) world.despawn(entity);
    world.runSchedule(Pause);
    world.spawn([Drift]);
    world.runSchedule(Pause);
    seen.push(changed(world, Drift));
  });
  game.world.spawn([Drift]);
  game.step();
  assertEquals(seen, [[]]);
});

Deno.test("an observer may mark a change, but not ask", () => {
  const { world } = boot((game) =>
    game.track(Drift)
      .observe(Enemy, { onAdd: (world, entity) => world.markChanged(entity, Drift) })
      .observe(Health, { onAdd: (world) => changed(world, Drift) })
  );
  const entity = world.spawn([Drift]);
  changed(world, Drift);
  world.add(entity, Enemy);
  assertRefused(() => world.add(entity, new Health(1)), "Cannot use changed on Drift in an obs");
  assertEquals(changed(world, Drift), [entity]);
});

Deno.test("a reader that stays away keeps every removal that it can know of, and bounded others", () => {
  const world = tracking(Enemy);
  const known = world.spawnMany(2, () => [Enemy]);
  world.removed(Enemy);
  world.despawn(known[0]);
  const parent = world.spawn();
  world.spawnMany(MAX_SHORT_LIVED + 1, () => [Enemy], { parent });
  world.despawn(parent);
  world.despawn(known[1]);
  assertEquals(world.removed(Enemy), known);
  const brief = world.spawn([Enemy]);
  world.despawn(brief);
  assertEquals(world.removed(Enemy), [brief]);
});
