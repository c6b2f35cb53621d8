/** What this package's tests share. */
import { assertEquals, assertThrows } from "@std/assert";
import { VoxelMaterials, Voxels, VoxelWorld } from "./mod.ts";

export const materials = new VoxelMaterials([
  { name: "glass", transparent: true },
  { name: "water", transparent: true, solid: false },
]);

export const ORIGIN = { x: 0, y: 0, z: 0 };

export function emptyWorld(chunksX = 2, chunksY = 1, chunksZ = 2): VoxelWorld {
  return new VoxelWorld({ chunksX, chunksY, chunksZ, materials });
}

/** A world of 32 x 16 x 32 with level ground of that height. */
export function field(height = 1): VoxelWorld {
  const blocks = emptyWorld();
  blocks.fillBox([0, 0, 0], [32, height, 32], Voxels.stone);
  blocks.drainChanges();
  return blocks;
}

/** Gets a wrong value past the type checker, as a JavaScript caller would. */
export function wrong(value: unknown): never {
  return value as never;
}

/** Registers a test for each misuse, of the message that refuses it and of the world staying as it was. */
export function testRefusals(
  cases: Record<string, [misuse: (blocks: VoxelWorld) => unknown, message: string]>,
): void {
  for (const [name, [misuse, message]] of Object.entries(cases)) {
    Deno.test(`refuses ${name}`, () => {
      const blocks = field();
      assertThrows(() => misuse(blocks), Error, message);
      assertEquals([blocks.digest(), blocks.drainChanges().chunks], [field().digest(), []]);
    });
  }
}
