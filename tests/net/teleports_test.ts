import { columns, type Entity } from "@basalt/core";
import { markTeleported, type ProtocolOptions } from "@basalt/core/net";
import { motionLinkOf } from "@basalt/core/support";
import {
  Character,
  Collider,
  installPhysics,
  loadRapier,
  Physics,
  RigidBody,
} from "@basalt/physics";
import { installFollowCamera, placeInWorld, Transform } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import {
  Action,
  assertLess,
  cameraX,
  largestStep,
  Named,
  Pilot,
  placesOf,
  Session,
} from "./drawn_fixtures.ts";

const NEARBY: ProtocolOptions = {
  components: [Pilot, Named, { type: Transform, precision: 0.01 }],
  interest: { position: Transform, radius: 50 },
};

function spawnNamed(session: Session, name: number, x = 0, parent?: Entity): Entity {
  return session.host.world.spawn([Named({ name }), Transform({ x })], { parent });
}

function placesDrawn(session: Session, name: number, seconds = 0.5): number[] {
  return placesOf(session.sample(seconds, () => session.drawnX(session.find(name)!)));
}

for (const [title, protocol] of Object.entries({ "everything": {}, "a rounded share": NEARBY })) {
  Deno.test(`a client with ${title} draws nothing between the ends of a teleport`, () => {
    using session = new Session({ protocol, network: { latency: 0.1, jitter: 0.08, seed: 1 } });
    const ghost = spawnNamed(session, 1);
    session.run(1);
    let x = 0;
    for (const hop of [0.25, 20, -0.25, 0.5, -10, 0.25]) {
      session.teleport(ghost, hop);
      assertEquals(placesDrawn(session, 1, 0.51), [x, x += hop]);
    }
    session.push(ghost, 1);
    assertLess(3, placesDrawn(session, 1).length);
  });
}

Deno.test("a moving entity is interpolated on both sides of a teleport", () => {
  using session = new Session();
  const ghost = spawnNamed(session, 1);
  session.run(1);
  let frame = 0;
  const samples = session.sample(1.5, () => {
    session.push(ghost, 0.01);
    if (++frame === 70) session.teleport(ghost, 10);
    return session.drawnX(session.find(1)!);
  });
  const sides = [samples.filter((x) => x < 5), samples.filter((x) => x >= 5)];
  assertLess(sides[0].at(-1)!, 0.71);
  assertLess(10.69, sides[1][0]);
  for (const side of sides) assertLess(largestStep(side), 0.02);
});

Deno.test("teleports whose updates arrive in one step are each a jump", () => {
  using session = new Session();
  const { host, network } = session;
  const ghost = spawnNamed(session, 1);
  session.run(1);
  for (const entity of [ghost, session.pilot, ghost]) {
    session.teleport(entity, 1);
    network.step([host], 3);
  }
  network.step([host], 3);
  network.advance(0.1);
  const samples = session.sample(0.6, () => [session.drawnX(), session.drawnX(session.find(1)!)]);
  assertEquals(placesOf(samples.map(([own]) => own)).filter((x) => x !== 0), [1]);
  assertEquals(placesOf(samples.map(([, other]) => other)), [0, 1, 2]);
});

Deno.test("the client's own character jumps, whether or not it predicted the teleport", () => {
  using session = new Session({ protocol: NEARBY, network: { latency: 0.1, jitter: 0.05 } });
  session.run(1);
  session.teleport(session.pilot, 0.25);
  assertEquals(placesOf(session.sample(0.5, () => session.drawnX())), [0, 0.25]);
  session.game.world.axes(Action).addDelta("blink", 0.5);
  const samples = session.sample(0.8, () => session.drawnX());
  assertEquals(placesOf([0.25, ...samples]), [0.25, 0.75]);
});

Deno.test("a teleported ancestor takes its descendants along, and so does a change of parent", () => {
  using session = new Session({ network: { latency: 0.08, jitter: 0.03 } });
  const { world } = session.host;
  const ship = spawnNamed(session, 1);
  const rider = spawnNamed(session, 2, 1, spawnNamed(session, 3, 1, ship));
  session.run(1);
  session.teleport(ship, 4);
  assertEquals(placesDrawn(session, 2), [2, 6]);

  world.setParent(rider, undefined);
  placeInWorld(world, rider, { x: 9, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 });
  markTeleported(world, rider);
  assertEquals(placesDrawn(session, 2), [6, 9]);

  // It boards while the client has yet to show its teleport, and then the ship's.
  for (const [moved, places] of [[rider, [9, 11]], [ship, [11]]] as const) {
    session.teleport(moved, 2);
    const before = placesDrawn(session, 2, 0.056);
    world.setParent(rider, ship);
    placeInWorld(world, rider, { x: 11, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 });
    assertEquals(placesOf([...before, ...placesDrawn(session, 2)]), [...places]);
    world.setParent(rider, undefined);
    world.get(rider, Transform).x = 11;
    session.run(0.5);
  }
});

Deno.test("a follow camera jumps with a remote entity", () => {
  const camera = installFollowCamera({ target: (world) => world.query(Named).first() });
  using session = new Session({ clientFeatures: [camera] });
  const ghost = spawnNamed(session, 1);
  session.run(1);
  session.teleport(ghost, 20);
  const samples = session.sample(0.5, () => cameraX(session.game.world));
  assertEquals(placesOf(samples), [0, 20]);
});

Deno.test("a position that is not a Transform jumps too, also with its parent", () => {
  const Place = columns("Place", { x: "f64" });
  using session = new Session({ protocol: { components: [Pilot, Place] } });
  const { world } = session.host;
  const raft = world.spawn();
  const ghost = world.spawn([Place], { parent: raft });
  session.run(1);
  world.get(ghost, Place).x = 0.5;
  markTeleported(world, raft);
  assertEquals(placesOf(session.sample(0.5, () => session.game.world.single(Place).x)), [0, 0.5]);
});

Deno.test("a client hears nothing of a teleport outside its interest, or into it", () => {
  const [marked, unmarked] = (["teleport", "push"] as const).map((move) => {
    using session = new Session({ protocol: NEARBY });
    const far = spawnNamed(session, 1, 500);
    const arriving = spawnNamed(session, 2, 500);
    const leaving = spawnNamed(session, 3, 5);
    session.run(1);
    session[move](far, 100);
    session[move](arriving, -490);
    session[move](leaving, 500);
    session.run(0.5);
    assertEquals([session.find(1), session.find(3)], [undefined, undefined]);
    assertEquals(session.drawnX(session.find(2)!), 10);
    return [session.server.guests[0].bytesSent, session.host.digest(), session.game.digest()];
  });
  assertEquals(marked, unmarked);
});

Deno.test("teleports go on after a rewind, and a closed server stops listening", () => {
  using session = new Session();
  const { host } = session;
  const ghost = spawnNamed(session, 1);
  session.run(0.5);
  host.rewind(host.snapshot());
  session.run(0.5);
  session.teleport(ghost, 1);
  assertEquals(placesDrawn(session, 1), [0, 1]);
  session.server.close();
  assertEquals(motionLinkOf(host.world).listeners.size, 0);
});

Deno.test("physics.teleport jumps, and a character that rules move a little does not", async () => {
  using session = new Session({ features: [installPhysics({ rapier: await loadRapier() })] });
  const { world } = session.host;
  const crate = spawnNamed(session, 1);
  const walker = spawnNamed(session, 2, 20);
  world.add(crate, [RigidBody.kinematic(), Collider.ball(0.5)]);
  world.add(walker, new Character());
  session.run(1);
  world.resource(Physics).teleport(crate, [0.25, 0, 0]);
  assertEquals(placesDrawn(session, 1), [0, 0.25]);
  session.push(walker, 0.5);
  assertLess(3, placesDrawn(session, 2).length);
  session.push(walker, 5);
  assertEquals(placesDrawn(session, 2), [20.5, 25.5]);
});
