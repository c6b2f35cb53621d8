// Each run is one update of a server whose 32 players walk over built land, and each dig a block.
// The large world has ten times the edited chunks, as densely. The clients' games do not run.
import { Game, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { installVoxels, voxelEdits, Voxels, VoxelWorld } from "@basalt/voxel";
import { strictEqual } from "node:assert";
import { type BenchCase, compare } from "./harness.ts";

const CLIENTS = 32;
const TICKS_PER_UPDATE = 3;

class Player {
  constructor(readonly seat: number = 0) {}
}

const BLOCKS = protocol("Blocks", {
  player: Player,
  components: [Player],
  streams: [voxelEdits({ radius: 96 })],
});

/** Each walks 200 m and back, at 6 m/s. */
function walkAndDig(world: World): void {
  const blocks = world.resource(VoxelWorld);
  world.query(Player, Transform).each((_, { seat }, at) => {
    at.x = Math.abs((world.tick / 10 + 11 * seat) % 400 - 200) - 100;
    at.z = 20 * seat - 320;
    if (world.tick % TICKS_PER_UPDATE !== 0) return;
    const x = Math.floor(at.x);
    blocks.edit(x, 2, at.z, blocks.isSolid(x, 2, at.z) ? Voxels.empty : Voxels.dirt);
  });
}

function boot(): Game {
  return Game.boot({
    features: [
      installVoxels(() => VoxelWorld.endless({ chunksY: 1 })),
      (game) => game.register({ Player }).addSystem(Schedules.fixedUpdate, walkAndDig),
    ],
  });
}

function servedWorld(chunksAcross: number): BenchCase {
  const host = boot();
  const blocks = host.world.resource(VoxelWorld);
  const edge = 8 * chunksAcross;
  for (let z = -edge; z < edge; z += 16) {
    for (let x = -edge; x < edge; x += 16) blocks.fillBox([x, 0, z], [x + 4, 2, z + 4], "sand");
  }
  // The clients say nothing after they have joined.
  const server = new NetServer(host, BLOCKS, { maxClients: CLIENTS, timeout: 1e9 });
  const network = new LocalNetwork();
  let isJoining = true;
  const accept: NetServer["accept"] = (transport) => {
    const send = transport.send.bind(transport);
    transport.send = (bytes) => void (isJoining && send(bytes));
    server.accept(transport);
  };
  const games = Array.from({ length: CLIENTS }, (_, index) => {
    const game = boot();
    new NetClient(game, BLOCKS, { connect: () => network.connect({ accept }) });
    host.world.spawn([new Player(index + 1), Transform]);
    return game;
  });
  network.step([host, ...games], 30);
  strictEqual(games[0].world.resource(VoxelWorld).get(80, 0, -304), Voxels.sand);
  isJoining = false;
  for (const game of games) game.dispose();

  let updates = 0;
  return {
    run() {
      const before = server.guests[0].bytesSent;
      for (let tick = 0; tick < TICKS_PER_UPDATE; tick++) host.step();
      if (server.guests[0].bytesSent > before + 50) updates++;
    },
    checksum: () => updates,
  };
}

compare("32 clients walk and dig, 40k edited chunks", (runs) => runs, {
  basalt: servedWorld(202),
  "4k edited chunks": servedWorld(64),
});
