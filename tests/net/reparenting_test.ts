import {
  columns,
  type Entity,
  type GameBuilder,
  GameRandom,
  prefab,
  Schedules,
  type World,
} from "@basalt/core";
import { protocol } from "@basalt/core/net";
import {
  drawnPoseOf,
  installInterpolation,
  installMovement,
  placeInWorld,
  type Pose,
  Transform,
  Velocity,
  worldPoseOf,
} from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Action, Place, Runner, Session } from "./fixtures.ts";

const Label = columns("Label", { label: "u32" });
/** Its `tick` glides, and so tells which of the server's moments a client shows. */
const Watch = columns("Watch", { tick: "f64" });
const THINGS = protocol("Things", { components: [Label, Transform, Watch] });

function labelled(world: World, wanted: number): Entity {
  return world.query(Label).eachUntil((_entity, { label }) => label === wanted)!;
}

function reparentInPlace(world: World, child: Entity, parent: Entity | undefined): void {
  const pose = worldPoseOf(world, child);
  world.setParent(child, parent);
  placeInWorld(world, child, pose);
  const now = worldPoseOf(world, child);
  const local = world.get(child, Transform);
  for (const axis of ["scaleX", "scaleY", "scaleZ"] as const) local[axis] *= pose[axis] / now[axis];
}

/** Holds a pose to the blend of two others. */
function assertBetween(pose: Pose, from: Pose, to: Pose, share: number, tolerance: number): void {
  const what = JSON.stringify({ pose, from, to, share });
  for (const field of ["x", "y", "z", "scaleX", "scaleY", "scaleZ"] as const) {
    const expected = from[field] + (to[field] - from[field]) * share;
    assertAlmostEquals(pose[field], expected, tolerance, `${field} in ${what}`);
  }
  const angle = (one: Pose, other: Pose) => {
    const dot = one.qx * other.qx + one.qy * other.qy + one.qz * other.qz + one.qw * other.qw;
    return 2 * Math.acos(Math.min(1, Math.abs(dot)));
  };
  assertAlmostEquals(angle(from, pose), angle(from, to) * share, tolerance, `turn in ${what}`);
  assertAlmostEquals(angle(pose, to), angle(from, to) * (1 - share), tolerance, `turn in ${what}`);
}

Deno.test("through any reparenting, a client shows the server's world poses, a delay late", () => {
  let checks = 0;
  for (let seed = 0; seed < 25; seed++) {
    const random = new GameRandom(seed);
    const session = new Session({ features: [], net: THINGS, latency: 0.05 });
    const server = session.host.world;
    const { world } = session.join({ delay: [0.1, 0.3][seed % 2] });
    const watch = server.spawn([Watch]);
    const history: Map<number, Pose>[] = [];
    const any = () => random.pick(server.query(Label).entities());
    let labels = 0;
    const spawn = () => {
      const [x, y, z, yaw, pitch, roll] = Array.from({ length: 6 }, () => random.range(-3, 3));
      const scale = [0, 1, 2].map(() => random.pick([1, 1, -1, 0.8, 1.25])) as [1, 1, 1];
      const pose = Transform.from({ x, y, z, yaw, pitch, roll, scale });
      return server.spawn([Label({ label: labels++ }), pose]);
    };
    const isUnder = (entity: Entity | undefined, root: Entity): boolean =>
      entity !== undefined && (entity === root || isUnder(server.parentOf(entity), root));
    for (let count = 0; count < 7; count++) spawn();

    for (let tick = 1; tick <= 200; tick++) {
      for (const entity of server.query(Label).entities()) {
        const { label } = server.get(entity, Label);
        const at = server.get(entity, Transform);
        if (label % 2 === 0) at.x += 0.05;
        if (label % 3 === 0) at.yaw += 0.004;
      }
      while (tick > 60 && tick < 160 && random.int(0, 4) === 0) {
        const child = any();
        const kind = random.int(0, 8);
        const parent = kind === 0 ? undefined : kind === 1 ? spawn() : any();
        if (kind === 2 && server.query(Label).count() > 4) {
          for (const rider of server.childrenOf(child)) reparentInPlace(server, rider, undefined);
          server.despawn(child);
        } else if (parent !== child) {
          if (isUnder(parent, child)) reparentInPlace(server, parent!, undefined);
          reparentInPlace(server, child, parent);
        }
      }
      server.get(watch, Watch).tick = tick;
      history[tick] = new Map(
        server.query(Label).entities().map((entity) => [
          server.get(entity, Label).label,
          worldPoseOf(server, entity),
        ]),
      );
      session.step();
      if (tick < 50) continue;

      // Updates go out every third tick.
      const shown = world.single(Watch).tick;
      const before = 3 * Math.floor(shown / 3);
      for (const entity of world.query(Label).entities()) {
        const { label } = world.get(entity, Label);
        const from = history[before].get(label);
        const to = history[before + 3].get(label);
        if (!from || !to) continue;
        assertBetween(worldPoseOf(world, entity), from, to, (shown - before) / 3, 0.01);
        checks++;
      }
    }

    session.step(60);
    for (const entity of server.query(Label).entities()) {
      const copy = labelled(world, server.get(entity, Label).label);
      assertEquals(world.copy(copy, Transform), server.copy(entity, Transform));
    }
  }
  assert(checks > 10_000);
});

const Fruit = prefab("Fruit", Label, Transform);

for (
  const [name, components] of Object.entries({
    "in a prefab": [Fruit],
    "by itself and in a prefab": [Transform, Fruit],
    "in part": [Label, { type: Transform, fields: ["x", "z", "qy", "qw"] }],
    "with only its position gliding": [Label, { type: Transform, interpolate: ["x", "y", "z"] }],
    "with nothing gliding": [Label, { type: Transform, interpolate: [] }],
  })
) {
  Deno.test(`an entity is drawn in place as it is reparented, if Transform is sent ${name}`, () => {
    const net = protocol("Orchard", { components });
    const session = new Session({ features: [installInterpolation()], net, latency: 0.05 });
    const server = session.host.world;
    const { game, world } = session.join();
    const cart = server.spawn([Fruit({ label: 1, x: 100 })]);
    const apple = server.spawn([Fruit({ label: 2, x: 101, z: 5 })]);
    server.get(cart, Transform).yaw = 1;
    session.step(30);
    game.frame(0.5 / 60);
    const pose = worldPoseOf(server, apple);
    const copy = labelled(world, 2);
    for (const parent of [cart, undefined]) {
      reparentInPlace(server, apple, parent);
      for (let tick = 0; tick < 30; tick++) {
        session.step();
        assertBetween(drawnPoseOf(world, copy), pose, pose, 0, 2e-3);
      }
      assertEquals(world.parentOf(copy), parent && labelled(world, 1));
    }
  });
}

Deno.test("an observer finds a reparented entity in place", () => {
  const seen: number[] = [];
  const watch = (game: GameBuilder) =>
    game.onReparent((world, child) => seen.push(worldPoseOf(world, child).x));
  const session = new Session({ features: [], net: THINGS });
  const server = session.host.world;
  session.join({ features: [watch] });
  const apple = server.spawn([Transform({ x: 101 })]);
  session.step(30);
  reparentInPlace(server, apple, server.spawn([Transform({ x: 100 })]));
  session.step(30);
  assertEquals(seen, [101]);
});

Deno.test("an entity that keeps its Transform jumps to its new parent, as on the server", () => {
  const session = new Session({ features: [], net: THINGS });
  const server = session.host.world;
  const { world } = session.join();
  const places = new Set<number>();
  const [left, right] = [-9, 9].map((x) => server.spawn([Transform({ x })]));
  const sword = server.spawn([Label, Transform], { parent: left });
  session.step(30);
  server.setParent(sword, right);
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    places.add(worldPoseOf(world, labelled(world, 0)).x);
  }
  assertEquals([...places], [-9, 9]);
});

Deno.test("an entity stays in place when a group that has no Transform takes it to a new parent", () => {
  const session = new Session({ features: [], net: THINGS });
  const server = session.host.world;
  const { world } = session.join();
  const basket = server.spawn([Label({ label: 1 })]);
  const apple = server.spawn([Label({ label: 2 }), Transform({ x: 101 })], { parent: basket });
  session.step(30);
  server.setParent(basket, server.spawn([Transform({ x: 100 })]));
  server.get(apple, Transform).x = 1;
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    assertAlmostEquals(worldPoseOf(world, labelled(world, 2)).x, 101, 1e-9);
  }
  assertEquals(world.get(labelled(world, 2), Transform).x, 1);
});

Deno.test("columns that are not a Transform glide as they are, whatever the parent", () => {
  const session = new Session({ features: [], net: protocol("Places", { components: [Place] }) });
  const server = session.host.world;
  const { world } = session.join();
  const parent = server.spawn([Place({ x: 100 })]);
  const child = server.spawn([Place({ x: 1 })]);
  session.step(30);
  const copy = world.query(Place).eachUntil((_entity, { x }) => x === 1)!;
  server.setParent(child, parent);
  server.get(child, Place).x = 2;
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    assertAlmostEquals(world.get(copy, Place).x, 1.5, 0.5);
  }
});

Deno.test("a parent that has a Velocity does not carry a new child early", () => {
  const net = protocol("Movers", { components: [Label, Transform, Velocity] });
  const session = new Session({ features: [installMovement()], net, latency: 0.05 });
  const server = session.host.world;
  const { world } = session.join();
  const cart = server.spawn([Label({ label: 1 }), Transform, Velocity({ vx: 6 })]);
  const apple = server.spawn([Label({ label: 2 }), Transform({ x: 6 })]);
  session.step(60);
  reparentInPlace(server, apple, cart);
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    const [cartX, appleX] = [1, 2].map((label) => worldPoseOf(world, labelled(world, label)).x);
    assertAlmostEquals(appleX, Math.max(6, cartX), 1e-4);
  }
});

function walk(world: World): void {
  world.query(Runner, Transform).each((_entity, { seat }, at) => {
    at.x += 6 * world.axes(Action, seat).value("move") * world.dt;
  });
}

/** A predicted character that has been walking for a second, and a thing at x = 20. */
function startWalking() {
  const seen: number[] = [];
  const install = (game: GameBuilder) =>
    game.register({ Runner }).addSystem(Schedules.fixedUpdate, walk);
  const watch = (game: GameBuilder) =>
    game.onReparent((world, child) => seen.push(worldPoseOf(world, child).x));
  const net = protocol("Walk", {
    actions: [Action],
    components: [Runner, Label, Transform],
    predict: { character: Runner, components: [Transform], systems: [walk] },
  });
  const session = new Session({ features: [install], net, latency: 0.1 });
  const server = session.host.world;
  const { world, client } = session.join({ features: [install, watch] });
  const runner = server.spawn([new Runner(1), Transform]);
  const thing = server.spawn([Label, Transform({ x: 20 })]);
  session.step(60);
  world.axes(Action).setValue("move", 1);
  session.step(60);
  return { session, server, world, client, runner, thing, seen };
}

Deno.test("a predicted character walks on evenly as it boards and leaves a deck", () => {
  const { session, server, world, client, runner, thing, seen } = startWalking();
  let x = 6;
  for (const parent of [thing, undefined]) {
    reparentInPlace(server, runner, parent);
    for (let tick = 0; tick < 40; tick++) {
      session.step();
      for (const observed of seen.splice(0)) assertAlmostEquals(observed, x, 1e-4);
      assertAlmostEquals(worldPoseOf(world, client.character!).x, x += 0.1, 1e-4);
    }
    assertEquals(world.parentOf(client.character!), parent && labelled(world, 0));
  }
  assertEquals(client.corrections, 0);
});

Deno.test("what a predicted character picks up waits in place, and then glides to it", () => {
  const { session, server, world, client, runner, thing } = startWalking();
  const copy = labelled(world, 0);
  const places: number[] = [];
  reparentInPlace(server, thing, runner);
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    if (world.parentOf(copy) === client.character) places.push(worldPoseOf(world, copy).x);
  }
  for (const x of places.slice(0, 2)) assertAlmostEquals(x, 20, 1e-9);
  const steps = places.slice(1).map((x, index) => x - places[index]);
  assert(steps.every((step) => step > -1e-9 && step < 1), String(steps));
  assertEquals(world.get(copy, Transform).x, server.get(thing, Transform).x);
});

Deno.test("a chain of 5,000 that is linked in one update stays in place", () => {
  const session = new Session({ features: [], net: THINGS });
  const server = session.host.world;
  const { world } = session.join();
  const count = 5000;
  const links = server.spawnMany(count, (x) => [Label({ label: x }), Transform({ x })]);
  session.step(30);
  for (let index = 1; index < count; index++) {
    server.setParent(links[index], links[index - 1]);
    server.get(links[index], Transform).x = 1;
  }
  const last = labelled(world, count - 1);
  for (let tick = 0; tick < 15; tick++) {
    session.step();
    assertAlmostEquals(worldPoseOf(world, last).x, count - 1, 1e-6);
  }
  assertEquals(world.get(last, Transform).x, 1);
});
