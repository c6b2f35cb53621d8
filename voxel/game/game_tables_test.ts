import { Game } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import {
  ChunkLoader,
  type ColumnGenerator,
  InFluid,
  installVoxels,
  voxelEdits,
  type VoxelMaterials,
  VoxelWorld,
  wilderness,
} from "../mod.ts";

const flat: ColumnGenerator = { name: "flat", version: 3, generateColumn() {} };
const oldFlat = { ...flat, version: 2, materials: [{ name: "ruby" }] };
const lake = { ...flat, name: "lake", materials: [{ name: "water", fluid: {} }] };

const worldOf = (generator: ColumnGenerator, materials?: VoxelMaterials) =>
  VoxelWorld.endless({ chunksY: 1, materials, terrain: { seed: 7, generator } });
const boot = (generator: ColumnGenerator, generators: ColumnGenerator[] = []) =>
  Game.boot({
    features: [installVoxels(() => worldOf(generator), { generators })],
  });
const blocksOf = (game: Game) => game.world.resource(VoxelWorld);

Deno.test("a save whose generator has a material that the game has dropped loads, and saves again", () => {
  using old = boot(oldFlat);
  blocksOf(old).edit(0, 0, 0, "ruby");
  using game = boot(flat, [oldFlat]);
  game.load(old.save());
  assertEquals(game.digest(), old.digest());
  game.load(game.save());
  assertEquals(blocksOf(game).blockAt(0, 0, 0).material.name, "ruby");
});

Deno.test("later worlds add materials in turn, and their fluids flow alike after a load", () => {
  using game = boot(flat, [oldFlat, lake]);
  const { world } = game;
  const fish = world.spawn([Transform({ x: 1.5, y: 0.1, z: 0.5 }), ChunkLoader({ radius: 16 })]);
  world.insert(worldOf(oldFlat, blocksOf(game).materials));
  world.insert(worldOf(lake, blocksOf(game).materials));
  const { materials } = blocksOf(game);
  blocksOf(game).edit(9, 9, 9, "ruby");
  blocksOf(game).edit(0, 0, 0, "water");
  game.step();
  game.restore(game.snapshot());
  assert(blocksOf(game).materials === materials);

  using other = boot(flat, [lake, oldFlat]);
  other.load(game.save());
  assertEquals(blocksOf(other).materials.all, materials.all);
  game.step(30);
  other.step(30);
  assert(world.has(fish, InFluid));
  assertEquals(other.digest(), game.digest());
  world.insert(worldOf(flat));
  game.step();
  assertFalse(world.has(fish, InFluid));
});

Deno.test("a game with no fluids refuses a save that has one, until it lists the generator", () => {
  using wild = boot(wilderness);
  using game = boot(flat);
  const digest = game.digest();
  assertThrows(() => game.load(wild.save()), Error, "List that generator in installVoxels");
  assertEquals(game.digest(), digest);
  using listing = boot(flat, [wilderness]);
  listing.load(wild.save());
  assertEquals(listing.digest(), wild.digest());
});

Deno.test("clients get a later world's materials, and its flow", () => {
  const blocks = protocol("Blocks", { streams: [voxelEdits()] });
  using host = boot(flat, [oldFlat, lake]);
  using guest = boot(flat, [oldFlat, lake]);
  const network = new LocalNetwork();
  const server = new NetServer(host, blocks);
  new NetClient(guest, blocks, { connect: () => network.connect(server) });
  const run = (steps: number) => network.step([host, guest], steps);
  run(20);
  host.world.spawn([Transform, ChunkLoader({ radius: 16 })]);
  host.world.insert(worldOf(lake, worldOf(oldFlat, blocksOf(host).materials).materials));
  run(20);
  blocksOf(host).edit(9, 9, 9, "ruby");
  blocksOf(host).edit(0, 0, 0, "water");
  run(150);
  assertEquals(blocksOf(guest).blockAt(1, 0, 0).level, 7);
  assertEquals(blocksOf(guest).digest(), blocksOf(host).digest());
});
