import { GameRandom, type World } from "@basalt/core";
import {
  type ColumnGenerator,
  type VoxelGenerator,
  VoxelMaterials,
  VoxelWorld,
} from "@basalt/voxel";
import { YARD } from "./choices.ts";

/** The kind of world that a game has. It never changes, and its cache must change nothing. */
export class WorldKind {
  static readonly transient = true;
  constructor(readonly isEndless: boolean, readonly cachedColumns: number | undefined) {}
}

const materials = new VoxelMaterials([
  { name: "water", fluid: { spread: 3 } },
  { name: "stairs", shape: "stairs" },
  { name: "slab", shape: "slab" },
  { name: "torch", shape: "cross", emits: 9 },
]);

/** The least x and z of each of the steps, which are 3 m square. */
function placeSteps(random: GameRandom): [number, number][] {
  return Array.from({ length: 8 }, () => [YARD.x + random.int(-7, 5), YARD.z + random.int(-7, 5)]);
}

/**
 * Level ground with steps, and a pit in the yard, where bodies pile up. Every load generates it again,
 * and it costs a fraction of what `hills` does.
 */
const terraces: VoxelGenerator<Record<string, never>> = {
  name: "terraces",
  version: 1,
  defaults: {},
  generate(blocks, random) {
    const { x, y, z } = YARD;
    blocks.fillBox([0, 0, 0], [blocks.sizeX, y, blocks.sizeZ], "stone");
    for (const [left, back] of placeSteps(random)) {
      blocks.fillBox([left, y, back], [left + 3, y + 1, back + 3], "grass");
    }
    blocks.fillBox([x - 2, y - 1, z - 2], [x + 2, y + 1, z + 2], "empty");
  },
};

/** The same without edges, and with a shallow sea where x is negative. */
const endlessTerraces: ColumnGenerator = {
  name: "endless terraces",
  version: 1,
  generateColumn(column, seed) {
    const fillSquare = (
      left: number,
      back: number,
      size: number,
      bottom: number,
      top: number,
      material: string,
    ) => {
      for (let z = back; z < back + size; z++) {
        for (let x = left; x < left + size; x++) column.fill(x, z, bottom, top, material);
      }
    };
    const { x, y, z } = YARD;
    const { minX, minZ } = column;
    fillSquare(minX, minZ, 16, 0, y, "stone");
    if (minX < 0) fillSquare(minX, minZ, 16, y - 2, y, "water");
    for (const [left, back] of placeSteps(new GameRandom(seed))) {
      fillSquare(left, back, 3, y, y + 1, "grass");
    }
    fillSquare(x - 2, z - 2, 4, y - 1, y + 1, "empty");
  },
};

/** A bounded one is long, so that the chunks at its far end usually have no body near them. */
export function makeBlocks(world: World, random: GameRandom): VoxelWorld {
  const { isEndless, cachedColumns } = world.resource(WorldKind);
  const seed = random.int(0, 1e9);
  if (isEndless) {
    const terrain = { seed, generator: endlessTerraces };
    return VoxelWorld.endless({ chunksY: 2, materials, terrain, cachedColumns });
  }
  const terrain = { seed, generator: terraces };
  return new VoxelWorld({ chunksX: 5, chunksY: 2, chunksZ: 2, materials, terrain });
}
