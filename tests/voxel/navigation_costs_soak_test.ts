/** Paths with `costs` and `maxCost`, against Dijkstra's search straight on the voxels. */
import { GameRandom } from "@basalt/core";
import {
  type PathPoint,
  type Vec3,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";

const SIZE = 48;
const SEEDS = 60;
const materials = new VoxelMaterials([
  { name: "water", fluid: {} },
  { name: "mud" },
  { name: "road" },
]);
type Costs = Record<string, number>;
const COSTS: Costs[] = [
  { water: 5 },
  { water: Infinity },
  { water: 2, mud: 20 },
  { mud: Infinity, road: 0.5, water: 3 },
  { road: 0.25 },
  { stone: 3, mud: 1 },
];

/** One floor in each column, with patches of materials, steps and walls. It starts at `left` on both axes. */
class Field {
  readonly blocks: VoxelWorld;

  constructor(random: GameRandom, readonly left: number) {
    const blocks = this.blocks = left === 0
      ? new VoxelWorld({ chunksX: 3, chunksY: 1, chunksZ: 3, materials })
      : VoxelWorld.endless({ chunksY: 1, materials });
    const patch = (most: number, bottom: number, top: number, material: string): void => {
      const grid = random.pick([1, 1, 8]);
      const [x, z] = [0, 0].map(() => left + grid * random.int(0, SIZE / grid));
      const [endX, endZ] = [x, z].map((at) =>
        Math.min(left + SIZE, at + grid * random.int(1, 2 + Math.floor(most / grid)))
      );
      blocks.fillBox([x, bottom, z], [endX, top, endZ], material);
    };
    blocks.fillBox([left, 0, left], [left + SIZE, 3, left + SIZE], "stone");
    for (let count = 0; count < 14; count++) {
      patch(20, 2, 3, random.pick(["water", "mud", "road"]));
    }
    for (let count = random.int(0, 8); count > 0; count--) {
      patch(6, 0, random.pick([4, 8]), "stone");
    }
  }

  floorAt(x: number, z: number): number {
    return this.blocks.heightAt(Math.floor(x), Math.floor(z));
  }

  rateAt(x: number, z: number, costs: Costs): number {
    const y = this.floorAt(x, z);
    const named = [y - 1, y, y + 1]
      .map((level) => materials.get(this.blocks.get(Math.floor(x), level, Math.floor(z))).name)
      .filter((name) => name in costs);
    return named.length === 0 ? 1 : Math.max(...named.map((name) => costs[name]));
  }

  /** The least cost from one cell's centre to each other's, by moves in eight directions. */
  costsFrom([startX, , startZ]: Vec3, costs: Costs): (to: Vec3) => number {
    const indexOf = (x: number, z: number) =>
      Math.floor(x - this.left) + SIZE * Math.floor(z - this.left);
    const cells = Array.from({ length: SIZE * SIZE }, (_, index) => {
      const x = this.left + index % SIZE, z = this.left + Math.floor(index / SIZE);
      return { x, z, y: this.floorAt(x, z), rate: this.rateAt(x, z, costs), cost: Infinity };
    });
    const cellAt = (x: number, z: number) =>
      Math.min(x, z) >= this.left && Math.max(x, z) < this.left + SIZE
        ? cells[indexOf(x, z)]
        : undefined;
    const open = new Set([cells[indexOf(startX, startZ)]]);
    cells[indexOf(startX, startZ)].cost = 0;
    while (open.size > 0) {
      const from = [...open].reduce((best, cell) => cell.cost < best.cost ? cell : best);
      open.delete(from);
      for (let move = 0; move < 9; move++) {
        const dx = move % 3 - 1, dz = Math.floor(move / 3) - 1;
        const to = cellAt(from.x + dx, from.z + dz);
        if (!to || to.rate === Infinity || to.y > from.y + 1 || to.y < from.y - 3) continue;
        const sides = [to, cellAt(to.x, from.z)!, cellAt(from.x, to.z)!];
        if (dx * dz !== 0 && sides.some(({ y, rate }) => y !== from.y || rate !== from.rate)) {
          continue;
        }
        const cost = from.cost + Math.hypot(dx, dz) * (from.rate + to.rate) / 2 +
          Math.abs(to.y - from.y) * (to.y < from.y ? to : from).rate;
        if (cost >= to.cost) continue;
        to.cost = cost;
        open.add(to);
      }
    }
    return ([x, , z]) => cells[indexOf(x, z)].cost;
  }

  /** By sampling. It also checks that the agent's box is never in a block or over forbidden ground. */
  costOf(path: readonly PathPoint[], costs: Costs): number {
    let cost = 0;
    path.slice(1).forEach((to, index) => {
      const from = path[index];
      const length = Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
      const samples = Math.ceil(length * 40);
      for (let sample = 0.5; sample < samples; sample++) {
        const x = from.x + (to.x - from.x) * sample / samples;
        const z = from.z + (to.z - from.z) * sample / samples;
        cost += this.rateAt(x, z, costs) * length / samples;
        if (sample % 8 !== 0.5) continue;
        for (const [dx, dz] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
          const cornerX = x + 0.299 * dx, cornerZ = z + 0.299 * dz;
          assert(this.floorAt(cornerX, cornerZ) <= Math.min(from.y, to.y), "it is in a block");
          assert(this.rateAt(cornerX, cornerZ, costs) < Infinity, "it is on forbidden ground");
        }
      }
    });
    return cost;
  }
}

Deno.test("paths with costs are near the cheapest, exist when one does, and keep to maxCost", () => {
  const ratios: number[] = [];
  let unreachableCount = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new GameRandom(seed);
    const field = new Field(random, seed % 5 === 4 ? -1_000_016 : 0);
    const middle = field.left + SIZE / 2;
    const navigation = new VoxelNavigation(field.blocks, {}, {
      areas: [{ x: middle, z: middle, radius: 48 }],
    });
    const costs = COSTS[seed % COSTS.length];
    const place = (): Vec3 => {
      const [x, z] = [0, 0].map(() => field.left + random.int(0, SIZE) + 0.5);
      return [x, field.floorAt(x, z), z];
    };
    let from = place();
    while (field.rateAt(from[0], from[2], costs) === Infinity) from = place();
    const leastCostTo = field.costsFrom(from, costs);

    for (let query = 0; query < 12; query++) {
      const to = place();
      const what = JSON.stringify({ seed, from, to, costs });
      const least = leastCostTo(to);
      const path = navigation.findPath(from, to, { costs });
      assertEquals(path !== undefined, least < Infinity, what);
      const partial = navigation.findPath(from, to, { costs, partial: true })!;
      const cost = field.costOf(partial, costs);
      if (!path) {
        unreachableCount++;
        continue;
      }
      assertEquals(partial, path, what);
      assert(cost <= 1.2 * least + 2, `${cost} against ${least} for ${what}`);
      if (least > 0) ratios.push(cost / least);

      // Sampling misplaces each border between two rates by a little.
      const error = 0.01 * cost +
        0.1 * Math.max(1, ...Object.values(costs).filter(Number.isFinite));
      assertEquals(navigation.findPath(from, to, { costs, maxCost: cost + error }), path, what);
      const maxCost = random.range(0, 1) * (cost - error);
      if (maxCost <= 0) continue;
      assertEquals(navigation.findPath(from, to, { costs, maxCost }), undefined, what);
      const start = navigation.findPath(from, to, { costs, maxCost, partial: true })!;
      assert(field.costOf(start, costs) <= maxCost + error, what);
      const { x, y, z } = start.at(-1)!;
      assertEquals(y, field.floorAt(x, z), what);
    }
  }
  const mean = ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
  assert(mean < 1, `paths cost ${mean} times the best by eight directions`);
  assert(unreachableCount > 20);
});
