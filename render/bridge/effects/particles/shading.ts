/**
 * Changes to instance colours that no stock material can make: fog for additive particles, and light
 * for billboards and in voxel worlds.
 *
 * @module
 */
import type { StageInternals } from "../../stage/stage_internals.ts";
import { Color, type Fog, type FogExp2 } from "../../three.ts";
import { measureBrightness } from "../../voxel/light/scene_brightness.ts";
import type { ParticleMesh } from "./particle_mesh.ts";

/** A material's own fog would add the fog's colour. So these particles lose opacity in it instead. */
export function fadeInFog(mesh: ParticleMesh, fog: Fog | FogExp2, view: Float64Array): void {
  const { count, matrices, colors, position } = mesh;
  const backX = view[2], backY = view[6], backZ = view[10];
  const backOffset = view[14] + backX * position.x + backY * position.y + backZ * position.z;
  const isLinear = !("density" in fog);
  const near = isLinear ? fog.near : 0;
  const scale = isLinear ? 1 / (fog.far - near) : fog.density;
  for (let index = 0, at = 12; index < count; index++, at += 16) {
    const back = backX * matrices[at] + backY * matrices[at + 1] + backZ * matrices[at + 2];
    const way = (-back - backOffset - near) * scale;
    if (!(way > 0)) continue;
    if (isLinear) colors[4 * index + 3] *= way < 1 ? 1 - way * way * (3 - 2 * way) : 0;
    else colors[4 * index + 3] *= Math.exp(-way * way);
  }
}

/** A power of two. A block's entry is chosen by the low five bits of each coordinate. */
const CACHED_BLOCKS = 32 ** 3;

/** Makes lit particles as bright as their surroundings. */
export class ParticleLight {
  /** For each entry: a block's x, y and z, and the pass in which its tint was read. */
  #blocks = new Int32Array(0);
  #tints = new Float32Array(0);
  #pass = 0;
  #brightness: Color | undefined;

  /** Forgets the light of the last frame. */
  begin(): void {
    this.#pass++;
    this.#brightness = undefined;
  }

  /** `isShaded` says that the mesh's material applies the scene's lights by itself. */
  apply(stage: StageInternals, mesh: ParticleMesh, isShaded: boolean): void {
    if (stage.entityLight) this.#applyVoxelLight(stage.entityLight, mesh);
    if (isShaded) return;
    this.#brightness ??= stage.entityLight?.sceneBrightness ??
      measureBrightness(stage.scene, stage.instances.root, new Color());
    mesh.material.color.copy(this.#brightness);
  }

  /** Light is read once for each block that has particles in it. */
  #applyVoxelLight(light: NonNullable<StageInternals["entityLight"]>, mesh: ParticleMesh): void {
    if (this.#blocks.length === 0) {
      this.#blocks = new Int32Array(4 * CACHED_BLOCKS);
      this.#tints = new Float32Array(3 * CACHED_BLOCKS);
    }
    const blocks = this.#blocks;
    const tints = this.#tints;
    const pass = this.#pass;
    const { count, matrices, colors, position } = mesh;
    for (let index = 0, at = 12; index < count; index++, at += 16) {
      const x = Math.floor(position.x + matrices[at]) | 0;
      const y = Math.floor(position.y + matrices[at + 1]) | 0;
      const z = Math.floor(position.z + matrices[at + 2]) | 0;
      const entry = x & 31 | (y & 31) << 5 | (z & 31) << 10;
      const key = 4 * entry;
      const isKnown = blocks[key] === x && blocks[key + 1] === y && blocks[key + 2] === z &&
        blocks[key + 3] === pass;
      if (!isKnown) {
        blocks[key] = x;
        blocks[key + 1] = y;
        blocks[key + 2] = z;
        blocks[key + 3] = pass;
        // At the block's top, so that a particle which is half in the ground does not turn black.
        light.tintAt(x + 0.5, y + 1, z + 0.5).toArray(tints, 3 * entry);
      }
      colors[4 * index] *= tints[3 * entry];
      colors[4 * index + 1] *= tints[3 * entry + 1];
      colors[4 * index + 2] *= tints[3 * entry + 2];
    }
  }
}
