// Each run places a torch in each of some caves or takes it away, and a streamer then makes the new
// meshes. The other cases mesh the 27 chunks around each torch, whose light is ready.
import type { Vec3 } from "@basalt/core";
import {
  type ChunkCoord,
  ChunkStreamer,
  meshChunk,
  VoxelMaterials,
  Voxels,
  VoxelWorld,
} from "@basalt/voxel";
import { ok, strictEqual } from "node:assert";
import { ColumnLighter } from "../voxel/light/column_lighter.ts";
import { lightTraitsOf } from "../voxel/light/light_table.ts";
import { internalsOf } from "../voxel/world/voxel_world.ts";
import { type BenchCase, compare } from "./harness.ts";

const MESH_OPTIONS = { light: true, ambientOcclusion: true };
const SITES = 8;
const materials = new VoxelMaterials([{ name: "torch", emits: 14, shape: "cross" }]);
const makeWorld = () => VoxelWorld.endless({ chunksY: 8, materials, terrain: { seed: 7 } });

/** Dark floors with some room above, at least 24 m apart. */
function findSites(blocks: VoxelWorld): Vec3[] {
  const sites: Vec3[] = [];
  for (let x = 0; x < 2000 && sites.length < SITES; x++) {
    const isFloor = (y: number) =>
      blocks.isSolid(x, y - 1, 5) &&
      [0, 1, 2, 3].every((up) => blocks.get(x, y + up, 5) === Voxels.empty) &&
      blocks.lightAt(x, y, 5).sky === 0;
    const y = Array.from({ length: 64 }, (_, index) => 16 + index).find(isFloor);
    if (y === undefined) continue;
    sites.push([x, y, 5]);
    x += 24;
  }
  strictEqual(sites.length, SITES);
  return sites;
}

function chunksAround([x, y, z]: Vec3): ChunkCoord[] {
  return Array.from({ length: 27 }, (_, near) => ({
    x: (x >> 4) + (near / 3 | 0) % 3 - 1,
    y: (y >> 4) + near % 3 - 1,
    z: (z >> 4) + (near / 9 | 0) - 1,
  }));
}

const sites = findSites(makeWorld());

function litWorld(): VoxelWorld {
  const blocks = makeWorld();
  for (const chunk of sites.flatMap(chunksAround)) meshChunk(blocks, chunk, MESH_OPTIONS);
  return blocks;
}

function torches(): BenchCase {
  const caves = sites.map((site) => {
    const blocks = makeWorld();
    const streamer = new ChunkStreamer({ viewDistance: 32, mesh: MESH_OPTIONS });
    streamer.update(blocks, site, Infinity);
    return { site, blocks, streamer };
  });
  let done = 0;
  return {
    run() {
      const isPlacing = done++ % 2 === 0;
      for (const { site, blocks, streamer } of caves) {
        const [x, y, z] = site;
        blocks.edit(x, y, z, isPlacing ? "torch" : "empty");
        ok(streamer.update(blocks, site, Infinity).meshed.length > 0);
        strictEqual(blocks.lightAt(x, y + 3, z).block, isPlacing ? 11 : 0);
      }
    },
    checksum: () => done,
  };
}

function meshing(chunks: readonly ChunkCoord[], options: typeof MESH_OPTIONS): BenchCase {
  const blocks = litWorld();
  let done = 0;
  return {
    run() {
      for (const chunk of chunks) meshChunk(blocks, chunk, options);
      done++;
    },
    checksum: () => done,
  };
}

compare(`a torch in each of ${SITES} caves`, (runs) => runs, {
  basalt: torches(),
  "mesh 27 chunks": meshing(sites.flatMap(chunksAround), MESH_OPTIONS),
  "mesh 27 chunks, unlit": meshing(sites.flatMap(chunksAround), { ...MESH_OPTIONS, light: false }),
});

const columns = sites.map(([x, , z]) => ({ x: x >> 4, z: z >> 4 }));

function lighting(): BenchCase {
  const { grid } = internalsOf("light", litWorld());
  const lighter = new ColumnLighter(grid.layout.chunksY, lightTraitsOf(grid.blocks));
  let done = 0;
  return {
    run() {
      for (const { x, z } of columns) lighter.light(grid, x, z);
      done++;
    },
    checksum: () => done,
  };
}

compare(`light ${SITES} chunk columns from scratch`, (runs) => runs, {
  basalt: lighting(),
  "mesh them": meshing(
    columns.flatMap((column) => Array.from({ length: 8 }, (_, y) => ({ ...column, y }))),
    MESH_OPTIONS,
  ),
});
