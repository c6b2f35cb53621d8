import { GameRandom } from "@basalt/core";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  boxesOf,
  type ColumnGenerator,
  raycast,
  type Vec3,
  type VoxelBox,
  VoxelMaterials,
  VoxelWorld,
  WORLD_LIMIT,
} from "../mod.ts";

const materials = new VoxelMaterials([
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "fern", shape: "cross" },
  { name: "water", fluid: {} },
  {
    name: "sign",
    shape: [{ min: [0.25, 0, 0.5], max: [0.375, 0.5, 0.625] }, {
      min: [0, 0.5, 0.5],
      max: [1, 0.9375, 0.625],
    }],
  },
]);
const CENTERS: readonly Vec3[] = [[0, 16, 0], [-1_000_000, 16, 1_000_000]];
const AXES = [0, 1, 2];

/** Random blocks where eight chunks meet, and the boxes that `blockAt` gives for them. */
function scatter(random: GameRandom, center: Vec3) {
  const blocks = VoxelWorld.endless({ chunksY: 2, materials });
  const placed = new Map<string, Vec3>();
  for (let count = 0; count < 120; count++) {
    const voxel = center.map((at) => at + random.int(-3, 3)) as Vec3;
    const name = random.pick([
      "stone",
      "slab",
      "slab",
      "stairs",
      "stairs",
      "fern",
      "sign",
      "water",
    ]);
    const facing = random.pick(["north", "east", "south", "west"] as const);
    blocks.edit(...voxel, name, name === "water" ? { level: random.int(1, 7) } : { facing });
    placed.set(`${voxel}`, voxel);
  }
  const boxes = [...placed.values()].flatMap((voxel) => {
    const { boxes, material } = blocks.blockAt(...voxel);
    const inWorld = (corner: Readonly<Vec3>) => corner.map((at, axis) => at + voxel[axis]) as Vec3;
    return boxes.map(({ min, max }) => ({ min: inWorld(min), max: inWorld(max), voxel, material }));
  });
  return { blocks, boxes };
}

/** Where a ray with a unit direction first crosses a face of a box, by trying each face. */
function crossing({ min, max }: VoxelBox, origin: Vec3, direction: Vec3) {
  const holds = (axis: number, distance: number) => {
    const at = origin[axis] + distance * direction[axis];
    return min[axis] <= at && at <= max[axis];
  };
  if (AXES.every((axis) => holds(axis, 0))) return { distance: 0, normal: [0, 0, 0] };
  for (const axis of AXES.filter((axis) => direction[axis] !== 0)) {
    const distance = ((direction[axis] > 0 ? min : max)[axis] - origin[axis]) / direction[axis];
    if (distance < 0 || !AXES.every((other) => other === axis || holds(other, distance))) continue;
    return { distance, normal: [0, 0, 0].with(axis, -Math.sign(direction[axis])) };
  }
}

Deno.test("rays meet the boxes of random blocks, at the origin and at 1,000 km", () => {
  const random = new GameRandom(1);
  for (const center of CENTERS) {
    const { blocks, boxes } = scatter(random, center);
    let shapedHits = 0;
    for (let trial = 0; trial < 1500; trial++) {
      const origin = center.map((at) => at + random.range(-5, 5)) as Vec3;
      const heading = AXES.map(() => random.chance(0.25) ? 0 : random.range(-1, 1));
      const direction = heading.map((part) => part / Math.hypot(...heading)) as Vec3;
      if (Number.isNaN(direction[0])) continue;
      const range = random.range(1, 12);
      const stopsAtAll = random.chance(0.3);
      const [expected] = boxes.filter(({ material }) => stopsAtAll || material.solid)
        .flatMap((box) => {
          const hit = crossing(box, origin, direction);
          return hit && hit.distance <= range ? [{ ...hit, ...box }] : [];
        }).sort((a, b) => a.distance - b.distance);

      const hit = raycast(
        blocks,
        origin,
        direction,
        range,
        stopsAtAll ? { stopsAt: () => true } : {},
      );
      assertEquals(
        [hit?.voxel, hit?.normal, hit?.material],
        [expected?.voxel, expected?.normal, expected?.material.id],
      );
      if (hit) assertAlmostEquals(hit.distance, expected.distance, 1e-9);
      if (expected?.material.shape) shapedHits++;
    }
    assert(shapedHits > 150, `only ${shapedHits} hit a shape`);
  }
});

Deno.test("a chunk's boxes cover exactly the boxes of its solid blocks", () => {
  const random = new GameRandom(2);
  const volumeOf = (list: readonly VoxelBox[], within: VoxelBox) =>
    list.reduce(
      (sum, { min, max }) =>
        sum + AXES.reduce((product, axis) =>
          product *
          Math.max(
            0,
            Math.min(max[axis], within.max[axis]) - Math.max(min[axis], within.min[axis]),
          ), 1),
      0,
    );
  for (const center of CENTERS) {
    const { blocks, boxes } = scatter(random, center);
    const solid = boxes.filter(({ material }) => material.solid);
    const merged = blocks.changedChunks().flatMap((chunk) => boxesOf(blocks, chunk));
    assert(merged.length < solid.length);
    for (const box of solid) assertEquals(volumeOf(merged, box), volumeOf([box], box));
    for (const box of merged) assertEquals(volumeOf(solid, box), volumeOf([box], box));
  }
});

Deno.test("a floor of slabs is one box, and a row of stairs is two", () => {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  blocks.fillBox([-16, 2, -16], [0, 3, 0], "slab");
  blocks.fillBox([0, 2, 0], [1, 3, 9], "stairs", { facing: "east" });
  assertEquals(boxesOf(blocks, { x: -1, y: 0, z: -1 }), [{ min: [-16, 2, -16], max: [0, 2.5, 0] }]);
  assertEquals(boxesOf(blocks, { x: 0, y: 0, z: 0 }), [
    { min: [0, 2, 0], max: [1, 2.5, 9] },
    { min: [0.5, 2.5, 0], max: [1, 3, 9] },
  ]);
});

Deno.test("a ray that starts on a shape's face enters by it only if that is exposed", () => {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  blocks.edit(-1, 0, -1, "stairs");
  blocks.edit(-1, 1, -1, "stone");
  const cast = (origin: Vec3, direction: Vec3) => {
    const hit = raycast(blocks, origin, direction, 0.25);
    return hit && [hit.normal, hit.distance];
  };
  assertEquals(cast([-0.5, 0.5, -0.25], [0, -1, 0]), [[0, 1, 0], 0]);
  assertEquals(cast([-0.5, 0.5, -0.25], [0, 1, 0]), undefined);
  assertEquals(cast([-0.5, 0.5, -0.25], [1, 0, 0]), undefined);
  assertEquals(cast([-0.5, 0.5, -0.75], [0, -1, 0]), [[0, 0, 0], 0]);
  assertEquals(cast([-0.5, 1, -0.25], [0, 1, 0]), [[0, -1, 0], 0]);
  assertEquals(cast([-0.5, 1, -0.75], [0, 1, 0]), [[0, 0, 0], 0]);
});

function countedPlain() {
  let columns = 0;
  const generator: ColumnGenerator = {
    name: "plain",
    version: 1,
    defaults: {},
    generateColumn(column) {
      columns++;
      for (let z = column.minZ; z < column.minZ + 16; z++) {
        for (let x = column.minX; x < column.minX + 16; x++) column.fill(x, z, 0, 4, "stone");
      }
    },
  };
  const blocks = VoxelWorld.endless({ chunksY: 1, terrain: { seed: 1, generator } });
  columns = 0;
  return { blocks, columns: () => columns };
}

Deno.test("a ray enters an endless world from above, from below and from past its limit", () => {
  const { blocks, columns } = countedPlain();
  assertEquals(raycast(blocks, [0.5, 5004, -0.5], [-1, -1, 0])?.voxel, [-5000, 3, -1]);
  assertEquals(raycast(blocks, [-70.5, -9, 3.5], [0, 1, 0])?.normal, [0, -1, 0]);
  assertEquals(raycast(blocks, [-WORLD_LIMIT - 7, 2.5, 0.5], [1, 0, 0])?.distance, 7);
  assertEquals(raycast(blocks, [WORLD_LIMIT - 7, 9, 0.5], [1, 0, 0]), undefined);
  assertEquals(raycast(blocks, [0, 16, 0], [1, 0, 0]), undefined);
  assert(columns() <= 6, `it generated ${columns()} columns`);
});

Deno.test("in an endless world a ray goes 1,024 m unless told, and 8,192 m at most", () => {
  const { blocks, columns } = countedPlain();
  assertEquals(raycast(blocks, [0.5, 8.5, 0.5], [-1, 0, 0]), undefined);
  assertEquals(columns(), 64);
  blocks.edit(-1025, 8, 0, "sand");
  assertEquals(raycast(blocks, [0.5, 8.5, 0.5], [-1, 0, 0]), undefined);
  assertEquals(raycast(blocks, [0, 8.5, 0.5], [-1, 0, 0])?.distance, 1024);
  assertEquals(raycast(blocks, [100, 8.5, 0.5], [-1, 0, 0], 8192)?.distance, 1124);
  assertThrows(
    () => raycast(blocks, [0, 8, 0], [1, 0, 0], 8193),
    Error,
    "at most 8192 in an endless",
  );
});
