import type { Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse, show } from "@basalt/core/support";
import { VoxelMaterials } from "../material/materials.ts";
import type { ColumnCanvas } from "../terrain/column_generator.ts";
import type { VoxelCanvas } from "../terrain/generator.ts";
import { StampBuffer } from "./stamp_buffer.ts";
import { ACTION, targetOf } from "./stamp_target.ts";
import { usedIndices } from "./palette.ts";
import { boundsOf, place } from "./placement.ts";
import { checkVoxFile, type VoxFile, type VoxInstance } from "./vox_file.ts";

/** Options for {@linkcode stampVox}. */
export interface StampVoxOptions {
  /** Where the least corner of the box around the visible instances goes. By default the origin. */
  readonly at?: Vec3Like;
  /** One material's id or name, or a function that gives one. It is asked once for each index in use. */
  readonly material: number | string | ((paletteIndex: number) => number | string);
}

/** As many as the largest model holds. */
const MAX_VOXELS = 256 * 256 * 256;

/**
 * Writes the filled voxels of a file's visible instances into a world, as edits, and gives how many of
 * its voxels changed. The later of two instances wins where they overlap, and what falls outside the
 * world is dropped, but a voxel past an endless world's limit is refused. A generator may stamp into its
 * canvas too.
 *
 * If it throws, as for an unknown material or more than 16,777,216 voxels, the world is untouched.
 */
export function stampVox(
  blocks: VoxelCanvas | ColumnCanvas,
  file: VoxFile,
  options: StampVoxOptions,
): number {
  if (!(blocks?.materials instanceof VoxelMaterials)) {
    refuse(ACTION, "the world", "a VoxelWorld", blocks);
  }
  checkVoxFile(ACTION, file);
  checkOptions(ACTION, options, ["at", "material"]);
  const { at = [0, 0, 0], material } = options;
  checkWholeVector("at", at);
  const visible = file.instances.filter(({ hidden }) => !hidden);
  const corner = [Infinity, Infinity, Infinity];
  let count = 0;
  for (const instance of visible) {
    checkInstance(file, instance);
    const { size, voxels } = file.models[instance.model];
    const { min } = boundsOf(instance, size);
    for (let axis = 0; axis < 3; axis++) corner[axis] = Math.min(corner[axis], min[axis]);
    count += voxels.length / 4;
  }
  if (count > MAX_VOXELS) {
    throw new RangeError(
      `Cannot ${ACTION}: it shows ${count} voxels, and the limit is ${MAX_VOXELS}. Stamp fewer instances at a time`,
    );
  }

  const ids = new Uint16Array(256);
  if (typeof material !== "function") ids.fill(idOf(blocks, "material", material));
  else {
    for (const index of usedIndices(new Set(visible.map(({ model }) => file.models[model])))) {
      ids[index] = idOf(blocks, `the material for palette index ${index}`, material(index));
    }
  }

  const target = targetOf(blocks);
  const buffer = new StampBuffer(target);
  for (const instance of visible) {
    const { min, max } = boundsOf(instance, file.models[instance.model].size);
    const isOutside = [0, 1, 2].some((axis) =>
      min[axis] - corner[axis] + at[axis] >= target.bounds.max[axis] ||
      max[axis] - corner[axis] + at[axis] <= target.bounds.min[axis]
    );
    if (isOutside && !target.checkOutside) continue;
    // A voxel is placed by its centre, since a turn may make any of its corners the least.
    const origin = place(instance, [0.5, 0.5, 0.5])
      .map((center, axis) => Math.floor(center) - corner[axis] + at[axis]);
    buffer.add(file.models[instance.model].voxels, instance.rotation, origin);
  }
  return buffer.apply(ids);
}

function idOf(
  { materials }: VoxelCanvas | ColumnCanvas,
  name: string,
  material: number | string,
): number {
  const isKnown = typeof material === "string"
    ? materials.has(material)
    : Number.isInteger(material) && material in materials.all;
  if (isKnown) return materials.get(material).id;
  throw new RangeError(
    `Cannot ${ACTION}: ${name} is ${
      show(material)
    }, which the world lacks. Give an id or a name from its VoxelMaterials`,
  );
}

/** A file is plain data, so a game may have changed its instances. */
function checkInstance({ models }: VoxFile, { model, rotation, translation }: VoxInstance): void {
  if (!(models[model]?.voxels instanceof Uint8Array)) {
    refuse(ACTION, "an instance's model", "an index in models", model);
  }
  if (rotation?.length !== 9 || !rotation.every((each) => each === 0 || Math.abs(each) === 1)) {
    refuse(ACTION, "an instance's rotation", "nine of 0, 1 and -1", rotation);
  }
  checkWholeVector("an instance's translation", translation);
}

function checkWholeVector(name: string, vector: Vec3Like): void {
  checkVector(ACTION, name, vector);
  Array.from(vector).forEach((value, axis) => {
    if (!Number.isInteger(value)) refuse(ACTION, `${name}[${axis}]`, "a whole number", value);
  });
}
