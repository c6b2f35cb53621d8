/** Cases that have bitten other engines. */
import { assert, assertEquals, assertFalse, assertStrictEquals, assertThrows } from "@std/assert";
import {
  actions,
  columns,
  Game,
  type GameBuilder,
  MAX_ENTITIES,
  onEnter,
  rowOf,
  Schedules,
  states,
  SystemError,
  tag,
  type World,
} from "@basalt/core";
import { Transform } from "@basalt/scene";

class Health {
  constructor(public current: number) {}
}
class Ping {}
const A = tag("A");
const B = tag("B");
const Fuel = columns("Fuel", { litres: "f64" });

function boot(feature: (game: GameBuilder) => void): Game {
  return Game.boot({ features: [feature] });
}

Deno.test("despawn A and spawn B into its slot, 100,000 times over: A stays dead", () => {
  const { world } = Game.boot();
  const a = world.spawn([A]);
  for (let round = 0, last = a; round < 100_000; round++) {
    world.despawn(last);
    last = world.spawn([A]);
    world.despawn(a);
    assert(rowOf(last) === rowOf(a) && world.isAlive(last));
    assertFalse(world.isAlive(a) || world.has(a, A));
  }
});

Deno.test("frames that run 0, 0 and 3 fixed steps: an event, and a tap, are each seen once", () => {
  const Action = actions("Action", ["jump"]);
  const seen: Record<string, number[][]> = {};
  const game = boot((game) => {
    for (const schedule of [Schedules.fixedUpdate, Schedules.update]) {
      seen[schedule.name] = [];
      game.addSystem(schedule, (world) => {
        const taps = Number(world.buttons(Action).justPressed("jump"));
        seen[schedule.name].push([world.events(Ping).length, taps]);
      });
    }
  });
  game.send(new Ping());
  game.world.buttons(Action).tap("jump");
  for (const steps of [0.25, 0.25, 2.5]) game.frame(steps / 60);
  assertEquals(seen, { fixedUpdate: [[1, 1], [0, 0], [0, 0]], update: [[0, 0], [0, 0], [1, 1]] });
});

Deno.test("a pause, a hit-stop and a state change land on the same tick at 15, 60 and 144 frames a second", () => {
  const Status = states("Status", ["playing", "lost"]);
  for (const rate of [15, 60, 144]) {
    const lostAt: number[] = [];
    const ticksLost: number[] = [];
    const game = boot((game) =>
      game.addState(Status.playing)
        .addSystem(onEnter(Status.lost), (world) => lostAt.push(world.tick))
        .addSystem(Schedules.fixedUpdate, (world) => {
          if (world.state(Status) === Status.lost) ticksLost.push(world.tick);
          if (world.tick === 7) world.clock.freezeFor(1.25);
          if (world.tick === 41) world.setState(Status.lost);
          if (world.tick === 49) world.clock.paused = true;
        })
    );
    const ticks = [1, 2, 3].map(() => {
      for (let frame = 0; frame < rate; frame++) game.frame(1 / rate);
      return game.world.tick;
    });
    assertEquals([ticks, lostAt, ticksLost[0]], [[7, 45, 49], [41], 42], `at ${rate} a second`);
  }
});

Deno.test("A's onRemove removes B: the entity is in neither query", () => {
  const { world } = boot((game) =>
    game.observe(A, { onRemove: (world, entity) => world.remove(entity, B) })
  );
  const entity = world.spawn([A, B]);
  const counts = () => [A, B].map((type) => world.query(type).count());
  assertEquals(counts(), [1, 1]);
  world.remove(entity, A);
  assertEquals([counts(), world.isAlive(entity)], [[0, 0], true]);
});

Deno.test("despawn the middle of three generations: the root has no children", () => {
  const { world } = Game.boot();
  const root = world.spawn();
  const middle = world.spawn([], { parent: root });
  world.spawn([], { parent: middle });
  world.despawn(middle);
  assertEquals([world.childrenOf(root), world.query().entities()], [[], [root]]);
});

Deno.test("a query with only without gives no dead entities", () => {
  const { world } = Game.boot();
  const query = world.query().without(A);
  const [plain, doomed, tagged] = [[], [B], [A]].map((parts) => world.spawn(parts));
  assertEquals(query.entities(), [plain, doomed]);
  world.despawn(doomed);
  world.despawn(tagged);
  assertEquals(query.entities(), [plain]);
});

Deno.test("one component type in two worlds: separate data", () => {
  const worlds = [Game.boot().world, Game.boot().world];
  const [first, second] = worlds.map((world, n) =>
    world.spawn([Fuel({ litres: n }), new Health(n)])
  );
  worlds[0].add(first, A);
  worlds[0].get(first, Fuel).litres = 9;
  assertEquals(first, second);
  assertEquals(
    worlds.map((
      world,
    ) => [world.single(Fuel).litres, world.single(Health).current, world.has(first, A)]),
    [[9, 0, true], [1, 1, false]],
  );
});

Deno.test("a system throws: the error names the system and schedule, and the world stays consistent", () => {
  const cause = new Error("out of fuel");
  function burn(world: World): void {
    world.query(A).each((entity) => {
      world.despawn(entity);
      world.spawn([B]);
      throw cause;
    });
  }
  const game = boot((game) => game.addSystem(Schedules.postPhysics, burn));
  const { world } = game;
  const entity = world.spawn([A]);
  const error = assertThrows(() => game.step(), SystemError);
  assertEquals(error.message, "System burn failed in postPhysics: out of fuel");
  assertEquals([error.system, error.schedule], ["burn", "postPhysics"]);
  assertStrictEquals(error.cause, cause);

  assertEquals([world.isAlive(entity), world.query(A).count(), world.query(B).count()], [
    false,
    0,
    1,
  ]);
  assertEquals([world.clock.inFixedStep, world.dt], [false, 0]);
  assert(world.has(world.spawn([B]), B), "the host's changes still apply at once");
  game.step();
  assertEquals(world.tick, 2);
});

Deno.test("a NaN, negative or infinite dt: a clear error", () => {
  const game = Game.boot();
  for (const dt of [NaN, -0.016, Infinity]) {
    const message = `Cannot run a frame: dt must be a finite number, 0 or more, but is ${dt}`;
    assertThrows(() => game.frame(dt), RangeError, message);
  }
  game.step();
  assertEquals(game.world.tick, 1);
});

Deno.test("an unknown field in Transform({...}): a clear error", () => {
  const message = 'Cannot make Transform: it has no field "scale". Its fields are x, y, z';
  assertThrows(() => Transform({ scale: 2 }), TypeError, message);
});

Deno.test("a part that is no component: a clear error", () => {
  const { world } = Game.boot();
  assertThrows(
    () => world.spawn([A, { current: 3 }]),
    TypeError,
    "Cannot spawn: a plain object is not a component. Pass a tag, a column part or an instance",
  );
  assertEquals(world.query().count(), 0);
});

Deno.test("a missing resource: a clear error", () => {
  assertThrows(
    () => Game.boot().world.resource(Health),
    Error,
    "Cannot get the resource Health: the world has none. Call world.insert(new Health(...))",
  );
});

Deno.test("passing the entity limit, which is at least 4 million: a clear error", () => {
  assert(MAX_ENTITIES >= 4_000_000);
  const { world } = Game.boot();
  const parts = [A];
  const first = world.spawn(parts);
  for (let left = MAX_ENTITIES - 2; left > 0; left -= 10_000) {
    world.spawnMany(Math.min(left, 10_000), () => parts);
  }
  const message = `that would pass the limit of ${MAX_ENTITIES} entities`;
  assertThrows(() => world.spawnMany(2, () => parts), RangeError, message);
  const last = world.spawn([A, new Health(1)]);
  assertThrows(() => world.spawn(), RangeError, message);
  assertEquals([world.query(A).count(), world.query(Health).single()], [MAX_ENTITIES, last]);

  assert(world.isAlive(world.spawn([], { transient: true })), "presentation has its own room");
  world.despawn(first);
  assertEquals(rowOf(world.spawn()), rowOf(first));
});
