import { assert, assertEquals, assertNotEquals } from "@std/assert";
import {
  Box,
  Drift,
  Enemy,
  Health,
  Hit,
  Load,
  Score,
  Stunned,
  typedGame,
} from "../../fixtures_test.ts";
import {
  actions,
  diff,
  type Entity,
  every,
  type Feature,
  type Game,
  schedule,
  Schedules,
  states,
  tag,
  type World,
} from "../../mod.ts";

const Action = actions("Action", ["jump", "moveX"]);
const Status = states("Status", ["playing", "lost"]);
const Glow = tag("Glow", { transient: true });
class Sound {
  static readonly transient = true;
  play = () => {};
}

const install: Feature = (game) => {
  game.addState(Status.playing).world.insert(new Score());
  game.addSystem(Schedules.startup, (world) => {
    const parent = world.spawn([
      Enemy,
      Drift,
      new Health(3),
      new Box({ list: [1, new Map([["a", 1]])] }),
    ]);
    world.spawn([], { parent });
    world.spawn([], { parent });
  });
};

type Change = (world: World, entities: Entity[], game: Game) => unknown;

/** Each game steps once after its change, so that only the change tells them apart. */
function after(change: Change): Game {
  const game = typedGame(install);
  change(game.world, game.world.query().entities(), game);
  game.step();
  return game;
}

const nested = (world: World, entity: Entity) =>
  (world.get(entity, Box).value as { list: [number, Map<string, number>] }).list;

const CHANGES: Record<string, [Change, string]> = {
  "a column": [
    (world, [e]) => world.get(e, Drift).z = 1e-300,
    "Drift.z of entity 0v1: 0, then 1e-300",
  ],
  "the sign of a zero": [
    (world, [e]) => world.get(e, Drift).x = -0,
    "Drift.x of entity 0v1: 0, then -0",
  ],
  "a field": [
    (world, [e]) => world.get(e, Health).current++,
    "Health.current of entity 0v1: 3, then 4",
  ],
  "a nested value": [
    (world, [e]) => nested(world, e)[1].set("a", 2),
    'Box.value.list[1].get("a") of entity 0v1: 1, then 2',
  ],
  "a gap in an array": [
    (world, [e]) => nested(world, e).length++,
    "Box.value.list.length of entity 0v1: absent, then 3",
  ],
  "a tag": [(world, [e]) => world.add(e, Stunned), "Stunned of entity 0v1: absent"],
  "a component at its defaults": [(world, [e]) => world.add(e, Load), "Load of entity 0v1: absent"],
  "an empty entity": [(world) => world.spawn(), "entity 3v1: absent"],
  "a generation": [
    (world) => world.despawn(world.spawn()),
    "the last generation in the free row 3",
  ],
  "a parent": [(world, [, a, b]) => world.setParent(b, a), "the parent of entity 2v1"],
  "the order of children": [
    (world, [e, a]) => [world.setParent(a, undefined), world.setParent(a, e)],
    "the parent of entity 1v1",
  ],
  "a removeAfter": [
    (world, [e]) => world.add(e, Enemy, { removeAfter: 9 }),
    "the removeAfter of Enemy",
  ],
  "a resource": [(world) => world.resource(Score).points++, "Score.points (a resource): 0, then 1"],
  "a missing resource": [(world) => world.removeResource(Score), "Score (a resource)"],
  "a state": [(world) => world.setState(Status.lost), "the state Status"],
  "an event": [(_, __, game) => game.send(new Hit(1)), "Hit (recent events)"],
  "a latched button": [
    (world) => world.buttons(Action, 2).tap("jump"),
    "the input Action.jump of seat 2",
  ],
  "a latched axis": [
    (world) => world.axes(Action).setValue("moveX", 1),
    "the input Action.moveX of seat 0",
  ],
  "the random stream": [(world) => world.random.next(), "the random stream"],
  "the tick": [(_, __, game) => game.step(), "the tick: 1, then 2"],
};

for (const [name, [change, message]] of Object.entries(CHANGES)) {
  Deno.test(`the digest and diff notice ${name}`, () => {
    const plain = after(() => {});
    const changed = after(change);
    assertNotEquals(changed.digest(), plain.digest());
    const [first] = diff(plain.snapshot(), changed.snapshot());
    assert(first.message.startsWith(message), first.message);
  });
}

const NO_CHANGES: Record<string, Change> = {
  "a transient entity": (world, [parent]) =>
    world.spawn([Enemy, new Health(1)], { transient: true, parent }),
  "a transient component": (world, [e]) => world.add(e, [Glow, new Sound()], { removeAfter: 5 }),
  "a transient resource or event": (world) => [world.insert(new Sound()), world.emit(new Sound())],
  "presentation's random stream": (world) => world.transientRandom.next(),
  "frames that run no step": (_, __, game) => [game.frame(0), game.frame(0.001)],
  "what a column held before a removal": (
    world,
    [e],
  ) => [world.add(e, Load({ kilos: 9 })), world.remove(e, Load)],
  "asking about types": (
    world,
  ) => [world.query(Load).count(), world.events(Hit), world.buttons(Action, 3)],
};

for (const [name, change] of Object.entries(NO_CHANGES)) {
  Deno.test(`the digest and diff pass over ${name}`, () => {
    const plain = after(() => {});
    const changed = after(change);
    assertEquals(changed.digest(), plain.digest());
    assertEquals(diff(plain.snapshot(), changed.snapshot()), []);
  });
}

Deno.test("input and events that no step has latched are not in the digest", () => {
  const game = typedGame(install);
  const before = game.digest();
  game.world.buttons(Action).tap("jump");
  game.send(new Hit(1));
  game.pause();
  assertEquals(game.digest(), before);
  assert(/^[0-9a-f]{16}$/.test(before));
});

Deno.test("every NaN has one digest, in a column, a field or a typed array", () => {
  const digestWith = (bits: bigint) =>
    after((world, [e]) => {
      const samples = new Float64Array(BigUint64Array.of(bits).buffer);
      world.get(e, Drift).x = samples[0];
      world.get(e, Box).value = [samples[0], samples];
    }).digest();
  assertEquals(digestWith(0xfff8_0000_0000_1234n), digestWith(0x7ff8_0000_0000_0000n));
});

Deno.test("a system's timer counts, and the names of classes and functions do not", () => {
  const digestWith = (name: string, period: number) => {
    const { [name]: Type } = { [name]: class {} };
    const { [name]: system } = { [name]: () => {} };
    const game = typedGame((game) => {
      game.register({ Stable: Type }).world.insert(new Type());
      game.addSystem(Schedules.fixedUpdate, system, { runIf: every(period) });
    });
    game.step(20);
    return game.digest();
  };
  assertEquals(digestWith("a", 1), digestWith("Readable", 1));
  assertNotEquals(digestWith("a", 1), digestWith("a", 0.25));
});

Deno.test("what a schedule that the host runs has read counts", () => {
  const Turn = schedule("Turn");
  const digestOf = (order: string) => {
    const game = typedGame((game) => game.addSystem(Turn, (world) => world.events(Hit)));
    for (const act of order) act === "e" ? game.world.emit(new Hit(1)) : game.runSchedule(Turn);
    return game.digest();
  };
  assertNotEquals(digestOf("er"), digestOf("re"));
});

Deno.test("diff gives the entity, component and field, and keeps to its limit", () => {
  const game = typedGame();
  const entities = game.world.spawnMany(5, () => [new Health(1)]);
  const before = game.snapshot();
  game.world.query(Health).each((_, health) => health.current = 7);
  const found = diff(before, game.snapshot(), { limit: 2 });
  assertEquals(found.length, 2);
  assertEquals(found[1], {
    entity: entities[1],
    component: "Health",
    field: "current",
    before: 1,
    after: 7,
    message: "Health.current of entity 1v1: 1, then 7",
  });
});
