import {
  columns,
  type Entity,
  Game,
  type GameBuilder,
  GameTimer,
  NO_ENTITY,
  onEnter,
  prefab,
  Schedules,
  states,
  tag,
} from "@basalt/core";
import { NetClient, NetServer, protocol } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { Session } from "./fixtures.ts";

const Label = columns("Label", { label: "u32" });
const Lit = tag("Lit");
const Secret = tag("Secret");
const Aim = columns("Aim", { at: "entity", power: "f64", armed: "bool" });
const Dart = prefab("Dart", columns("Flight", { range: "f32" }));
const Phase = states("Phase", ["day", "night"]);

class Pack {
  friend: Entity | undefined = undefined;
  foes: Entity[] = [];
  items: unknown = undefined;
  hidden = "default";
}
class Sealed {
  constructor(readonly size: number) {
    if (size === undefined) throw new Error("it needs a size");
  }
}
class Score {
  points = 0;
}
class Struck {
  constructor(readonly victim: Entity, readonly force: number) {}
}

function installThings(game: GameBuilder) {
  game.register({ Pack, Sealed, Score, Struck }).addState(Phase.day).world.insert(new Score());
  game.addSystem(Schedules.startup, (world) => world.spawn([Label({ label: 1000 })]))
    .addSystem(onEnter(Phase.night), (world) => world.spawn([Label({ label: 2000 })]));
}

const THINGS = protocol("Things", {
  components: [Label, Lit, Aim, Dart, Sealed, Transform, {
    type: Pack,
    fields: ["friend", "foes", "items"],
    entities: ["friend", "foes"],
  }],
  resources: [Score],
  states: [Phase],
  events: [{ type: Struck, entities: ["victim"] }],
});
const start = (options = {}) => new Session({ features: [installThings], net: THINGS, ...options });

/** All that replicates, with labels in place of handles. */
function contentsOf(world) {
  const labelOf = (entity) =>
    entity === undefined ? "none" : world.tryGet(entity, Label)?.label ?? "gone";
  const entities = world.query(Label).entities().map((entity) => {
    const aim = world.has(entity, Aim) && world.copy(entity, Aim);
    const pack = world.tryGet(entity, Pack);
    return {
      label: labelOf(entity),
      parent: labelOf(world.parentOf(entity)),
      lit: world.has(entity, Lit),
      dart: world.tryGet(entity, Dart)?.range,
      sealed: world.tryGet(entity, Sealed),
      aim: aim && { ...aim, at: labelOf(aim.at) },
      pack: pack && [labelOf(pack.friend), pack.foes.map(labelOf), pack.items],
    };
  });
  return [entities.sort((a, b) => a.label - b.label), world.resource(Score), world.state(Phase)];
}

Deno.test("after any changes, early and late clients hold just what the server does", () => {
  const change = fc.tuple(
    fc.nat(12),
    fc.nat(),
    fc.nat(),
    fc.double({ noNaN: false, min: 1e-3, max: 1e300 }),
  );
  fc.assert(
    fc.property(fc.array(change, { minLength: 20, maxLength: 80 }), (changes) => {
      const session = start({ latency: 0.03, jitter: 0.05 });
      const { world } = session.host;
      const clients = [session.join()];
      // So that no handle is the same on both sides.
      clients[0].world.spawnMany(7, () => [Secret]);
      changes.forEach(([kind, one, other, amount], label) => {
        const all = world.query(Label).entities();
        const entity = all[one % all.length];
        const target = all[other % all.length];
        if (kind < 3 || all.length === 0) {
          world.spawn([Label({ label })], { parent: kind === 0 ? target : undefined });
        } else if (kind === 3) world.despawn(entity);
        else if (kind === 4) {
          world.add(entity, [Aim({ at: target, power: amount, armed: other % 2 === 0 }), Lit]);
        } else if (kind === 5) {
          world.add(entity, Object.assign(new Pack(), { friend: target, foes: [entity, target] }));
        } else if (kind === 6) {
          world.tryGet(entity, Pack)?.foes.push(target);
        } else if (kind === 7) {
          world.remove(entity, [Aim, Lit, Pack, Dart, Sealed][other % 5]);
        } else if (kind === 8) world.add(entity, [Dart({ range: other }), new Sealed(amount)]);
        else if (kind === 9) world.resource(Score).points = amount;
        else if (kind === 10) session.step(other % 5);
        else if (kind === 11 && entity !== target) {
          world.setParent(target, undefined);
          world.setParent(entity, target);
        }
        if (label === 15) clients.push(session.join());
      });
      session.step(40);
      for (const client of clients) assertEquals(contentsOf(client.world), contentsOf(world));
    }),
    { numRuns: 150, seed: 1 },
  );
});

Deno.test("a field may hold whatever a save can, and a change deep inside it is sent", () => {
  const session = start();
  const { world } = session.join();
  const pack = new Pack();
  const items = {
    timer: new GameTimer(3),
    stock: new Map([["ore", [1, 2]]]),
    rest: [
      new Set([1n]),
      new Date(5),
      Float32Array.of(1, 2, 3).subarray(1),
      Phase.night,
      null,
      NaN,
      "é",
    ],
  };
  session.host.world.spawn([Object.assign(pack, { items, hidden: "secret" }), Secret]);
  session.step(9);
  items.stock.get("ore")!.push(3);
  items.timer.tick(1);
  session.step(9);
  assertEquals({ ...world.single(Pack) }, {
    friend: undefined,
    foes: [],
    items,
    hidden: "default",
  });
  assertEquals(world.query(Secret).count(), 0);

  pack.items = { act() {} };
  assertThrows(() => session.step(3), Error, "Cannot replicate Pack.items: it holds a function");
});

Deno.test("events come once with their entities mapped, and states change without their rules", () => {
  const session = start();
  const { game, world } = session.join();
  const heard: unknown[] = [];
  const server = session.host.world;
  const victim = server.spawn([Label({ label: 5 })]);
  game.watch(({ events }) => heard.push(...events.map((event) => ({ ...event }))));
  session.step(9);
  const mapped = world.query(Label).eachUntil((_entity, { label }) => label === 5);
  server.emit(new Struck(victim, 2));
  server.emit(new Struck(server.spawn([Secret]), 3));
  server.despawn(victim);
  server.setState(Phase.night);
  session.step(9);
  assertEquals(heard, [{ victim: mapped, force: 2 }, { victim: NO_ENTITY, force: 3 }]);
  assertEquals(contentsOf(world), contentsOf(server));
  assertEquals([world.state(Phase), world.query(Label).count()], [Phase.night, 2]);
});

Deno.test("an observer sees the whole of a new entity, with its references mapped", () => {
  const session = start();
  const seen: unknown[] = [];
  const watch = (game: GameBuilder) =>
    game.observe(Aim, {
      onAdd: (world, entity, { at }) => seen.push(world.has(entity, Transform), world.isAlive(at)),
    });
  session.join({ features: [installThings, watch] });
  session.step(6);
  const { world } = session.host;
  const archer = world.spawn([Aim, Transform]);
  world.get(archer, Aim).at = world.spawn([Dart]);
  session.step(6);
  assertEquals(seen, [true, true]);
});

Deno.test("a rotation turns the short way, and stays of unit length", () => {
  const session = start();
  const { world } = session.join();
  const server = session.host.world;
  server.spawn([Transform.from({ yaw: 3 })]);
  session.step(30);
  server.single(Transform).setEuler({ yaw: -3 });
  const yaws = new Set<number>();
  for (let tick = 0; tick < 30; tick++) {
    session.step();
    const { qy, qw, yaw } = world.single(Transform);
    assertAlmostEquals(Math.hypot(qy, qw), 1, 1e-6);
    assert(Math.abs(yaw) > 2.999);
    yaws.add(yaw);
  }
  assert(yaws.size >= 4);
});

Deno.test("after the server loads or restarts, and after a client does, the client has its world anew", () => {
  const session = start();
  const { game, world, client } = session.join();
  const save = session.host.save();
  const jumps = [() => session.host.load(save), () => session.host.restart(), () => game.restart()];
  for (const jump of jumps) {
    session.host.world.spawn([Label({ label: 1 }), Lit]);
    session.step(9);
    jump();
    session.step(30);
    assertEquals(contentsOf(world), contentsOf(session.host.world));
    assertEquals([client.status, client.seat], ["playing", 1]);
  }
});

Deno.test("any transport with send and onmessage will do", () => {
  using host = Game.boot({ features: [installThings] });
  using guest = Game.boot({ features: [installThings] });
  const ends = [0, 1].map((index) => ({
    onmessage: null,
    send: (data) => ends[1 - index].onmessage({ data }),
  }));
  new NetServer(host, THINGS).accept(ends[0]);
  new NetClient(guest, THINGS, { connect: () => ends[1] });
  host.world.resource(Score).points = 4;
  for (let tick = 0; tick < 6; tick++) [host, guest].forEach((game) => game.step());
  assertEquals(guest.world.resource(Score).points, 4);
});

for (
  const [options, message] of [
    [{ components: [class Stray {}] }, "Stray is not registered"],
    [{ components: [Label, Label] }, "Label is listed twice"],
    [{ components: [tag("Glow", { transient: true })] }, "Glow is transient"],
    [{ components: [Label({ label: 1 })] }, "is not a type"],
    [{ components: [{ type: Pack, entities: ["fiend"] }] }, 'Pack has no field "fiend"'],
    [{ components: [{ type: Aim, interpolate: ["armed"] }] }, 'has no field "armed"'],
    [{ components: [{ type: Aim, field: [] }] }, 'there is no option "field"'],
    [{ events: [{ type: Struck, predicted: true }] }, "it needs entities"],
    [{ predict: { character: Label, components: [], systems: [] } }, "have a seat field"],
  ]
) {
  Deno.test(`a protocol that does not fit is refused: ${message}`, () => {
    assertThrows(() => start({ net: protocol("Bad", options) }), Error, message);
  });
}
