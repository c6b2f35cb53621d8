import { type Feature, Game, GameRandom, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol, type Transport } from "@basalt/core/net";
import { assertDeterministic } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import {
  ChunkLoader,
  type ColumnGenerator,
  installVoxels,
  voxelEdits,
  type VoxelMaterialOptions,
  VoxelMaterials,
  VoxelsChanged,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";

const MATERIALS: VoxelMaterialOptions[] = [
  { name: "water", fluid: { spread: 4 } },
  { name: "steps", shape: "stairs" },
];
const ORIGIN = -1_000_000;

const terraces: ColumnGenerator = {
  name: "terraces",
  version: 1,
  generateColumn(column, seed) {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        column.fill(x, z, 0, 13 + (x + Number(seed) >> 2 & 3), "stone");
      }
    }
  },
};

const BLOCKS = protocol("Blocks", {
  components: [Transform, ChunkLoader],
  streams: [voxelEdits()],
});

function worldOf(materials: VoxelMaterials, seed: number): VoxelWorld {
  return VoxelWorld.endless({ chunksY: 2, materials, terrain: { seed, generator: terraces } });
}

function featuresOf(table = MATERIALS, seed = 1): Feature[] {
  const materials = new VoxelMaterials(table);
  const spawnLoader = (world: World) => world.spawn([Transform({ x: ORIGIN }), ChunkLoader]);
  return [
    installVoxels(() => worldOf(materials, seed), { flow: { everyTicks: 2 } }),
    (game) => game.addSystem(Schedules.startup, spawnLoader),
  ];
}

const blocksOf = ({ world }: Game) => world.resource(VoxelWorld);

function editAtRandom(world: World, random: GameRandom): void {
  const blocks = world.resource(VoxelWorld);
  const x = ORIGIN + random.int(-8, 8), y = random.int(13, 19), z = random.int(-8, 8);
  random.pick([
    () => blocks.edit(x, y, z, "water"),
    () => blocks.edit(x, y, z, "steps", { facing: random.pick(["east", "south"] as const) }),
    () => blocks.fillSphere([x, y, z], 3, "empty"),
    () => blocks.fillBox([x, 0, z], [x + 4, 14, z + 4], "stone"),
  ])();
}

/** A server, and a way to add clients, which have other terrain and another order of materials. */
function startServer(extra: Feature[] = []) {
  const host = Game.boot({ features: [featuresOf(), extra] });
  const server = new NetServer(host, BLOCKS);
  const network = new LocalNetwork({ latency: 0.05, jitter: 0.03 });
  const games = [host];
  const traffic = { bytes: 0 };
  const links: Transport[] = [];
  const counting = {
    accept(transport: Transport) {
      const send = transport.send.bind(transport);
      transport.send = (bytes) => {
        traffic.bytes += bytes.length;
        send(bytes);
      };
      server.accept(transport);
    },
  };
  return {
    host,
    traffic,
    step: (count: number) => network.step(games, count),
    cut: () => network.cut(links[0]),
    join(): Game {
      const game = Game.boot({ features: [featuresOf(MATERIALS.toReversed(), 2), extra] });
      new NetClient(game, BLOCKS, {
        connect: () => links[links.push(network.connect(counting)) - 1],
      });
      games.push(game);
      return game;
    },
    [Symbol.dispose]: () => games.forEach((game) => game.dispose()),
  };
}

Deno.test("a playing client, a late joiner and one that reconnects all end with the server's blocks", () => {
  const edit = (world: World) => world.tick < 120 && editAtRandom(world, world.random);
  const installEdits: Feature = (game) =>
    game.addSystem(Schedules.fixedUpdate, edit).addSystem(Schedules.postPhysics, edit);
  using net = startServer([installEdits]);
  const clients = [net.join(), net.join()];
  net.step(40);
  net.cut();
  net.step(30);
  clients.push(net.join());
  net.step(15);
  assertNotEquals(blocksOf(net.host).toJson().flow, undefined);
  net.step(160);

  const expected = blocksOf(net.host).toJson();
  assertEquals(expected.flow, undefined);
  for (const variant of ["east", "falling", "2"]) assert(expected.variants!.includes(variant));
  for (const client of clients) assertEquals(blocksOf(client).toJson(), expected);
});

Deno.test("a client runs no flow of its own, and reports the server's edits in VoxelsChanged", () => {
  using net = startServer();
  const client = net.join();
  net.step(30);
  blocksOf(net.host).edit(ORIGIN, 25, 0, "water");
  const reported: unknown[] = [];
  while (reported.length === 0) {
    net.step(1);
    reported.push(...client.world.events(VoxelsChanged));
  }
  assertEquals([
    blocksOf(client).blockAt(ORIGIN, 25, 0).level,
    client.world.query(ChunkLoader).count(),
  ], ["source", 1]);
  assertNotEquals(blocksOf(net.host).toJson().flow, undefined);
  assertEquals(blocksOf(client).toJson().flow, undefined);

  // With the network stopped, it hears nothing more.
  client.step();
  const digest = blocksOf(client).digest();
  client.step(30);
  assertEquals(blocksOf(client).digest(), digest);
});

Deno.test("traffic follows the edits, and not the world or the edits before", () => {
  using net = startServer();
  const client = net.join();
  const blocks = blocksOf(net.host);
  const bytesAfter = (edit: () => unknown) => {
    const before = net.traffic.bytes;
    edit();
    net.step(60);
    return net.traffic.bytes - before;
  };
  const random = new GameRandom(1);
  bytesAfter(() => {
    for (let count = 0; count < 2000; count++) {
      blocks.edit(ORIGIN + random.int(0, 16), random.int(0, 12), random.int(0, 16), "sand");
    }
  });
  assert(bytesAfter(() => {}) < 40);
  assert(bytesAfter(() => blocks.edit(ORIGIN + 5, 5, 5, "dirt")) < 160);
  assert(bytesAfter(() => blocks.edit(ORIGIN + 2, 17, 8, "water")) < 8000);
  assert(bytesAfter(() => {}) < 40);
  assertEquals(blocksOf(client).digest(), blocks.digest());
});

Deno.test("clients follow the server to a new world, and through a rewind", () => {
  using net = startServer();
  const client = net.join();
  net.step(30);
  const snapshot = net.host.snapshot();
  net.host.world.insert(worldOf(blocksOf(net.host).materials, 9)).edit(ORIGIN, 20, 0, "water");
  net.step(80);
  assertEquals(blocksOf(client).toJson(), blocksOf(net.host).toJson());
  net.host.rewind(snapshot);
  net.step(30);
  assertEquals([blocksOf(client).toJson().terrain?.seed, blocksOf(client).toJson().edits], [1, []]);
});

Deno.test("replication leaves a server's blocks alone, and its game deterministic", () => {
  function edit(world: World): void {
    const { materials } = world.resource(VoxelWorld);
    if (world.random.chance(0.1)) world.insert(worldOf(materials, world.tick));
    editAtRandom(world, world.random);
  }
  const installEdits: Feature = (game) => game.addSystem(Schedules.postPhysics, edit);
  const features = [...featuresOf(), installEdits];
  assertDeterministic({ features, ticks: 30 });

  using plain = Game.boot({ features });
  using restored = Game.boot({ features });
  using net = startServer([installEdits]);
  const replicated = net.host;
  const client = net.join();
  for (let tick = 0; tick < 40; tick++) {
    for (const game of [plain, restored]) game.step();
    net.step(1);
    restored.restore(restored.snapshot());
    assertEquals(restored.digest(), replicated.digest());
    assertEquals(replicated.digest(), plain.digest());
  }
  assertNotEquals(blocksOf(client).toJson().terrain?.seed, 2);
  using bare = Game.boot();
  const alone = () => {
    new NetServer(bare, BLOCKS);
    bare.step(3);
  };
  assertThrows(alone, Error, "Add installVoxels(...) to its features");
});
