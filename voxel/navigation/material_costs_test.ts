import type { Vec3 } from "@basalt/core";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { VoxelMaterials } from "../material/materials.ts";
import { VoxelWorld } from "../world/voxel_world.ts";
import type { PathPoint } from "./path_point.ts";
import { type PathOptions, VoxelNavigation } from "./voxel_navigation.ts";

const materials = new VoxelMaterials([
  { name: "water", fluid: {} },
  { name: "mud" },
  { name: "road" },
  { name: "slab", shape: "slab" },
  { name: "web", solid: false },
]);
const WEST: Vec3 = [4.5, 2, 8.5];
const EAST: Vec3 = [24.5, 2, 8.5];

/** Level ground, with a strip from x = 12 to 16 in the layer at `y`. It reaches from z = 0 to `endZ`. */
function plainWithStrip(material: string, y: number, endZ = 32): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2, materials });
  blocks.fillBox([0, 0, 0], [32, 2, 32], "stone");
  blocks.fillBox([12, y, 0], [16, y + 1, endZ], material);
  return blocks;
}

function assertCost(navigation: VoxelNavigation, costs: PathOptions["costs"], cost: number): void {
  assert(navigation.findPath(WEST, EAST, { costs, maxCost: cost }), `it costs more than ${cost}`);
  assertEquals(navigation.findPath(WEST, EAST, { costs, maxCost: cost - 0.01 }), undefined);
}

const furthestZ = (path: PathPoint[] | undefined): number => Math.max(...path!.map(({ z }) => z));

Deno.test("a metre costs what the agent stands on or has its body in", () => {
  const over = (material: string, y: number) => new VoxelNavigation(plainWithStrip(material, y));
  assertCost(over("mud", 1), undefined, 20);
  assertCost(over("mud", 1), { mud: 3 }, 28);
  assertCost(over("mud", 0), { mud: 3 }, 20);
  assertCost(over("water", 2), { water: 5 }, 36);
  assertCost(over("web", 3), { web: 2 }, 24);
  assertCost(over("web", 4), { web: 2 }, 20);
  // The climb and the drop are over the lower floor.
  assertCost(over("slab", 2), { slab: 2 }, 25);
  assertCost(over("water", 1), { water: 2 }, 28);
});

Deno.test("of several named materials the highest counts, and one that is not named does not", () => {
  const navigation = new VoxelNavigation(plainWithStrip("water", 2));
  assertCost(navigation, { water: 0.5 }, 18);
  assertCost(navigation, { water: 0.5, stone: 2 }, 40);
  assertCost(navigation, { water: 3, stone: 2 }, 44);
});

Deno.test("a path goes round expensive ground only if that is cheaper, with the agent's box clear", () => {
  for (const radius of [0.3, 0.9]) {
    const navigation = new VoxelNavigation(plainWithStrip("mud", 1, 16), { radius });
    const through = (mud: number) => navigation.findPath(WEST, EAST, { costs: { mud } });
    assertEquals(through(1.5), navigation.findPath(WEST, EAST));
    assertAlmostEquals(furthestZ(through(5)), 16 + radius, 1e-6);
    assertAlmostEquals(furthestZ(through(Infinity)), 16 + radius, 1e-6);
  }
});

Deno.test("a path leaves the straight line for a cheap road", () => {
  const blocks = plainWithStrip("stone", 1);
  blocks.fillBox([0, 1, 12], [32, 2, 13], "road");
  const path = new VoxelNavigation(blocks).findPath(WEST, EAST, { costs: { road: 0.3 } });
  assert(furthestZ(path) >= 12.3);
});

Deno.test("forbidden ground is a wall, which an agent that starts on it may leave", () => {
  const navigation = new VoxelNavigation(plainWithStrip("mud", 1));
  const costs = { mud: Infinity };
  const inMud: Vec3 = [13.5, 2, 8.5];
  assertEquals(navigation.findPath(WEST, EAST, { costs }), undefined);
  assertEquals(navigation.findPath(WEST, inMud, { costs }), undefined);
  assertEquals(navigation.findPath(inMud, inMud, { costs }), undefined);
  for (const [from, to] of [[WEST, EAST], [WEST, inMud], [inMud, inMud]]) {
    assertEquals(navigation.findPath(from, to, { costs, partial: true })?.at(-1)?.x, 11.7);
  }
  const path = navigation.findPath(inMud, [11.5, 2, 30], { costs })!;
  assert(path.some(({ x, z }) => x < 12 && z < 10.5), "it stays in the mud");
});

Deno.test("a partial path ends where maxCost runs out, and never in the air", () => {
  const endOf = (blocks: VoxelWorld, options: PathOptions) =>
    new VoxelNavigation(blocks).findPath(WEST, EAST, { ...options, partial: true })!.at(-1)!;
  const muddy = plainWithStrip("mud", 1);
  assertAlmostEquals(endOf(muddy, { maxCost: 6 }).x, 10.5, 0.01);
  assertAlmostEquals(endOf(muddy, { maxCost: 17.5, costs: { mud: 4 } }).x, 14.5, 0.25);
  assertEquals(endOf(muddy, { maxCost: 0 }), { x: 4.5, y: 2, z: 8.5, move: "walk" });
  assertEquals(endOf(muddy, { maxCost: 20 }).x, 24.5);
  for (let maxCost = 7; maxCost < 15; maxCost += 0.25) {
    const { x, y } = endOf(plainWithStrip("stone", 2), { maxCost });
    assert(y === 3 ? x > 12.29 && x < 15.71 : x < 11.71 || x > 16.29, `it ends at ${x}, ${y}`);
  }
});

Deno.test("costs follow an edit that changes only a material, and leave the mesh as it is", () => {
  const blocks = plainWithStrip("stone", 1);
  const navigation = new VoxelNavigation(() => blocks);
  const digest = navigation.digest();
  assertCost(navigation, { mud: 3 }, 20);
  blocks.fillBox([12, 1, 0], [16, 2, 32], "mud");
  assertCost(navigation, { mud: 3 }, 28);
  assertCost(navigation, {}, 20);
  assertEquals(navigation.digest(), digest);
});

Deno.test("bad costs and a bad maxCost are refused", () => {
  const navigation = new VoxelNavigation(plainWithStrip("mud", 1));
  const refuses = (options: object, message: string) =>
    assertThrows(() => navigation.findPath(WEST, EAST, options), RangeError, message);
  refuses({ costs: { watter: 5 } }, 'the name of a material other than air, but is "watter"');
  refuses({ costs: { empty: 5 } }, "other than air");
  for (const mud of [0, -1, NaN, "5", undefined]) refuses({ costs: { mud } }, "costs.mud must be");
  for (const costs of [5, null, new Map(), []]) refuses({ costs }, "costs must be an object");
  for (const maxCost of [-1, NaN, "5", null]) refuses({ maxCost }, "maxCost must be 0 or more");
});
