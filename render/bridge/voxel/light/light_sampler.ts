import { type VoxelWorld, WORLD_LIMIT } from "@basalt/voxel";

const FULL_SKY = 15;

/** Finds the light levels at any point, so that they change smoothly as an entity moves. */
export class LightSampler {
  /** The levels of the last sample, from 0 to 15. */
  block = 0;
  sky = FULL_SKY;
  #blocks: VoxelWorld | undefined;

  begin(blocks: VoxelWorld | undefined): void {
    this.#blocks = blocks;
  }

  useOpenSky(): void {
    this.block = 0;
    this.sky = FULL_SKY;
  }

  /** Blends the eight nearest blocks. Those with no light are left out, since they may be the ground. */
  sample(x: number, y: number, z: number): void {
    const blocks = this.#blocks;
    const isInRange = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < WORLD_LIMIT - 1;
    if (!blocks || !isInRange) return this.useOpenSky();
    const lowX = Math.floor(x - 0.5), lowY = Math.floor(y - 0.5), lowZ = Math.floor(z - 0.5);
    const partX = x - 0.5 - lowX, partY = y - 0.5 - lowY, partZ = z - 0.5 - lowZ;
    let block = 0;
    let sky = 0;
    let total = 0;
    for (let corner = 0; corner < 8; corner++) {
      const stepX = corner & 1, stepY = corner >> 1 & 1, stepZ = corner >> 2;
      const weight = (stepX ? partX : 1 - partX) * (stepY ? partY : 1 - partY) *
        (stepZ ? partZ : 1 - partZ);
      if (weight === 0) continue;
      const light = blocks.lightAt(lowX + stepX, lowY + stepY, lowZ + stepZ);
      if (light.block + light.sky === 0) continue;
      block += weight * light.block;
      sky += weight * light.sky;
      total += weight;
    }
    this.block = total > 0 ? block / total : 0;
    this.sky = total > 0 ? sky / total : 0;
  }
}
