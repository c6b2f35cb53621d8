import {
  columns,
  type ComponentType,
  type Entity,
  type GameBuilder,
  type Part,
  prefab,
  relation,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { assertEquals } from "@std/assert";
import { Action, installRace, Join, Place, Runner, runnerAt, Session } from "./fixtures.ts";

const Post = tag("Post");
const Aiming = tag("Aiming");
const Aim = columns("Aim", { steps: "i32" });
const Zoom = columns("Zoom", { level: "i32" });
const Scope = prefab("Scope", Aim, Zoom);
const Lock = relation("Lock", { exclusive: true });
class Charge {
  amount = 1;
}
/** It has no fields by default, so it is sent whole. */
class Spell {
  declare name: string;
}

function spell(name: string): Spell {
  return Object.assign(new Spell(), { name });
}

interface Case {
  /** What the predicted system adds while the button is down. */
  readonly type: ComponentType;
  readonly make: (world: World) => Part;
  readonly shared: readonly ComponentType[];
}

const CASES: Record<string, Case> = {
  "a tag": { type: Aiming, make: () => Aiming, shared: [Aiming] },
  "columns": { type: Aim, make: () => Aim({ steps: 3 }), shared: [Aim] },
  "a class": { type: Charge, make: () => new Charge(), shared: [Charge] },
  "a class that is sent whole": { type: Spell, make: () => spell("fire"), shared: [Spell] },
  "a relation": { type: Lock, make: (world) => Lock(world.single(Post)), shared: [Lock] },
  "a prefab": { type: Scope, make: () => Scope(), shared: [Aim, Scope, Zoom] },
  "a prefab whose member is shared": { type: Scope, make: () => Scope(), shared: [Aim] },
};

/** Two clients, whose runners have `type` while "hop" is down. Seat 1's observers are logged. */
function start({ type, make, shared }: Case) {
  function aim(world: World): void {
    world.query(Runner).each((runner, { seat }) => {
      const buttons = world.buttons(Action, seat);
      if (buttons.justPressed("hop")) world.add(runner, make(world));
      if (buttons.justReleased("hop")) world.remove(runner, type);
    });
    meddle.get(world)?.();
  }
  const meddle = new Map<World, () => void>();
  const log: string[] = [];
  const observed = [...new Set([type, ...shared])];
  const install = (game: GameBuilder) =>
    game.register({ Charge, Spell, Lock }).addSystem(Schedules.fixedUpdate, aim);
  function installLog(game: GameBuilder): void {
    for (const each of observed) {
      game.observe(each as typeof Aiming, {
        onAdd: () => log.push(`+${each.name}`),
        onRemove: () => log.push(`-${each.name}`),
      });
    }
  }
  const net = protocol("Aim", {
    actions: [Action],
    components: [Place, Runner, Post, ...shared],
    predict: { character: Runner, components: [type], systems: [aim] },
  });
  const session = new Session({ features: [installRace, install], net, latency: 0.1 });
  session.host.world.spawn([Post]);
  const own = session.join({ features: [installRace, install, installLog] });
  const other = session.join();
  for (const seat of [1, 2]) session.host.send(new Join(seat, ""));
  session.step(60);
  const server = session.host.world;
  const has = (world: World, each = type) => world.has(runnerAt(world, 1)!, each);
  const hold = (isDown: boolean, steps: number): void => {
    own.world.buttons(Action).setPressed("hop", isDown);
    session.step(steps);
  };
  return { session, server, own, other, log, observed, meddle, has, hold };
}

for (const [name, each] of Object.entries(CASES)) {
  Deno.test(`older updates do not add or remove what the client predicts: ${name}`, () => {
    const { own, other, log, observed, has, hold } = start(each);
    const seenByOther = new Set<boolean>();
    // A tap within one round trip, and then a release within one.
    for (const [isDown, steps] of [[true, 6], [false, 30], [true, 30], [false, 6], [true, 30]]) {
      for (let step = 0; step < Number(steps); step++) {
        hold(Boolean(isDown), 1);
        for (const type of observed) assertEquals(has(own.world, type), isDown);
        seenByOther.add(has(other.world, each.shared[0]));
      }
    }
    for (const { name } of observed) {
      const signs = log.filter((line) => line.slice(1) === name).map(([sign]) => sign);
      assertEquals(signs.join(""), "+-+-+");
    }
    assertEquals([own.client.corrections, seenByOther.size], [0, 2]);
  });

  Deno.test(`what only the server adds or removes arrives as a correction: ${name}`, () => {
    const { session, server, own, log, observed, has } = start(each);
    server.add(runnerAt(server, 1)!, each.make(server));
    session.step(30);
    assertEquals([observed.every((type) => has(own.world, type)), own.client.corrections], [
      true,
      1,
    ]);
    server.remove(runnerAt(server, 1)!, each.type);
    session.step(30);
    assertEquals([observed.some((type) => has(own.world, type)), own.client.corrections], [
      false,
      2,
    ]);
    assertEquals(log.length, 2 * observed.length);
  });

  Deno.test(`a former character keeps no prediction: ${name}`, () => {
    for (const wasDown of [false, true]) {
      const { server, own, hold } = start(each);
      hold(wasDown, 30);
      const former = own.client.character!;
      Object.assign(server.get(runnerAt(server, 1)!, Runner), { seat: 9 });
      hold(!wasDown, 30);
      assertEquals(own.client.character, undefined);
      for (const type of each.shared) assertEquals(own.world.has(former, type), wasDown);
    }
  });

  if (!each.shared.includes(each.type)) continue;
  Deno.test(`adding to or removing from another player is undone: ${name}`, () => {
    const { session, other, meddle, has, hold } = start(each);
    const { world } = other;
    const runner = (): Entity => runnerAt(world, 1)!;
    meddle.set(world, () => world.add(runner(), each.make(world)));
    session.step(1);
    assertEquals(has(world), false);
    meddle.set(world, () => world.remove(runner(), each.type));
    hold(true, 30);
    assertEquals(has(world), true);
  });
}

Deno.test("a shared member that the server keeps without its predicted prefab stays", () => {
  const { session, server, own, log, has, hold } = start(CASES["a prefab"]);
  hold(true, 30);
  log.length = 0;
  server.remove(runnerAt(server, 1)!, Zoom);
  session.step(30);
  assertEquals([Scope, Aim, Zoom].map((type) => has(own.world, type)), [false, true, false]);
  assertEquals(log.toSorted(), ["-Scope", "-Zoom"]);
  server.remove(runnerAt(server, 1)!, Aim);
  session.step(30);
  assertEquals(has(own.world, Aim), false);
});

Deno.test("a shared prefab with a predicted member comes and goes, and its other fields update", () => {
  const { session, server, own, has, hold } = start({ ...CASES["columns"], shared: [Scope] });
  const runner = runnerAt(server, 1)!;
  hold(true, 30);
  server.add(runner, Scope({ steps: 7, level: 2 }));
  session.step(30);
  server.get(runner, Zoom).level++;
  session.step(30);
  assertEquals(own.world.copy(own.client.character!, Scope), { steps: 7, level: 3 });
  hold(false, 6);
  for (let step = 0; step < 30; step++) {
    hold(true, 1);
    assertEquals([has(own.world, Scope), has(own.world, Aim)], [false, true]);
  }
});
