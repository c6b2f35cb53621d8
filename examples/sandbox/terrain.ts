import type { Feature, GameRandom } from "@basalt/core";
import {
  hills,
  type HillsOptions,
  installVoxels,
  type VoxelCanvas,
  type VoxelGenerator,
  VoxelMaterials,
  Voxels,
  type VoxelSave,
  VoxelWorld,
} from "@basalt/voxel";

/** Colours and texture keys are for presentation alone, and are no part of the state. */
export const MATERIALS = new VoxelMaterials([
  { name: "stone", textures: "stone" },
  { name: "dirt", textures: "dirt" },
  { name: "grass", textures: { top: "grass", side: "turf", bottom: "dirt" } },
  { name: "sand", textures: "sand" },
  { name: "wood", color: 0x6b4a2b, textures: { top: "rings", side: "bark", bottom: "rings" } },
  { name: "leaves", color: 0x3c7a34, textures: "leaves" },
]);

/** Those of `hills`, and the density of the caves and of the trees, from 0 (none) to 1. */
export type WildsOptions = HillsOptions & { readonly caves: number; readonly trees: number };

/**
 * Hills with caves and trees. The world's materials must have `wood` and `leaves`.
 *
 * Saves hold this name and version in place of the blocks, so any change to what it makes, by a
 * constant or by the order of two draws, needs a new version.
 */
export const wilds: VoxelGenerator<WildsOptions> = {
  name: "wilds",
  version: 1,
  defaults: { groundHeight: 20, amplitude: 4, scale: 24, caves: 0.5, trees: 0.3 },
  generate(blocks: VoxelCanvas, random: GameRandom, options: WildsOptions): void {
    const { caves, trees, ...ground } = options;
    for (const [name, value] of Object.entries({ caves, trees })) {
      if (!(value >= 0 && value <= 1)) {
        throw new RangeError(`Cannot generate wilds: ${name} must be from 0 to 1, but is ${value}`);
      }
    }
    hills.generate(blocks, random, ground);
    // A stream each, so that fewer caves do not move the trees.
    const lowestGround = Math.min(blocks.sizeY, ground.groundHeight - ground.amplitude);
    carveCaves(blocks, random.fork("caves"), caves, lowestGround);
    plantTrees(blocks, random.fork("trees"), trees);
  },
};

/** A world of 64 by 32 by 64 metres. */
export function newBlocks(seed: number, options: Partial<WildsOptions> = {}): VoxelWorld {
  const terrain = { ...options, generator: wilds, seed };
  return new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, materials: MATERIALS, terrain });
}

/** One empty chunk, for a game that is about to load another world. */
export function emptyBlocks(): VoxelWorld {
  return new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials: MATERIALS });
}

export function openBlocks(save: unknown): VoxelWorld {
  return VoxelWorld.fromJson(save, { materials: MATERIALS, generators: [wilds] });
}

/** Without `blocks`, the terrain's seed comes from the game's, so that one number decides everything. */
export function installTerrain(
  options?: Partial<WildsOptions>,
  blocks?: VoxelSave | VoxelWorld,
): Feature {
  return installVoxels(({ random }) => {
    if (blocks === undefined) return newBlocks(random.nextU32(), options);
    return blocks instanceof VoxelWorld ? blocks : openBlocks(blocks);
  }, { generators: [wilds] });
}

// Caves are the trails of worms, which wander and carve a ball at each step. A worm that starts on
// the surface ramps down through every level, and starts a gallery on each.
const MIN_RADIUS = 1.7;
const MAX_RADIUS = 2.6;
/** The height of the lowest level's middle. No ball there reaches the world's bottom layer. */
const LOWEST_LEVEL = 3.5;
const LEVEL_SPACING = 6;
const GALLERY_STEPS = 48;
/** The square metres for each entrance, and for each further gallery of a level, at full density. */
const ENTRANCE_AREA = 700;
const GALLERY_AREA = 1000;
/** Metres down for each metre along: gentle enough to walk back up. */
const RAMP_SLOPE = 0.4;
/** Worms turn back this near the world's sides. */
const BORDER = 6;

interface Worm {
  x: number;
  y: number;
  z: number;
  /** With `headingZ`, a unit vector. */
  headingX: number;
  headingZ: number;
  /** How sharply it is turning. It changes slowly, which makes bends in place of jitter. */
  curl: number;
  radius: number;
}

/** Carves as many levels as fit under `lowestGround`. */
function carveCaves(
  blocks: VoxelCanvas,
  random: GameRandom,
  density: number,
  lowestGround: number,
): void {
  const levels: number[] = [];
  for (let y = LOWEST_LEVEL; y <= lowestGround; y += LEVEL_SPACING) levels.unshift(y);
  const scatter = (area: number): Worm[] =>
    Array.from({ length: Math.ceil(density * blocks.sizeX * blocks.sizeZ / area) }, () => {
      const x = random.range(BORDER, blocks.sizeX - BORDER);
      const z = random.range(BORDER, blocks.sizeZ - BORDER);
      return newWorm(random, x, blocks.heightAt(Math.floor(x), Math.floor(z)) + 1, z);
    });

  for (const ramp of scatter(ENTRANCE_AREA)) {
    for (const level of levels) {
      while (ramp.y > level) {
        ramp.y = Math.max(level, ramp.y - RAMP_SLOPE);
        carveStep(blocks, random, ramp);
      }
      carveGallery(blocks, random, newWorm(random, ramp.x, level, ramp.z));
    }
  }
  for (const y of levels) {
    for (const worm of scatter(GALLERY_AREA)) carveGallery(blocks, random, { ...worm, y });
  }
}

function newWorm(random: GameRandom, x: number, y: number, z: number): Worm {
  // The circle as a ratio of polynomials, which needs no sine.
  const slope = random.range(-1, 1);
  const side = random.chance(0.5) ? 1 : -1;
  const headingX = side * (1 - slope * slope) / (1 + slope * slope);
  const headingZ = 2 * slope / (1 + slope * slope);
  return { x, y, z, headingX, headingZ, curl: 0, radius: random.range(MIN_RADIUS, MAX_RADIUS) };
}

function carveGallery(blocks: VoxelCanvas, random: GameRandom, worm: Worm): void {
  for (let step = 0; step < GALLERY_STEPS; step++) carveStep(blocks, random, worm);
}

/** Carves where the worm is, and moves it a metre on. */
function carveStep(blocks: VoxelCanvas, random: GameRandom, worm: Worm): void {
  blocks.fillSphere([worm.x, worm.y, worm.z], worm.radius, Voxels.empty);
  worm.radius = Math.max(MIN_RADIUS, Math.min(MAX_RADIUS, worm.radius + random.range(-0.2, 0.2)));
  worm.curl = 0.85 * worm.curl + random.range(-0.15, 0.15);
  const x = worm.headingX - worm.curl * worm.headingZ + pushFromBorder(worm.x, blocks.sizeX);
  const z = worm.headingZ + worm.curl * worm.headingX + pushFromBorder(worm.z, blocks.sizeZ);
  const length = Math.sqrt(x * x + z * z);
  worm.x += worm.headingX = x / length;
  worm.z += worm.headingZ = z / length;
}

/** Too weak to cancel a heading, even on both axes at once. */
function pushFromBorder(at: number, size: number): number {
  return at < BORDER ? 0.5 : at > size - BORDER ? -0.5 : 0;
}

/** A square of this side has at most one tree, whose crown stays inside it. */
const PLOT = 8;
const CROWN_RADIUS = 2.4;
const CROWN_REACH = Math.floor(CROWN_RADIUS);
/** A walker passes under the crown of the shortest. */
const MIN_TRUNK = 5;
const MAX_TRUNK = 7;

/** Plants on grass alone, so never in a cave's mouth or on sand. */
function plantTrees(blocks: VoxelCanvas, random: GameRandom, density: number): void {
  for (let back = 0; back < blocks.sizeZ; back += PLOT) {
    for (let left = 0; left < blocks.sizeX; left += PLOT) {
      const x = left + random.int(CROWN_REACH, PLOT - CROWN_REACH);
      const z = back + random.int(CROWN_REACH, PLOT - CROWN_REACH);
      const ground = blocks.heightAt(x, z);
      const top = ground + random.int(MIN_TRUNK, MAX_TRUNK + 1);
      if (!random.chance(density) || blocks.get(x, ground - 1, z) !== Voxels.grass) continue;
      if (top + CROWN_REACH > blocks.sizeY) continue;
      blocks.fillSphere([x + 0.5, top - 0.5, z + 0.5], CROWN_RADIUS, "leaves");
      blocks.fillBox([x, ground, z], [x + 1, top, z + 1], "wood");
    }
  }
}
