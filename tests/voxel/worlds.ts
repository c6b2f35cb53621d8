/**
 * Random worlds and edits for the property tests, and a naive world to hold the real one against.
 *
 * @module
 */
import { type Vec3, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import * as fc from "fast-check";

export const materials = new VoxelMaterials([
  { name: "glass", transparent: true },
  { name: "water", transparent: true, solid: false },
  { name: "fog", solid: false },
]);

export const SIZE = 32;

/** Mostly near the chunk borders, and sometimes outside. */
const coordinate = fc.oneof(
  fc.integer({ min: -2, max: SIZE + 1 }),
  fc.integer({ min: 14, max: 17 }),
);
const point = fc.tuple(coordinate, coordinate, coordinate);
const material = fc.oneof(fc.constant(0), fc.nat(materials.all.length - 1));
const does = <const N extends string>(name: N) => fc.constant(name);

export const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ does: does("voxel"), point, material }) },
  {
    weight: 3,
    arbitrary: fc.record({
      does: does("box"),
      point,
      material,
      size: fc.tuple(fc.nat(9), fc.nat(5), fc.nat(9)),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      does: does("box"),
      point: fc.tuple(fc.nat(SIZE), fc.integer({ min: 16, max: 21 }), fc.nat(SIZE)),
      material: fc.constant(1),
      // Ledges, to walk under and to drop from.
      size: fc.tuple(fc.nat(9), fc.constant(1), fc.nat(9)),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      does: does("sphere"),
      point,
      material,
      radius: fc.nat(14).map((halves) => halves / 2),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ does: does("chunk"), point, material, asSphere: fc.boolean() }),
  },
);
export type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never;

export const edits = (maxLength: number) => fc.array(edit, { maxLength, size: "max" });
export const terrainSeed = fc.option(fc.nat(99), { nil: undefined, freq: 6 });

export function worldOf(seed: number | undefined, made: readonly Edit[] = []): VoxelWorld {
  const terrain = seed === undefined
    ? undefined
    : { seed, groundHeight: 15, amplitude: 5, scale: 10 };
  const blocks = new VoxelWorld({ chunksX: 2, chunksY: 2, chunksZ: 2, terrain, materials });
  for (const each of made) apply(blocks, each);
  return blocks;
}

type Shape = { min: Vec3; max: Vec3 } | { center: Vec3; radius: number };

export function shapeOf(edit: Edit): Shape {
  const { point } = edit;
  const moved = (by: readonly number[]) => point.map((at, axis) => at + by[axis]) as Vec3;
  if (edit.does === "voxel") return { min: point, max: moved([1, 1, 1]) };
  if (edit.does === "box") return { min: point, max: moved(edit.size) };
  if (edit.does === "sphere") return { center: moved([0.5, 0, 0.25]), radius: edit.radius };
  const min = point.map((at) => at & 16) as Vec3;
  return edit.asSphere
    ? { center: min.map((at) => at + 8) as Vec3, radius: 13.5 }
    : { min, max: min.map((at) => at + 16) as Vec3 };
}

/** Gives how many voxels changed. */
export function apply(blocks: VoxelWorld, edit: Edit): number {
  const shape = shapeOf(edit);
  if (edit.does === "voxel") return Number(blocks.edit(...edit.point, edit.material));
  return "min" in shape
    ? blocks.fillBox(shape.min, shape.max, edit.material)
    : blocks.fillSphere(shape.center, shape.radius, edit.material);
}

export function forEachVoxel(
  visit: (x: number, y: number, z: number, index: number) => void,
): void {
  for (let index = 0; index < SIZE ** 3; index++) {
    visit(index & 31, index >> 5 & 31, index >> 10, index);
  }
}

export function indexOf(x: number, y: number, z: number): number {
  return x | y << 5 | z << 10;
}

export function voxelsOf(blocks: VoxelWorld): Uint16Array {
  const voxels = new Uint16Array(SIZE ** 3);
  forEachVoxel((x, y, z, index) => voxels[index] = blocks.get(x, y, z));
  return voxels;
}

export const RUNS = Number(Deno.env.get("PROPERTY_RUNS") ?? 1);

/** Checks a property from a fixed seed. `PROPERTY_RUNS` multiplies the runs, for a longer search. */
export function check<T extends [unknown, ...unknown[]]>(
  runs: number,
  property: fc.Property<T>,
): Promise<void> {
  return fc.assert(property, { seed: 4, numRuns: runs * RUNS });
}
