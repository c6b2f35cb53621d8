/** Navigation among random shapes in an endless world, against the boxes that `blockAt` gives. */
import { GameRandom } from "@basalt/core";
import {
  type ColumnGenerator,
  type NavigationAgent,
  type PathPoint,
  type Vec3,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import { RUNS } from "./worlds.ts";

const materials = new VoxelMaterials([
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "fern", shape: "cross" },
  { name: "beam", shape: [{ min: [0, 0.75, 0.25], max: [1, 1, 0.75] }] },
  { name: "post", shape: [{ min: [0.375, 0, 0.375], max: [0.625, 1, 0.625] }] },
  {
    name: "ramp",
    shape: [0, 0.25, 0.5, 0.75].map((y) => ({ min: [0, y, 0], max: [1, y + 0.25, 1 - y] })),
  },
]);
const BLOCKS = ["empty", "stone", "slab", "stairs", "stairs", "fern", "beam", "post", "ramp"];
const FACINGS = ["north", "east", "south", "west"] as const;
const AGENTS: NavigationAgent[] = [
  {},
  { climb: 0.5, drop: 0.5 },
  { climb: 0.25, drop: 1, height: 1.5, radius: 0.5 },
  { climb: 0.5, radius: 0.8 },
  { climb: 2, height: 0.5, radius: 0.1 },
];
/** The ground is at a chunk border, so that shapes lie on both sides of it. */
const GROUND = 15;
const plain: ColumnGenerator = {
  name: "plain",
  version: 1,
  generateColumn(column): void {
    for (let at = 0; at < 256; at++) {
      column.fill(column.minX + (at & 15), column.minZ + (at >> 4), 0, GROUND, "stone");
    }
  },
};

function makeWorld(cachedColumns: number): VoxelWorld {
  const terrain = { seed: 1, generator: plain };
  return VoxelWorld.endless({ chunksY: 2, materials, terrain, cachedColumns });
}

function scatter(blocks: VoxelWorld, random: GameRandom, center: number, count: number): void {
  for (let edit = 0; edit < count; edit++) {
    const x = center + random.int(-10, 10), z = center + random.int(-10, 10);
    const y = GROUND + [-1, 0, 0, 0, 0, 1, 1, 2][random.int(0, 8)];
    const end: Vec3 = [x + random.int(1, 4), y + 1, z + random.int(1, 4)];
    const facing = FACINGS[random.int(0, 4)];
    blocks.fillBox([x, y, z], end, BLOCKS[random.int(0, BLOCKS.length)], { facing });
  }
}

/** Whether any solid box overlaps an upright box of that radius. */
function hits(blocks: VoxelWorld, [x, y, z]: Vec3, radius: number, height: number): boolean {
  const low = [x - radius, y, z - radius];
  const high = [x + radius, y + height, z + radius];
  for (let voxelY = Math.floor(low[1]); voxelY < high[1]; voxelY++) {
    for (let voxelZ = Math.floor(low[2]); voxelZ < high[2]; voxelZ++) {
      for (let voxelX = Math.floor(low[0]); voxelX < high[0]; voxelX++) {
        const { material, boxes } = blocks.blockAt(voxelX, voxelY, voxelZ);
        const overlaps = material.solid &&
          boxes.some(({ min, max }) =>
            [voxelX, voxelY, voxelZ].every((at, axis) =>
              at + min[axis] < high[axis] && at + max[axis] > low[axis]
            )
          );
        if (overlaps) return true;
      }
    }
  }
  return false;
}

function checkPath(blocks: VoxelWorld, { agent }: VoxelNavigation, path: PathPoint[]): void {
  for (let index = 1; index < path.length; index++) {
    const from = path[index - 1];
    const to = path[index];
    const what = JSON.stringify([agent, from, to]);
    const rise = to.y - from.y;
    assertEquals(to.move, rise > 0 ? "climb" : rise < 0 ? "drop" : "walk", what);
    assert(rise <= agent.climb && -rise <= agent.drop, what);
    const count = Math.ceil(6 * Math.hypot(to.x - from.x, rise, to.z - from.z));
    for (let step = 0; step <= count; step++) {
      const share = step / count;
      const x = from.x + (to.x - from.x) * share, z = from.z + (to.z - from.z) * share;
      const y = from.y + rise * share;
      assert(!hits(blocks, [x, y, z], agent.radius - 1e-5, agent.height), `in a box: ${what}`);
      const reach = Math.ceil(2 * agent.radius) / 2 + 1;
      assert(rise !== 0 || hits(blocks, [x, y - 0.01, z], reach, 0.01), `in the air: ${what}`);
    }
  }
}

Deno.test("paths among shapes keep out of every box, and take no step that is too high", () => {
  let smallSteps = 0;
  for (let seed = 0; seed < 10 * RUNS; seed++) {
    const random = new GameRandom(seed);
    const center = seed % 2 === 0 ? 0 : -1_000_000;
    const blocks = makeWorld(64);
    scatter(blocks, random, center, 150);
    const areas = [{ x: center, z: center, radius: 1 }];
    const navigation = new VoxelNavigation(blocks, AGENTS[seed % AGENTS.length], { areas });
    const place = () =>
      navigation.nearestPoint([
        center + random.range(-11, 11),
        GROUND + random.range(0, 3),
        center + random.range(-11, 11),
      ])!;
    for (let query = 0; query < 40; query++) {
      const path = navigation.findPath(place(), place(), { partial: true })!;
      checkPath(blocks, navigation, path);
      smallSteps += path.filter(({ y }) => !Number.isInteger(y)).length;
    }
  }
  assert(smallSteps > 500);
});

Deno.test("after random edits and moves, navigation equals a bake from scratch", () => {
  for (let seed = 0; seed < 15 * RUNS; seed++) {
    const random = new GameRandom(seed);
    const center = [0, -1_000_000, 1_000_000][seed % 3];
    const agent = AGENTS[seed % AGENTS.length];
    const blocks = makeWorld(seed % 2 === 0 ? 4 : 64);
    const randomArea = () => ({
      x: center + random.range(-24, 24),
      z: center + random.range(-24, 24),
      radius: random.int(0, 2) * 16,
    });
    let areas = [randomArea(), randomArea()];
    const followed = new VoxelNavigation(blocks, agent, { areas: () => areas });
    const live = new VoxelNavigation(() => blocks, agent, { areas: () => areas });
    const stateOf = (navigation: VoxelNavigation) => [
      navigation.digest(),
      navigation.nearestPoint([center + 99, 0, center]),
      navigation.findPath([center - 9, 30, center - 9], [center + 9, 30, center + 8], {
        partial: true,
      }),
    ];
    for (let round = 0; round < 8; round++) {
      scatter(blocks, random, center, random.int(0, 12));
      if (random.next() < 0.6) areas = [randomArea(), areas[0]];
      followed.follow(blocks.drainChanges());
      const whole = stateOf(new VoxelNavigation(blocks, agent, { areas: areas.toReversed() }));
      assertEquals([stateOf(followed), stateOf(live)], [whole, whole], `seed ${seed}`);
    }
  }
});
