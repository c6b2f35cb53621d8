/** Characters on paths all arrive, from random starts and at random speeds, through narrow places. */
import { GameRandom, type Vec3 } from "@basalt/core";
import type { VoxelWorld } from "@basalt/voxel";
import { assertEquals } from "@std/assert";
import {
  FLOOR,
  inRows,
  passage,
  type TrafficOptions,
  TrafficScene,
} from "../../physics/voxel/traffic_fixtures_test.ts";

type Build = (blocks: VoxelWorld) => void;

/** `GIVING_WAY_SEEDS=20` tries more. */
const SEEDS = Number(Deno.env.get("GIVING_WAY_SEEDS") ?? 1);

/** Each lies between x = 24 and 32. */
const LAYOUTS: Record<string, Build> = {
  "open ground": () => {},
  "a door": passage(1),
  "a corridor": passage(8),
  "a corridor with two bends"(blocks) {
    blocks.fillBox([24, FLOOR, 0], [32, FLOOR + 4, 48], "stone");
    blocks.fillBox([24, FLOOR, 22], [28, FLOOR + 2, 23], "empty");
    blocks.fillBox([27, FLOOR, 22], [28, FLOOR + 2, 27], "empty");
    blocks.fillBox([27, FLOOR, 26], [32, FLOOR + 2, 27], "empty");
  },
  "a door with a step"(blocks) {
    blocks.fillBox([24, FLOOR, 0], [48, FLOOR + 1, 48], "stone");
    blocks.fillBox([24, FLOOR, 0], [26, FLOOR + 6, 48], "stone");
    blocks.fillBox([24, FLOOR + 1, 24], [26, FLOOR + 4, 25], "empty");
  },
  "a bridge"(blocks) {
    blocks.fillBox([24, 0, 0], [30, FLOOR, 48], "empty");
    blocks.fillBox([24, 0, 24], [30, FLOOR, 25], "stone");
  },
  "rough ground"(blocks) {
    const random = new GameRandom("rough");
    for (let count = 0; count < 150; count++) {
      const x = random.int(24, 32), z = random.int(8, 40);
      blocks.fillBox([x, FLOOR, z], [x + 1, FLOOR + random.int(1, 4), z + 1], "stone");
    }
  },
  "a flooded door"(blocks) {
    passage(1)(blocks);
    blocks.fillBox([22, FLOOR - 1, 20], [28, FLOOR, 29], "water");
  },
  "a corridor with stairs"(blocks) {
    passage(8)(blocks);
    blocks.fillBox([24, FLOOR, 24], [32, FLOOR + 4, 25], "empty");
    blocks.edit(27, FLOOR, 24, "stairs", { facing: "east" });
    blocks.edit(28, FLOOR, 24, "stone");
    blocks.edit(29, FLOOR, 24, "stairs", { facing: "west" });
  },
};

const GROUPS = [[1, 1], [10, 0], [5, 5], [30, 0], [15, 15]];
const HABITS: TrafficOptions[] = [{}, { replanTicks: 30 }, { stopsCalling: true }, {
  replanTicks: 7,
}];

function secondsToCross(build: Build, eastward: number, westward: number, seed: number): number {
  const random = new GameRandom(seed);
  using scene = new TrafficScene(build, HABITS[seed % HABITS.length]);
  const near = (
    [x, , z]: Vec3,
  ): Vec3 => [x + random.range(-0.1, 0.1), FLOOR + 1.5, z + random.range(-0.1, 0.1)];
  const trips: [Vec3, Vec3][] = [];
  for (let index = 0; index < eastward; index++) {
    trips.push([near(inRows(index, 21, -1, 1)), near(inRows(index, 46, -1, 1.8))]);
  }
  for (let index = 0; index < westward; index++) {
    trips.push([near(inRows(index, 35, 1, 1)), near(inRows(index, 10, 1, 1.8))]);
  }
  for (const [from, to] of random.shuffle(trips)) scene.send(from, to, random.range(3, 5));
  return scene.run(20 + 4 * trips.length);
}

for (const [name, build] of Object.entries(LAYOUTS)) {
  Deno.test(`groups of up to thirty cross ${name}, in one direction and in both`, () => {
    const failures: string[] = [];
    for (const [group, [eastward, westward]] of GROUPS.entries()) {
      for (let seed = group; seed < group + SEEDS; seed++) {
        const seconds = secondsToCross(build, eastward, westward, seed);
        if (seconds === Infinity) failures.push(`${eastward} and ${westward}, seed ${seed}`);
      }
    }
    assertEquals(failures, []);
  });
}
