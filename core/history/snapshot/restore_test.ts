import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import {
  assertRefused,
  Box,
  Crate,
  Drift,
  Enemy,
  Health,
  Hit,
  Score,
  Stunned,
  typedGame,
  wrong,
} from "../../fixtures_test.ts";
import { actions, despawnOnExit, every, Game, onEnter, Schedules, states, tag } from "../../mod.ts";

const Glow = tag("Glow", { transient: true });

Deno.test("a snapshot never changes, and restores any number of times", () => {
  const game = typedGame();
  const { world } = game;
  const entity = world.spawn([Crate({ x: 1 }), new Box([1])]);
  const snapshot = game.snapshot();
  for (let round = 0; round < 3; round++) {
    world.get(entity, Drift).x++;
    (world.get(entity, Box).value as number[]).push(2);
    world.despawn(entity);
    game.restore(snapshot);
    assertEquals([world.get(entity, Crate).x, world.get(entity, Box).value], [1, [1]]);
  }
  assertEquals(game.digest(), snapshot.digest());
});

Deno.test("spawns get the same handles after a restore, beyond the first transient block too", () => {
  const game = typedGame();
  const { world } = game;
  const crowd = world.spawnMany(9000, (x) => [Drift({ x })]);
  for (const entity of crowd) if (world.random.chance(0.3)) world.despawn(entity);
  const snapshot = game.snapshot();
  const spawn = () => world.spawnMany(12_000, () => [Enemy]);
  const xs = () => world.query(Drift).rows().map((row) => world.columns(Drift).x[row]);
  const before = xs();
  const spawned = spawn();
  world.columns(Drift).x[world.query(Drift).rows()[5000]] = -1;
  game.restore(snapshot);
  assertFalse(spawned.some((entity) => world.isAlive(entity)));
  assertEquals([xs(), spawn()], [before, spawned]);
});

Deno.test("unread events, every phases and removeAfter timers go on as they did", () => {
  let log: string[] = [];
  const game = typedGame((game) =>
    game.addSystem(Schedules.fixedUpdate, (world) => {
      log.push(
        `${world.tick}: ${world.events(Hit).map(({ id }) => id)} ${world.query(Stunned).count()}`,
      );
    }, { runIf: every(0.25), name: "read" })
      .addSystem(Schedules.fixedUpdate, (world) =>
        world.tick % 6 === 0 && world.emit(new Hit(world.tick)))
  );
  game.world.add(game.world.spawn(), Stunned, { removeAfter: 0.6 });
  game.step(28);
  game.send(new Hit(-1));
  const snapshot = game.snapshot();
  for (let round = 0; round < 2; round++) {
    log = [];
    game.step(20);
    assertEquals(log, ["30: 18,24,-1 1", "45: 30,36,42 0"]);
    game.restore(snapshot);
  }
});

Deno.test("a restore brings back the clock, a pending state and pending input", () => {
  const Action = actions("Action", ["jump"]);
  const Status = states("Status", ["playing", "lost"]);
  const game = typedGame((game) => game.addState(Status.playing));
  const { world } = game;
  game.frame(0.02);
  world.clock.freezeFor(0.01);
  world.clock.timeScale = 2;
  world.buttons(Action).tap("jump");
  world.setState(Status.lost);
  const snapshot = game.snapshot();
  game.step(50);
  game.pause();
  game.restore(snapshot);
  game.frame(0.02);
  assertEquals([world.tick, world.buttons(Action).justPressed("jump"), world.state(Status).name], [
    2,
    true,
    "lost",
  ]);
});

Deno.test("a restore runs onRestore, and no observer or enter system", () => {
  const Status = states("Status", ["playing", "lost"]);
  const log: string[] = [];
  const game = typedGame((game) =>
    game.addState(Status.playing)
      .observe(Health, { onAdd: () => log.push("add"), onRemove: () => log.push("remove") })
      .addSystem(onEnter(Status.playing), () => log.push("enter"))
      .onRestore((world) => log.push(`restored ${world.single(Health).current}`))
  );
  const old = game.world.spawn([new Health(1)]);
  const snapshot = game.snapshot();
  game.world.spawn([new Health(2)]);
  game.world.despawn(old);
  game.world.setState(Status.lost);
  game.step();
  log.length = 0;
  game.restore(snapshot);
  assertEquals(log, ["restored 1"]);
});

Deno.test("presentation stays, unless its simulation entity goes", () => {
  const game = typedGame();
  const { world } = game;
  const old = world.spawn();
  const snapshot = game.snapshot();
  const young = world.spawn([Glow]);
  world.add(old, Glow);
  const [free, onOld, onYoung] = [undefined, old, young].map((parent) =>
    world.spawn([Drift({ x: 4 })], { transient: true, parent })
  );
  game.restore(snapshot);
  assertEquals(world.query(Drift).entities(), [free, onOld]);
  assertEquals([world.isAlive(onYoung), world.childrenOf(old), world.get(free, Drift).x], [false, [
    onOld,
  ], 4]);
  assertFalse(world.has(world.spawn(), Glow));
  assert(world.has(old, Glow));
});

Deno.test("a load drops the presentation of every entity, and of a state that it leaves", () => {
  const Status = states("Status", ["playing", "lost"]);
  const game = typedGame((game) => game.addState(Status.playing));
  const { world } = game;
  const entity = world.spawn([Glow]);
  const save = game.save();
  const free = world.spawn([], { transient: true });
  world.setState(Status.lost);
  game.step();
  world.spawn([despawnOnExit(Status.lost)], { transient: true });
  world.spawn([], { transient: true, ownedBy: entity });
  game.load(save);
  assertEquals([world.query().entities(), world.has(entity, Glow)], [[entity, free], false]);
});

Deno.test("an onRestore hook that throws does not pass for a refusal", () => {
  const game = typedGame((game) => game.onRestore((world) => world.resource(Score)));
  assertRefused(
    () => game.load(game.save()),
    "The game was restored, but an onRestore hook failed",
  );
});

Deno.test("a restore disposes a resource that it takes away or that has a codec, and no other", () => {
  const disposed: string[] = [];
  class Base {
    dispose() {
      disposed.push(this.constructor.name);
    }
  }
  class Plain extends Base {}
  class Late extends Base {}
  class Native extends Base {}
  class Speaker extends Base {}
  const game = typedGame((game) => {
    const codec = { encode: () => 0, decode: () => new Native() };
    game.register({
      Plain,
      Late,
      Native: { type: Native, codec },
      Speaker: { type: Speaker, transient: true },
    });
    for (const Type of [Plain, Native, Speaker]) game.world.insert(new Type());
  });
  const speaker = game.world.resource(Speaker);
  const snapshot = game.snapshot();
  game.world.insert(new Late());
  game.restore(snapshot);
  assertEquals(disposed, ["Late", "Native"]);
  assertStrictEquals(game.world.resource(Speaker), speaker);
});

Deno.test("a snapshot restores into another game, and across a restart", () => {
  const one = typedGame();
  const other = typedGame();
  one.world.spawn([Crate({ kilos: 3 }), new Health(2)]);
  one.world.insert(new Score());
  const snapshot = one.snapshot();
  other.world.spawn([Enemy]);
  one.restart();
  for (const game of [one, other]) {
    game.restore(snapshot);
    assertEquals([game.digest(), game.world.single(Crate).kilos], [snapshot.digest(), 3]);
  }
});

Deno.test("what is not a snapshot of such a game is refused, as is a call from a system", () => {
  const game = typedGame((builder) => builder.addSystem(Schedules.update, () => game.snapshot()));
  assertRefused(() => game.step(), "Cannot take a snapshot from inside a system");
  assertRefused(() => game.restore(wrong(game.save())), "Pass the bytes of a save to game.load");
  assertRefused(
    () => game.restore(Game.boot({ fixedDelta: 0.1 }).snapshot()),
    "its fixed step is 0.1 s",
  );
  game.world.spawn([new Health(1)]);
  assertRefused(
    () => Game.boot().restore(game.snapshot()),
    'the class "Health", which this game has not registered',
  );
});

Deno.test("a spawn that is cancelled still shows in the next snapshot, and a restore undoes it", () => {
  using game = Game.boot();
  const { world } = game;
  const before = game.snapshot();
  const digest = game.digest();
  const failOnSecond = (index) => {
    if (index === 1) throw new Error("no parts");
    return [Drift];
  };
  assertRefused(() => world.spawnMany(2, failOnSecond), "no parts");
  assert(game.digest() !== digest);
  game.restore(before);
  assertEquals(game.digest(), digest);
});
