import { Game, Schedules, type Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import {
  installVoxels,
  meshChunk,
  VoxelEditReceived,
  voxelEdits,
  VoxelMaterials,
  VoxelsChanged,
  VoxelWorld,
} from "@basalt/voxel";
import { readVox, stampVox, voxMaterials } from "@basalt/voxel/vox";
import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import {
  assertInStep,
  blocksOf,
  bytesOf,
  distanceToChunk,
  endlessPlain,
  materials,
  plain,
  scramble,
  startBlocks,
  type Visitor,
} from "./voxel_fixtures.ts";

const HOME: Vec3 = [8, 14, 8];
const editedChunks = ({ game }: Visitor) =>
  blocksOf(game).toJson().edits.map((at) => at.slice(0, 3));

Deno.test("edits outside a client's interest never reach its socket", () => {
  // A column of these is one byte for each block on the wire.
  const secret = [4, 2, 3, 4, 3, 2, 4, 2, 4, 3, 2, 3];
  const hasSecret = ({ received }: Visitor) =>
    received.some((bytes) => bytes.join().includes(secret.map((id) => 2 * id + 4).join()));
  function play(hasFarEdits: boolean) {
    using net = startBlocks();
    const bury = (x: number) =>
      secret.forEach((id, y) => hasFarEdits && blocksOf(net.host).edit(x, 16 + y, 8, id));
    bury(-49);
    const outsider = net.join(HOME);
    const neighbour = net.join([-60, 14, 8]);
    net.step(12);
    assertEquals(hasSecret(neighbour), hasFarEdits);
    bury(-50);
    bury(64);
    net.step(12);
    assertFalse(hasSecret(outsider));
    // The first message has a random token.
    return outsider.received.slice(1);
  }
  assertEquals(play(true), play(false));
});

Deno.test("a built-up world arrives nearest first and paced, with the ground in the first update", () => {
  const streams = [voxelEdits({ bytesPerUpdate: 1000 })];
  using net = startBlocks({ protocol: { streams } });
  for (let z = -3; z < 3; z++) {
    for (let x = -3; x < 3; x++) scramble(blocksOf(net.host), [x, 0, z], 2);
  }
  const visitor = net.join([-16, 14, -16]);
  net.stepUntil(() => visitor.client.status === "playing");
  assertEquals(editedChunks(visitor), [[-2, 0, -2], [-1, 0, -2], [-2, 0, -1], [-1, 0, -1]]);

  const order: number[] = [];
  visitor.received.length = 0;
  for (let tick = 0; tick < 120; tick++) {
    net.step();
    const chunks = visitor.game.world.events(VoxelsChanged).slice(-1).flatMap((each) =>
      each.chunks
    );
    const distances = chunks.map(({ x, z }) => distanceToChunk(visitor.at, [x, 0, z]));
    order.push(...distances.sort((a, b) => a - b));
  }
  assert(order.length > 20);
  assertEquals(order, order.toSorted((a, b) => a - b));
  assert(visitor.received.every(({ length }) => length < 2500));
  assertInStep(net.host, visitor);
});

Deno.test("a held chunk gets small patches, and is sent again only if it changed while out of interest", () => {
  using net = startBlocks();
  const blocks = blocksOf(net.host);
  scramble(blocks, [0, 0, 0]);
  const visitor = net.join(HOME);
  function bytesAfter(action: () => unknown): number {
    const before = bytesOf(visitor);
    action();
    net.step(9);
    return bytesOf(visitor) - before;
  }
  assert(bytesAfter(() => {}) > 4000);
  assert(bytesAfter(() => blocks.edit(0, 0, 0, "torch") && blocks.edit(15, 15, 15, "torch")) < 70);
  const away = () => visitor.moveTo([70, 14, 8]);
  const back = () => visitor.moveTo(HOME);
  assert(bytesAfter(away) + bytesAfter(back) < 300);

  bytesAfter(away);
  assert(bytesAfter(() => blocks.edit(5, 5, 5, "torch")) < 30);
  assert(bytesAfter(back) > 4000);
  assertInStep(net.host, visitor);
  assert(bytesAfter(() => blocks.fillBox([0, 0, 0], [16, 16, 16], "sand")) < 50);

  bytesAfter(away);
  blocks.fillBox([0, 0, 0], [16, 13, 16], "stone");
  bytesAfter(() => blocks.fillBox([0, 13, 0], [16, 16, 16], "empty"));
  bytesAfter(back);
  assertEquals(editedChunks(visitor), []);
});

Deno.test("after a teleport of 100 km a client has its new ground at once, and nothing from before", () => {
  using net = startBlocks();
  blocksOf(net.host).edit(8, 13, 8, "sand");
  blocksOf(net.host).edit(-100_000, 13, -100_000, "dirt");
  const visitor = net.join(HOME);
  net.step(9);
  assertEquals(editedChunks(visitor), [[0, 0, 0]]);
  visitor.moveTo([-99_999.5, 14, -99_999.5]);
  net.step(4);
  assertEquals(editedChunks(visitor), [[-6250, 0, -6250]]);
});

Deno.test("a reconnect and a load remove the edits that the server no longer has", () => {
  using net = startBlocks();
  const visitor = net.join(HOME);
  const save = net.host.save();
  blocksOf(net.host).edit(8, 20, 8, "sand");
  net.step(9);
  visitor.cut();
  blocksOf(net.host).edit(8, 20, 8, "empty");
  blocksOf(net.host).edit(-8, 20, 8, "sand");
  net.step(30);
  assertEquals(editedChunks(visitor), [[-1, 1, 0]]);
  net.host.load(save);
  net.step(9);
  assertEquals(editedChunks(visitor), []);
  blocksOf(net.host).edit(8, 2, 8, "sand");
  net.step(9);
  assertEquals(editedChunks(visitor), [[0, 0, 0]]);
});

Deno.test("the stream's own radius needs no interest, and a client without a player gets no edits", () => {
  const streams = [voxelEdits({ radius: 200 })];
  for (const interest of [undefined, { position: Transform, radius: 10 }, () => true]) {
    using net = startBlocks({ protocol: { streams, interest } });
    for (const x of [0, 200, 240]) blocksOf(net.host).edit(x, 20, 0, "sand");
    const visitor = net.join();
    net.step(9);
    assertEquals([blocksOf(visitor.game).toJson().terrain?.seed, editedChunks(visitor)], [1, []]);
    visitor.moveTo(HOME);
    net.step(9);
    assertEquals(editedChunks(visitor), [[0, 1, 0], [12, 1, 0]]);

    net.host.world.despawn(net.playerOf(1));
    blocksOf(net.host).edit(0, 2, 0, "sand");
    net.step(9);
    assertEquals(editedChunks(visitor).length, 3);
  }
});

Deno.test("only live edits are VoxelEditReceived, and meshes and light follow both kinds", () => {
  const seen: unknown[] = [];
  using net = startBlocks({
    features: [(game) =>
      game.addSystem(Schedules.update, (world) => {
        for (const { voxel, before, after } of world.events(VoxelEditReceived)) {
          seen.push([...voxel, before.material.name, after.material.name, after.facing]);
        }
      })],
    clientWorld: () => endlessPlain(2),
  });
  const blocks = blocksOf(net.host);
  blocks.edit(-3, 13, -3, "torch");
  blocks.edit(200, 13, -3, "torch");
  const visitor = net.join(HOME);
  net.step(9);
  const own = blocksOf(visitor.game);
  assertEquals([own.lightAt(-2, 13, -3).block, own.lightAt(200, 13, -3).block], [13, 0]);
  blocks.edit(-3, 13, -3, "steps", { facing: "east" });
  blocks.edit(20, 12, 4, "empty");
  net.step(9);
  const chunk = { x: -1, y: 0, z: -1 };
  assertEquals(meshChunk(own, chunk, { light: true }), meshChunk(blocks, chunk, { light: true }));
  visitor.moveTo([200, 14, 0]);
  net.step(9);
  assertEquals([own.lightAt(-2, 13, -3).block, own.lightAt(200, 13, -3).block], [0, 14]);
  assertEquals(seen, [
    [-3, 13, -3, "torch", "steps", "east"],
    [20, 12, 4, "stone", "empty", "north"],
  ]);
  visitor.game.save();
});

Deno.test("a bounded world from a .vox file reaches a client that has neither its size nor its materials", () => {
  const file = readVox(Uint8Array.fromBase64(
    "Vk9YIJYAAABNQUlOAAAAADAAAABTSVpFDAAAAAAAAAABAAAAAQAAAAIAAABYWVpJDAAAAAAAAAACAAAAAAAAAQAAAdg=",
  ));
  const stamp = (blocks: VoxelWorld, x: number) =>
    stampVox(blocks, file, { at: [x, 15, 4], material: (index) => `post-${index}` });
  using net = startBlocks({
    protocol: { interest: undefined },
    clientWorld: () => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 }),
    serverWorld() {
      const table = new VoxelMaterials(voxMaterials(file, "post-"));
      const blocks = new VoxelWorld({ chunksX: 20, chunksY: 2, chunksZ: 1, materials: table });
      stamp(blocks, 300);
      return blocks;
    },
  });
  const { game } = net.join();
  net.step(9);
  stamp(blocksOf(net.host), 4);
  net.step(9);
  assertEquals(blocksOf(game).digest(), blocksOf(net.host).digest());
  assertEquals(blocksOf(game).blockAt(300, 16, 4).material.color, 0xee0000);

  using copy = Game.boot({
    features: [installVoxels(() => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 }))],
  });
  game.world.query(Transform).each((entity) => game.world.despawn(entity));
  copy.load(game.save());
  assertEquals(blocksOf(copy).materials.all, blocksOf(net.host).materials.all);
  assertEquals(blocksOf(copy).digest(), blocksOf(net.host).digest());
});

Deno.test("clients follow a world that is removed, and then replaced with a bounded one", () => {
  using net = startBlocks();
  const visitor = net.join(HOME);
  net.step(9);
  net.host.world.removeResource(VoxelWorld);
  net.step(9);
  assertFalse(visitor.game.world.hasResource(VoxelWorld));
  const terrain = { seed: 5, amplitude: 2 };
  net.host.world.insert(new VoxelWorld({ chunksX: 9, chunksY: 1, chunksZ: 1, materials, terrain }));
  for (const x of [3, 140]) blocksOf(net.host).edit(x, 1, 3, "torch");
  net.step(9);
  assertInStep(net.host, visitor);
  assertEquals(editedChunks(visitor), [[0, 0, 0]]);
});

Deno.test("a client that cannot make the server's world is told what to add, and keeps its own", () => {
  const newer = { seed: 1, generator: { ...plain, version: 2 } };
  const cases = [
    [{ materials, terrain: newer }, 'version 1 of the generator "plain", which this client lacks'],
    [{ terrain: { seed: 1, generator: plain } }, "has a fluid, and this client was booted without"],
  ] as const;
  for (const [options, message] of cases) {
    using net = startBlocks({ clientWorld: () => VoxelWorld.endless({ chunksY: 1, ...options }) });
    const { game } = net.join(HOME);
    assertThrows(() => net.step(9), Error, message);
    assertEquals(blocksOf(game).chunksY, 1);
  }
  for (const radius of [0, NaN, "9" as never]) {
    assertThrows(() => voxelEdits({ radius }), Error, "radius must be a number above 0");
  }
  assertThrows(() => voxelEdits({ bytesPerUpdate: 0 }), Error, "bytesPerUpdate");
});

Deno.test("with no radius, a player that appears during a long download gets its ground at once", () => {
  const streams = [voxelEdits({ bytesPerUpdate: 128 })];
  using net = startBlocks({ protocol: { streams, interest: undefined } });
  blocksOf(net.host).fillBox([0, 13, 0], [1600, 14, 1], "sand");
  const visitor = net.join();
  net.step(9);
  visitor.moveTo([1592, 14, 8]);
  net.step(4);
  assertEquals(editedChunks(visitor).at(-1), [99, 0, 0]);
  assert(editedChunks(visitor).length < 10);
});
