import { type GameBuilder, GameRandom } from "@basalt/core";
import { protocol, type ProtocolOptions } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Action, installRace, Join, Place, RACE, Runner, Session } from "./fixtures.ts";
import { Aim, FIELD, Field, installField, Player } from "./interest_fixtures.ts";

class Gauge {
  level: number | string | undefined = 0;
  exact = 0;
}
const features = [installField, (game: GameBuilder) => game.register({ Gauge })];

/** A protocol that sends every client the same bytes. */
function shared(
  components: ProtocolOptions["components"] = [{ type: Transform, precision: 0.01 }],
) {
  return { components, events: [], player: undefined, interest: undefined };
}

describe("precision", () => {
  it("never drifts, for a client that joins at any time", () => {
    const field = new Field(shared());
    const random = new GameRandom(1);
    const at = field.world.get(field.world.spawn([Transform({ x: 1e6 })]), Transform);
    const guests = [field.guest()];
    for (let tick = 0; tick < 900; tick++) {
      at.x += 0.0337;
      at.y += tick % 90 < 45 ? random.range(-9, 9) : 0;
      at.z += random.next() < 0.02 ? random.range(-3e4, 3e4) : 0.0001;
      if (tick % 300 === 100) guests.push({ ...guests[0], ...field.join() });
      field.step();
    }
    field.settle();
    for (const { world } of guests) {
      for (const axis of ["x", "y", "z"] as const) {
        assertEquals(world.single(Transform)[axis], Math.round(at[axis] * 100) / 100);
      }
    }
  });

  it("sends values that are not finite, or are huge, exactly", () => {
    const field = new Field(shared());
    const entity = field.world.spawn([Transform({ x: NaN })]);
    const { world } = field.guest();
    for (const x of [NaN, 1.25, Infinity, -Infinity, 2, 1e300, -1.23456789e17, 9e12, 0.35, NaN]) {
      field.move(entity, x);
      assertEquals(world.single(Transform).x, x);
    }
    assertEquals(field.guest().world.single(Transform).x, NaN);
  });

  it("sends nothing for a change that rounds to the same value", () => {
    const bytesWith = (wobble: number) => {
      const field = new Field(shared());
      const at = field.world.get(field.world.spawn([Transform]), Transform);
      field.guest();
      for (let tick = 0; tick < 60; tick++) {
        at.x = wobble * (tick % 2 ? 1 : -1);
        field.step();
      }
      return field.server.guests[0].bytesSent;
    };
    assert(bytesWith(0.004) < bytesWith(0) + 20);
    assert(bytesWith(0.006) > bytesWith(0) + 200);
  });

  it("keeps rotations fine and of unit length, and scales exact", () => {
    const field = new Field(shared([{ type: Transform, precision: 0.5 }]));
    const at = field.world.get(field.world.spawn([Transform({ scaleX: 0.0003 })]), Transform);
    const { world } = field.guest();
    for (const angle of [0.01, 1, 3, 6]) {
      Object.assign(at, { qy: Math.sin(angle / 2), qw: Math.cos(angle / 2) });
      field.settle();
      const { qy, qw, scaleX } = world.single(Transform);
      assertAlmostEquals(2 * Math.atan2(qy, qw), angle, 0.002);
      assertAlmostEquals(Math.hypot(qy, qw), 1, 1e-12);
      assertEquals(scaleX, 0.0003);
    }
  });

  it("interpolates exact and quantized fields together", () => {
    const field = new Field(shared([{ type: Transform, precision: { x: 0.25 } }]), { jitter: 0 });
    const at = field.world.get(field.world.spawn([Transform]), Transform);
    const { world } = field.guest();
    for (let tick = 0; tick < 40; tick++) {
      at.x = at.y = tick;
      field.step();
      assertAlmostEquals(world.single(Transform).x, world.single(Transform).y);
    }
    assert(world.single(Transform).x > 25);
  });

  it("applies to the fields of a class, whether public, private or a resource", () => {
    const options = { type: Gauge, precision: { level: 0.5 } };
    for (const to of [undefined, "player"] as const) {
      const components = [Player, { ...options, to }];
      const field = new Field({ components, resources: [options] }, { features });
      const gauges = [new Gauge(), new Gauge()];
      field.world.spawn([new Player(1), gauges[0]]);
      field.world.insert(gauges[1]);
      const { world } = field.guest();
      for (
        const [level, shown] of [[1.3, 1.5], [-7.1, -7], ["off", "off"], [undefined], [2.2, 2]]
      ) {
        for (const gauge of gauges) Object.assign(gauge, { level, exact: gauge.exact + 0.1 });
        field.settle();
        for (const copy of [world.single(Gauge), world.resource(Gauge)]) {
          assertEquals({ ...copy }, { level: shown, exact: gauges[0].exact });
        }
      }
    }
  });

  it("leaves a client's own character exact, so it causes no corrections", () => {
    const { name: _, ...race } = RACE;
    const net = protocol("Race", {
      ...race,
      components: [{ type: Place, precision: 0.25 }, Runner],
      interest: { position: Place, radius: 30 },
    });
    const session: Session = new Session({
      features: [installRace],
      net,
      latency: 0.08,
      onJoin: ({ seat }: { seat: number }) => session.host.send(new Join(seat, "")),
    });
    const { world, client } = session.join();
    session.step(60);
    for (const move of [0.37, -0.11, 0]) {
      world.axes(Action).setValue("move", move);
      session.step(50);
    }
    assertEquals(world.single(Place).x, session.host.world.single(Place).x);
    assertAlmostEquals(world.single(Place).x, 1.3, 1e-6);
    assertEquals(client.corrections, 0);
  });

  for (const [name, options] of Object.entries({ with: FIELD, without: shared() })) {
    it(`sends 500 walkers in under 45 KB/s, ${name} interest`, () => {
      const field = new Field(options);
      const random = new GameRandom(2);
      field.world.spawn([new Player(1), Transform]);
      const walkers = Array.from({ length: 500 }, () => ({
        at: field.world.get(
          field.world.spawn([Transform({ x: random.range(-30, 30) })]),
          Transform,
        ),
        heading: random.range(0, 6),
        turn: random.range(-0.05, 0.05),
      }));
      const { world } = field.guest();
      const before = field.server.guests[0].bytesSent;
      for (let tick = 0; tick < 120; tick++) {
        for (const walker of walkers) {
          // Each turns all the time, and picks a new heading about once a second.
          walker.heading += random.next() < 1 / 60 ? random.range(-3, 3) : walker.turn;
          walker.at.x += Math.sin(walker.heading) * 4 / 60;
          walker.at.z += Math.cos(walker.heading) * 4 / 60;
          walker.at.qy = Math.sin(walker.heading / 2);
          walker.at.qw = Math.cos(walker.heading / 2);
        }
        field.step();
      }
      const bytesPerSecond = (field.server.guests[0].bytesSent - before) / 2;
      assertEquals(world.query(Transform).count(), 501);
      assert(bytesPerSecond > 10_000 && bytesPerSecond < 45_000, `${bytesPerSecond} B/s`);
    });
  }

  it("must be the same on both sides", () => {
    const field = new Field(shared());
    const { client } = field.join({
      net: protocol("Field", shared([{ type: Transform, precision: 0.1 }])),
    });
    field.settle();
    assertStringIncludes(client.reason!, "the precision of Transform");
  });

  it("refuses what it cannot apply to", () => {
    const cases: [object, string][] = [
      [{ type: Transform, precision: 0 }, "must be a finite number above 0, but is 0"],
      [{ type: Transform, precision: null }, "must be a finite number above 0, but is null"],
      [{ type: Transform, precision: { x: NaN } }, "must be a finite number above 0, but is NaN"],
      [{ type: Transform, precision: { w: 1 } }, 'has no field "w"'],
      [{ type: Aim, precision: 1 }, "applies to none of its fields"],
    ];
    for (const [entry, message] of cases) {
      assertThrows(() => new Field(shared([entry as never])), Error, message);
    }
  });
});
