import type { Vec3 } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { VoxelMaterials } from "../material/materials.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { agentShapeOf, resolveAgent } from "./agent.ts";
import { findPath } from "./find_path.ts";
import { readCosts } from "./material_costs.ts";
import { NavMesh } from "./nav_mesh.ts";
import { Search } from "./search.ts";
import type { Link, Polygon, Tile } from "./tile.ts";
import { type PathOptions, VoxelNavigation } from "./voxel_navigation.ts";

const materials = new VoxelMaterials([{ name: "lava" }]);
const OUTSIDE: Vec3 = [54.5, 4, 64.5];
const INSIDE: Vec3 = [64.5, 4, 64.5];

/** It counts what a query reads, in place of timing it. */
class CountingMesh extends NavMesh {
  reads = 0;

  override linksOf(polygon: Polygon): readonly Link[] {
    this.reads++;
    return super.linksOf(polygon);
  }

  override tileAt(x: number, z: number): Tile | undefined {
    this.reads++;
    return super.tileAt(x, z);
  }
}

type Build = (blocks: VoxelWorld) => void;

function plainWith(build: Build, chunks = 8): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: chunks, chunksY: 1, chunksZ: chunks, materials });
  blocks.fillBox([0, 0, 0], [blocks.sizeX, 4, blocks.sizeZ], "stone");
  build(blocks);
  return blocks;
}

function query(blocks: VoxelWorld, from: Vec3, to: Vec3, options: PathOptions) {
  const { grid } = internalsOf("test", blocks);
  const mesh = new CountingMesh(grid, agentShapeOf(resolveAgent("test", {})));
  const path = findPath(new Search(), mesh, {
    from: { x: from[0], y: from[1], z: from[2] },
    to: { x: to[0], y: to[1], z: to[2] },
    partial: options.partial ?? false,
    maxCost: options.maxCost ?? Infinity,
    costs: readCosts("test", grid, options.costs ?? {}),
  });
  return { end: path && [path.at(-1)!.x, path.at(-1)!.y, path.at(-1)!.z], reads: mesh.reads };
}

const hut: Build = (blocks) => {
  blocks.fillBox([61, 4, 61], [69, 9, 69], "stone");
  blocks.fillBox([62, 4, 62], [68, 8, 68], "empty");
};
const pillar: Build = (blocks) => blocks.fillBox([64, 4, 64], [66, 7, 66], "stone");
const pit: Build = (blocks) => blocks.fillBox([63, 2, 63], [67, 4, 67], "empty");
const moat: Build = (blocks) => {
  blocks.fillBox([61, 3, 61], [69, 4, 69], "lava");
  blocks.fillBox([62, 3, 62], [68, 4, 68], "stone");
};

const CASES: [name: string, Build, from: Vec3, to: Vec3, closest: Vec3, PathOptions?][] = [
  ["a goal in a sealed hut", hut, OUTSIDE, INSIDE, [60.7, 4, 64.5]],
  ["a goal on a roof", hut, OUTSIDE, [64.5, 9, 64.5], [60.7, 4, 64.5]],
  ["a goal on a pillar", pillar, OUTSIDE, [64.5, 7, 64.5], [63.7, 4, 64.5]],
  ["a start in a sealed hut", hut, INSIDE, OUTSIDE, [62.3, 4, 64.5]],
  ["a start in a pit", pit, INSIDE, OUTSIDE, [63.3, 2, 64.5]],
  ["a goal inside lava", moat, OUTSIDE, INSIDE, [60.7, 4, 64.5], { costs: { lava: Infinity } }],
];

for (const [name, build, from, to, closest, options] of CASES) {
  Deno.test(`${name} takes the same work in a world of four times the area`, () => {
    const small = plainWith(build);
    const large = plainWith(build, 16);
    for (const partial of [false, true]) {
      const result = query(small, from, to, { ...options, partial });
      assertEquals(result.end, partial ? closest : undefined);
      assertEquals(query(large, from, to, { ...options, partial }), result);
    }
  });
}

Deno.test("maxCost limits the work for a goal beyond a wall across the world", () => {
  const wall: Build = (blocks) => blocks.fillBox([60, 4, 0], [61, 9, blocks.sizeZ], "stone");
  for (const partial of [false, true]) {
    const [small, large] = [8, 16].map((chunks) =>
      query(plainWith(wall, chunks), OUTSIDE, INSIDE, { maxCost: 20, partial })
    );
    assertEquals(large, small);
  }
});

Deno.test("a goal is found if the only way in is a drop, after a long way round", () => {
  const navigation = new VoxelNavigation(plainWith((blocks) => {
    pit(blocks);
    blocks.fillBox([60, 4, 0], [61, 9, 120], "stone");
  }));
  assertEquals(navigation.findPath(OUTSIDE, INSIDE)?.at(-1)?.y, 2);
  assert(navigation.isReachable(OUTSIDE, INSIDE));
  assert(!navigation.isReachable(INSIDE, OUTSIDE));
});

Deno.test("a partial path goes a long way round to the closest place", () => {
  const navigation = new VoxelNavigation(plainWith((blocks) => {
    pillar(blocks);
    blocks.fillBox([60, 4, 0], [61, 9, 120], "stone");
  }));
  const path = navigation.findPath(OUTSIDE, [65.5, 7, 65], { partial: true })!;
  assertEquals(path.at(-1), { x: 66.3, y: 4, z: 65, move: "walk" });
});
