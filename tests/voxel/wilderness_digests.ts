import { type ColumnGenerator, VoxelWorld, wilderness } from "@basalt/voxel";

/** Digests of the built-in terrain. Between them they cover every material and biome. */
export function wildernessDigests(): string[] {
  const sites: [seed: number | string, chunksY: number, x: number, z: number][] = [
    [7, 8, -32, -32],
    [7, 8, 600, -1100],
    [7, 8, -560, 384],
    [7, 8, -300, 1700],
    [7, 8, -1700, -400],
    [7, 8, -480, 560],
    [7, 8, -32, 100],
    ["basalt", 1, -1_000_000, 1_000_000],
    [-3, 24, 2_000_000, -2_000_000],
  ];
  return sites.map(([seed, chunksY, left, back]) => {
    const endless = VoxelWorld.endless({ chunksY, terrain: { seed } });
    // An endless world's own digest holds only its generator's name, so this copies out the voxels.
    const generator: ColumnGenerator = {
      name: "copy",
      version: 1,
      materials: wilderness.materials,
      generateColumn(column): void {
        for (let z = column.minZ; z < column.minZ + 16; z++) {
          for (let x = column.minX; x < column.minX + 16; x++) {
            for (let y = 0; y < column.sizeY; y++) {
              column.set(x, y, z, endless.get(left + x, y, back + z));
            }
          }
        }
      },
    };
    return new VoxelWorld({ chunksX: 4, chunksY, chunksZ: 4, terrain: { seed, generator } })
      .digest();
  });
}
