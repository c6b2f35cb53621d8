import { Game, rowOf } from "@basalt/core";
import { NetClient, type NetClientOptions, protocol } from "@basalt/core/net";
import { motionLinkOf } from "@basalt/core/support";
import { Character, Collider, installPhysics, loadRapier, Physics } from "@basalt/physics";
import { Camera, drawnPoseOf, Interpolation, Transform, writeDrawnMatrices } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  Action,
  assertLess,
  cameraX,
  fly,
  largestStep,
  Named,
  Pilot,
  placesOf,
  Session,
  type SessionOptions,
} from "./drawn_fixtures.ts";

/** Where the character is drawn in each frame, after the server has pushed it. */
function drawnAfterPush(distance: number, options: SessionOptions = {}): number[] {
  using session = new Session(options);
  session.run(1);
  session.push(session.pilot, distance);
  return session.sample(1.5, () => session.drawnX());
}

Deno.test("a correction is drawn in small steps that never go back, and ends exactly", () => {
  const smoothed = drawnAfterPush(1);
  assertLess(largestStep(smoothed), 0.08);
  assert(smoothed.every((x, index) => index === 0 || x >= smoothed[index - 1] - 1e-12));
  assertEquals([smoothed[0], smoothed.at(-1)], [0, 1]);
  assertLess(0.4, largestStep(drawnAfterPush(1, { smoothing: false })));
  assertLess(largestStep(drawnAfterPush(1, { smoothing: { halfLife: 0.25 } })), 0.02);
});

Deno.test("a correction beyond maxDistance jumps", () => {
  assertEquals(placesOf(drawnAfterPush(3.5)), [0, 3.5]);
  assertEquals(placesOf(drawnAfterPush(1, { smoothing: { maxDistance: 0.5 } })), [0, 1]);
  assertLess(largestStep(drawnAfterPush(50, { smoothing: { maxDistance: Infinity } })), 4);
});

Deno.test("the frame rate does not change the curve", () => {
  const curves = [1, 2, 6].map((framesPerSample) => {
    using session = new Session();
    const { host, game, network } = session;
    network.step([host, game], 60);
    session.push(session.pilot, 1);
    while (session.client.corrections === 0) network.step([host, game]);
    return Array.from({ length: 8 }, () => {
      for (let frame = 0; frame < framesPerSample; frame++) game.frame(1 / 24 / framesPerSample);
      return session.drawnX();
    });
  });
  assertLess(curves[0][0], 0.5);
  for (const curve of curves) curve.forEach((x, at) => assertAlmostEquals(x, curves[0][at], 1e-9));
});

Deno.test("smoothing changes no digest, and the simulation is corrected at once", () => {
  const [smoothed, plain] = [true, false].map((smoothing) => {
    using session = new Session({ smoothing });
    const { game, client } = session;
    session.run(1);
    session.push(session.pilot, 1);
    const samples = session.sample(0.4, () => {
      session.drawnX();
      return { x: game.world.get(client.character!, Transform).x, digest: game.digest() };
    });
    assertEquals(placesOf(samples.map(({ x }) => x)), [0, 1]);
    return samples;
  });
  assertEquals(smoothed, plain);
});

Deno.test("repeated corrections of a running character stay smooth under jitter", () => {
  using session = new Session({ network: { latency: 0.1, jitter: 0.05, seed: 3 } });
  session.teleport(session.pilot, 1e6);
  session.game.world.axes(Action).setValue("moveX", 1);
  session.run(1);
  const samples: number[] = [];
  for (let push = 0; push < 12; push++) {
    session.push(session.pilot, push % 2 ? 0.8 : -0.8);
    samples.push(...session.sample(0.15, () => session.drawnX()));
  }
  assertLess(9, session.client.corrections);
  assertLess(largestStep(samples), 6 / 144 + 0.08);
});

Deno.test("a rotation eases too, and children, matrices and the camera follow", () => {
  using session = new Session();
  const { world } = session.game;
  session.run(1);
  const character = session.client.character!;
  const eye = world.spawn([Transform({ z: -1 }), Camera], { parent: character, transient: true });
  const bystander = world.spawn([Transform({ x: 7 })]);
  while (!session.game.usesSimd) {
    for (let count = 0; count < 1000; count++) world.spawn([Transform]);
    session.run(0.02);
    assertLess(world.query(Transform).entities().length, 50_000);
  }
  const entities = [bystander, eye, character];
  const matrices = new Float32Array(48);
  session.host.world.get(session.pilot, Transform).setEuler({ yaw: -3 });
  session.push(session.pilot, 1);
  const yaws = session.sample(1.5, () => {
    writeDrawnMatrices(world, entities.map(rowOf), matrices);
    entities.forEach((entity, index) => {
      assertAlmostEquals(matrices[16 * index + 12], session.drawnX(entity), 1e-6);
    });
    const { x, qy, qw } = drawnPoseOf(world, character);
    const yaw = 2 * Math.atan(qy / qw);
    assertAlmostEquals(session.drawnX(eye), x - Math.sin(yaw), 1e-9);
    assertAlmostEquals(cameraX(world), session.drawnX(eye), 1e-9);
    return yaw;
  });
  assertLess(largestStep(yaws), 0.25);
  assertAlmostEquals(yaws.at(-1)!, -3, 1e-9);
});

Deno.test("a teleport ends the smoothing, and a screenshot shows none", () => {
  using session = new Session({ smoothing: { halfLife: 5 } });
  const interpolation = session.game.world.resource(Interpolation);
  session.run(1);
  session.push(session.pilot, 1);
  session.run(0.3);
  assertLess(session.drawnX(), 0.1);
  interpolation.enabled = false;
  assertEquals(session.drawnX(), 1);
  interpolation.enabled = true;
  session.teleport(session.pilot, 0.5);
  const samples = session.sample(0.3, () => session.drawnX());
  assertEquals(placesOf(samples.filter((x) => x > 0.1)), [1.5]);
});

Deno.test("rejoining, and loading on the client, leave no offset and no second listener", () => {
  using session = new Session({ smoothing: { halfLife: 5 } });
  const { game } = session;
  const snapshot = game.snapshot();
  const { size } = motionLinkOf(game.world).listeners;
  const breaks = [() => session.network.cut(session.transport), () => game.restore(snapshot)];
  session.run(1);
  for (const [index, breakOff] of breaks.entries()) {
    session.push(session.pilot, 1);
    session.run(0.3);
    assertLess(session.drawnX(), index + 0.1);
    breakOff();
    session.run(1.5);
    assertEquals(session.drawnX(), index + 1);
  }
  assertEquals(motionLinkOf(game.world).listeners.size, size);
});

Deno.test("a physics character's correction is smoothed, and its teleport is not", async () => {
  using session = new Session({
    features: [installPhysics({ rapier: await loadRapier() })],
    protocol: {
      components: [Pilot, Named, Transform],
      predict: {
        character: Pilot,
        components: [Transform, { type: Character, entities: ["ground", "bumps"] }],
        systems: [fly],
      },
    },
  });
  const { host, game, pilot } = session;
  host.world.spawn([Named, Transform({ y: -0.5 }), Collider.box(40, 1, 40)]);
  host.world.add(pilot, new Character());
  session.run(0.4);
  game.world.add(session.find(0)!, Collider.box(40, 1, 40));
  session.run(1);
  session.push(pilot, 0.9);
  const pushed = session.sample(1.5, () => session.drawnX());
  assertLess(largestStep(pushed), 0.08);
  assertAlmostEquals(pushed.at(-1)!, 0.9, 1e-4);
  host.world.resource(Physics).teleport(pilot, [1.2, host.world.get(pilot, Transform).y, 0]);
  assertEquals(placesOf(session.sample(0.5, () => session.drawnX())), [0.9, 1.2]);
});

Deno.test("bad smoothing options are refused by name", () => {
  using game = Game.boot();
  const join = (smoothing: unknown) => () => {
    const options = { connect: () => ({ send() {}, onmessage: null }), smoothing };
    new NetClient(game, protocol("Empty", {}), options as NetClientOptions);
  };
  assertThrows(join(0.1), Error, "smoothing must be a boolean or an object");
  assertThrows(join({ halfLife: -1 }), RangeError, "smoothing.halfLife");
  assertThrows(join({ maxDistance: NaN }), RangeError, "smoothing.maxDistance");
  assertThrows(join({ time: 1 }), Error, "time");
});
