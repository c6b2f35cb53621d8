/**
 * Caves are the trails of **worms**, which wander and carve a ball at each step. A worm that starts
 * on the surface ramps down through every level, and sends a gallery along each.
 *
 * @module
 */
import type { GameRandom } from "@basalt/core";
import { type VoxelCanvas, Voxels } from "@basalt/voxel";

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
export function carveCaves(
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
      return hatch(random, x, blocks.heightAt(Math.floor(x), Math.floor(z)) + 1, z);
    });

  for (const ramp of scatter(ENTRANCE_AREA)) {
    for (const level of levels) {
      while (ramp.y > level) {
        ramp.y = Math.max(level, ramp.y - RAMP_SLOPE);
        bore(blocks, random, ramp);
      }
      boreGallery(blocks, random, hatch(random, ramp.x, level, ramp.z));
    }
  }
  for (const y of levels) {
    for (const worm of scatter(GALLERY_AREA)) boreGallery(blocks, random, { ...worm, y });
  }
}

function hatch(random: GameRandom, x: number, y: number, z: number): Worm {
  // The circle as a ratio of polynomials, which needs no sine.
  const slope = random.range(-1, 1);
  const side = random.chance(0.5) ? 1 : -1;
  const headingX = side * (1 - slope * slope) / (1 + slope * slope);
  const headingZ = 2 * slope / (1 + slope * slope);
  return { x, y, z, headingX, headingZ, curl: 0, radius: random.range(MIN_RADIUS, MAX_RADIUS) };
}

function boreGallery(blocks: VoxelCanvas, random: GameRandom, worm: Worm): void {
  for (let step = 0; step < GALLERY_STEPS; step++) bore(blocks, random, worm);
}

/** Carves where the worm is, and moves it a metre on. */
function bore(blocks: VoxelCanvas, random: GameRandom, worm: Worm): void {
  blocks.fillSphere([worm.x, worm.y, worm.z], worm.radius, Voxels.empty);
  worm.radius = Math.max(MIN_RADIUS, Math.min(MAX_RADIUS, worm.radius + random.range(-0.2, 0.2)));
  worm.curl = 0.85 * worm.curl + random.range(-0.15, 0.15);
  const x = worm.headingX - worm.curl * worm.headingZ + inward(worm.x, blocks.sizeX);
  const z = worm.headingZ + worm.curl * worm.headingX + inward(worm.z, blocks.sizeZ);
  const length = Math.sqrt(x * x + z * z);
  worm.x += worm.headingX = x / length;
  worm.z += worm.headingZ = z / length;
}

/** Too weak to cancel a heading, even on both axes at once. */
function inward(at: number, size: number): number {
  return at < BORDER ? 0.5 : at > size - BORDER ? -0.5 : 0;
}
