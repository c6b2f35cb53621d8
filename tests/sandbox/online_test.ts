import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals, assertNotEquals } from "@std/assert";
import { decode } from "cborg";
import { Crate } from "../../examples/sandbox/crates.ts";
import { CommandRefused } from "../../examples/sandbox/events.ts";
import { Player } from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { blocksOf, fidget, localSandbox, newClient, poseOf, rest } from "./online_fixtures.ts";

const posesOf = (world, type) =>
  world.query(type).entities().map((entity) => world.copy(entity, Transform)).sort((a, b) =>
    a.x - b.x || a.z - b.z
  );

/** To the protocol's precision. */
function assertSamePoses(actual, expected) {
  assertEquals(actual.length, expected.length);
  for (const pose of expected) {
    const isSame = (other) =>
      Object.keys(pose).every((key) => Math.abs(other[key] - pose[key]) <= 0.001);
    assert(actual.some(isSame), `nothing is at ${JSON.stringify(pose)}`);
  }
}

Deno.test("at 150 ms a player walks on the next step, and over hills with no correction", () => {
  using session = localSandbox({ latency: 0.15, crates: 0 });
  const { world, client } = session.join();
  session.step(90);
  const start = poseOf(world, 1);
  const before = client.corrections;
  world.axes(Action).setValue("moveZ", -1);
  session.step();
  assertAlmostEquals(poseOf(world, 1).z, start.z - 4.5 / 60, 1e-3);
  assertEquals(poseOf(session.host.world, 1), start);
  for (let tick = 0; tick < 300; tick++) {
    world.axes(Action).addDelta("lookX", 0.01);
    if (tick % 30 === 0) world.buttons(Action).tap("jump");
    session.step();
  }
  assert(Math.hypot(poseOf(world, 1).x - start.x, poseOf(world, 1).z - start.z) > 3);
  assertEquals(client.corrections - before, 0);
});

Deno.test("clients that dig, push crates and drop out all converge on the server's world", () => {
  using session = localSandbox({ latency: 0.15, jitter: 0.04, walkers: 0 });
  const clients = [0, 1, 2].map(() => session.join());
  const server = session.host.world;
  const untouched = blocksOf(server);
  for (let tick = 0; tick < 500; tick++) {
    if (tick === 200) clients.push(session.join());
    if (tick === 300) session.network.cut(clients[1].lines[0]);
    if (tick % 100 === 50) clients[0].world.buttons(Action).tap("drop");
    clients.forEach(({ world }, index) => fidget(world, index));
    session.step();
  }
  for (const { world } of clients) rest(world);
  session.step(400);
  assertNotEquals(blocksOf(server), untouched);
  assertEquals(clients.map(({ client }) => client.seat).sort(), [1, 2, 3, 4]);
  assertEquals(clients[1].lines.length, 2);
  for (const { world } of clients) {
    assertEquals(blocksOf(world), blocksOf(server));
    assertSamePoses(posesOf(world, Player), posesOf(server, Player));
    assertSamePoses(posesOf(world, Crate), posesOf(server, Crate));
  }
});

Deno.test("a late joiner gets the seed and the edits, and sees the walkers move", () => {
  using session = localSandbox();
  session.host.world.resource(VoxelWorld).fillBox([2, 2, 2], [5, 5, 5], "wood");
  const { world } = session.join();
  session.step(6);
  assertEquals(blocksOf(world), blocksOf(session.host.world));
  // The blocks alone are 131,072 voxels.
  assert(session.server.guests[0].bytesSent < 3000, `${session.server.guests[0].bytesSent} bytes`);
  const before = posesOf(world, Walker);
  session.step(120);
  assertEquals(before.length, 12);
  assertNotEquals(posesOf(world, Walker), before);
});

Deno.test("an idle world sends next to nothing, either way", () => {
  using session = localSandbox({ walkers: 0 });
  session.join();
  session.step(600);
  const [guest] = session.server.guests;
  const { bytesSent, bytesReceived } = guest;
  session.step(600);
  assert(guest.bytesSent - bytesSent < 200 && guest.bytesReceived - bytesReceived < 200);
  assert(guest.isConnected);
});

Deno.test("an edit by command must be in reach, and a command of any other shape drops its sender", () => {
  using session = localSandbox({ walkers: 0, crates: 0 });
  const { world, client } = session.join();
  const blocks = session.host.world.resource(VoxelWorld);
  session.step(30);
  const { x, y, z } = poseOf(world, 1);
  const feet = [x, y - 1, z].map(Math.floor) as [number, number, number];
  const untouched = blocks.digest();
  client.send({ dig: [feet[0] + 7, blocks.heightAt(feet[0] + 7, feet[2]) - 1, feet[2]] });
  session.step(6);
  assertEquals(world.events(CommandRefused).map(({ reason }) => reason), ["out of reach"]);
  assertEquals(blocks.digest(), untouched);
  client.send({ dig: feet });
  session.step(6);
  assertEquals(world.resource(VoxelWorld).get(...feet), 0);

  for (
    const data of [{ dig: [1.5, 2, 3] }, { build: feet, material: "leaves" }, {
      dig: feet,
      seat: 1,
    }, null]
  ) {
    const other = session.join();
    session.step(9);
    other.client.send(data);
    session.step(3);
    assertEquals([other.client.status, other.client.reason], [
      "closed",
      "it sent a command that is no edit",
    ]);
  }
  assertEquals(session.host.world.query(Player).count(), 1);
});

Deno.test("a client hears that its crate has no room", () => {
  using session = localSandbox({ walkers: 0, crates: 0 });
  const { game, world } = session.join();
  const heard: unknown[] = [];
  game.watch(() => {
    for (const { command, reason } of world.events(CommandRefused)) heard.push([command, reason]);
  });
  session.step(30);
  world.axes(Action).addDelta("lookY", -1.5);
  world.buttons(Action).tap("drop");
  session.step(30);
  assertEquals(heard, [[{ isDrop: true, seat: 1 }, "there is no room"]]);
});

Deno.test("a player who comes back under a corrected name has that name, and one figure", () => {
  using session = localSandbox({ walkers: 0, crates: 0 });
  const first = session.join({ name: "Anm" });
  session.step(9);
  const { world, client } = session.join({ name: "Ann", token: first.client.token });
  session.step(9);
  assertEquals([client.seat, world.single(Player).name], [1, "Ann"]);

  const last = session.join({ name: "Anne", token: client.token });
  last.game.step();
  last.client.leave();
  session.network.advance(0);
  session.step(9);
  assertEquals(session.host.world.query(Player).count(), 0);
});

Deno.test("the protocol is pinned, so that pages and servers of one version still meet", () => {
  let hello;
  const { game } = newClient(() => ({ send: (bytes) => hello ??= decode(bytes), onmessage: null }));
  game.step();
  game.dispose();
  assertEquals(hello.slice(0, 3), [0, 2, "0b0082e2eb3a7c18"]);
});
