/** A server whose players the test moves by hand, and clients that record what reaches their sockets. */
import { type Feature, Game, type GameRandom, type Vec3 } from "@basalt/core";
import {
  LocalNetwork,
  type LocalNetworkOptions,
  NetClient,
  NetServer,
  protocol,
  type ProtocolOptions,
  type Transport,
} from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import {
  ChunkLoader,
  type ColumnGenerator,
  installVoxels,
  voxelEdits,
  VoxelMaterials,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";

export const RADIUS = 40;
/** No chunk that is further than this from a player is sent, and none further than `KEPT` is kept. */
export const SENT = RADIUS + 8;
export const KEPT = SENT + 32;

export class Player {
  constructor(readonly seat: number = 0) {}
}

export const plain: ColumnGenerator = {
  name: "plain",
  version: 1,
  generateColumn(column, seed) {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        column.fill(x, z, 0, 12 + Number(seed) % 4, "stone");
      }
    }
  },
};

const DEFINITIONS = [
  { name: "water", fluid: { spread: 3 } },
  { name: "steps", shape: "stairs" as const },
  { name: "torch", emits: 14, solid: false },
];
export const materials = new VoxelMaterials(DEFINITIONS);
const reversed = new VoxelMaterials(DEFINITIONS.toReversed());

export function endlessPlain(seed = 1, table = materials): VoxelWorld {
  return VoxelWorld.endless({ chunksY: 2, materials: table, terrain: { seed, generator: plain } });
}

export const blocksOf = ({ world }: Game) => world.resource(VoxelWorld);

export interface Setup {
  readonly serverWorld?: () => VoxelWorld;
  /** By default it has another seed, and another order of materials. */
  readonly clientWorld?: () => VoxelWorld;
  readonly protocol?: ProtocolOptions;
  readonly network?: LocalNetworkOptions;
  readonly features?: readonly Feature[];
}

export interface Visitor {
  readonly game: Game;
  readonly client: NetClient;
  /** Every message that the server sent to it. */
  readonly received: Uint8Array[];
  at: Vec3;
  moveTo(at: Vec3): void;
  cut(): void;
}

export function startBlocks(setup: Setup = {}) {
  const { serverWorld = () => endlessPlain(), clientWorld = () => endlessPlain(2, reversed) } =
    setup;
  const rules = protocol("Blocks", {
    player: Player,
    components: [Player, Transform],
    interest: { position: Transform, radius: RADIUS },
    streams: [voxelEdits()],
    ...setup.protocol,
  });
  const boot = (makeWorld: () => VoxelWorld) =>
    Game.boot({
      features: [
        (game) => game.register({ Player }),
        installVoxels(makeWorld, { flow: { everyTicks: 2 } }),
        ...setup.features ?? [],
      ],
    });
  const host = boot(serverWorld);
  const server = new NetServer(host, rules);
  const network = new LocalNetwork(setup.network);
  const games = [host];

  function playerOf(seat: number) {
    const { world } = host;
    const players = world.query(Player).entities();
    return players.find((each) => world.get(each, Player).seat === seat) ??
      world.spawn([new Player(seat), Transform, ChunkLoader({ radius: 16 })]);
  }

  /** Clients that join together must do so without jitter, or their seats may be swapped. */
  function join(at?: Vec3): Visitor {
    const seat = games.length;
    const game = boot(clientWorld);
    const received: Uint8Array[] = [];
    let link: Transport;
    const accept = (transport: Transport) => {
      const send = transport.send.bind(transport);
      transport.send = (bytes) => {
        received.push(bytes.slice());
        send(bytes);
      };
      server.accept(transport);
    };
    const visitor: Visitor = {
      game,
      client: new NetClient(game, rules, { connect: () => link = network.connect({ accept }) }),
      received,
      at: [0, 0, 0],
      moveTo([x, y, z]) {
        visitor.at = [x, y, z];
        Object.assign(host.world.get(playerOf(seat), Transform), { x, y, z });
      },
      cut: () => network.cut(link),
    };
    games.push(game);
    if (at) visitor.moveTo(at);
    return visitor;
  }

  return {
    host,
    join,
    playerOf,
    step: (count = 1) => network.step(games, count),
    stepUntil(isDone: () => unknown): void {
      for (let count = 0; !isDone(); count++) {
        assert(count < 2000, "it never happened");
        network.step(games);
      }
    },
    [Symbol.dispose]: () => games.forEach((game) => game.dispose()),
  };
}

export function distanceToChunk([atX, , atZ]: Vec3, [x, , z]: readonly number[]): number {
  const gap = (chunk: number, at: number) => Math.max(0, Math.abs(16 * chunk + 8 - at) - 8);
  return Math.hypot(gap(x, atX), gap(z, atZ));
}

/** The edited chunks within a distance of a point, with their blocks by name. */
export function editsNear(game: Game, at: Vec3, distance: number): string[] {
  const { edits, materials, variants } = blocksOf(game).toJson();
  return edits.filter((list) => distanceToChunk(at, list) <= distance).map((list) =>
    list.map((item, place) =>
      place > 2 && place % 3 === 2 ? materials[item] + (variants?.[item] ?? "") : item
    ).join()
  );
}

/** The client has exactly the server's blocks in its interest, and has kept none from far away. */
export function assertInStep(host: Game, { game, at }: Visitor, radius = RADIUS): void {
  const { chunks, terrain, edits } = blocksOf(game).toJson();
  assertEquals([chunks, terrain], [
    blocksOf(host).toJson().chunks,
    blocksOf(host).toJson().terrain,
  ]);
  assertEquals(editsNear(game, at, radius), editsNear(host, at, radius));
  assertEquals(edits.filter((list) => distanceToChunk(at, list) > radius + KEPT - RADIUS), []);
}

export function editAround(blocks: VoxelWorld, at: Vec3, range: number, random: GameRandom): void {
  const x = Math.floor(at[0]) + random.int(-range, range);
  const y = random.int(8, 22);
  const z = Math.floor(at[2]) + random.int(-range, range);
  const ground = 12 + Number(blocks.toJson().terrain!.seed) % 4;
  random.pick([
    () => blocks.edit(x, y, z, "water"),
    () => blocks.edit(x, y, z, "torch"),
    () => blocks.edit(x, y, z, "steps", { facing: random.pick(["east", "south"] as const) }),
    () => blocks.fillSphere([x, y, z], 4, "empty"),
    () => blocks.fillBox([x, y, z], [x + 20, y + 3, z + 2], "sand"),
    () => {
      // Back to what was generated.
      blocks.fillBox([x & ~15, 0, z & ~15], [(x | 15) + 1, ground, (z | 15) + 1], "stone");
      blocks.fillBox([x & ~15, ground, z & ~15], [(x | 15) + 1, 32, (z | 15) + 1], "empty");
    },
  ])();
}

/** Fills a chunk's lowest `layers` with blocks that do not form runs. */
export function scramble(blocks: VoxelWorld, [x, y, z]: Vec3, layers = 16): void {
  for (let voxel = 0; voxel < 256 * layers; voxel++) {
    const material = 2 + (voxel + (voxel >> 8)) % 3;
    blocks.edit(16 * x + (voxel & 15), 16 * y + (voxel >> 8), 16 * z + (voxel >> 4 & 15), material);
  }
}

export const bytesOf = ({ received }: Visitor) =>
  received.reduce((total, { length }) => total + length, 0);
