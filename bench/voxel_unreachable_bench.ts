// Queries that have no whole path, in a 512 m world and in a 64 m one with the same hills. The goal
// is 10 m from the start.
import type { Vec3 } from "@basalt/core";
import { VoxelNavigation } from "@basalt/voxel";
import { type BenchCase, compare } from "./harness.ts";
import { makeWorld, TERRAINS } from "./voxel_worlds.ts";

const GROUND = 16;
const OUTSIDE: Vec3 = [22.5, GROUND, 32.5];
const IN_HUT: Vec3 = [32.5, GROUND, 32.5];
const ON_ROOF: Vec3 = [32.5, GROUND + 4, 32.5];

/** A hut with no door, in a level clearing. */
function navigationWithHut(width: number): VoxelNavigation {
  const blocks = makeWorld({ ...TERRAINS.terrain, groundHeight: GROUND }, width);
  blocks.fillBox([20, 0, 26], [39, GROUND, 39], "stone");
  blocks.fillBox([20, GROUND, 26], [39, blocks.sizeY, 39], "empty");
  blocks.fillBox([29, GROUND, 29], [36, GROUND + 4, 36], "stone");
  blocks.fillBox([30, GROUND, 30], [35, GROUND + 3, 35], "empty");
  return new VoxelNavigation(blocks);
}

/** Each says whether it got the right answer. */
const QUERIES: Record<string, (navigation: VoxelNavigation) => boolean> = {
  "goal in a sealed hut": (navigation) => navigation.findPath(OUTSIDE, IN_HUT) === undefined,
  "goal in a sealed hut, partial": (navigation) =>
    navigation.findPath(OUTSIDE, IN_HUT, { partial: true })?.at(-1)?.y === GROUND,
  "goal in a sealed hut, isReachable": (navigation) => !navigation.isReachable(OUTSIDE, IN_HUT),
  "goal on a roof, partial": (navigation) =>
    navigation.findPath(OUTSIDE, ON_ROOF, { partial: true })?.at(-1)?.y === GROUND,
};

function caseOf(navigation: VoxelNavigation, query: typeof QUERIES[string]): BenchCase {
  let rightCount = 0;
  return { run: () => void (rightCount += Number(query(navigation))), checksum: () => rightCount };
}

const large = navigationWithHut(512);
const small = navigationWithHut(64);
for (const [name, query] of Object.entries(QUERIES)) {
  compare(`${name}, 512 m`, (runs) => runs, {
    basalt: caseOf(large, query),
    "at 64 m": caseOf(small, query),
  });
}
