/**
 * A **block** is a material in one of its **variants**: with a facing, or at a fluid level. A voxel
 * holds a block's **code**. A material's first variant has the material's id as its code, and the
 * other variants have codes after all the ids.
 *
 * @module
 */
import { checkOptions, refuse } from "@basalt/core/support";
import type { VoxelMaterial } from "./material.ts";
import {
  type BlockBox,
  boxBetween,
  boxesOfShape,
  type Facing,
  FACINGS,
  hasFacing,
} from "./shapes.ts";

/**
 * A `"source"` stays until it is removed, and `"falling"` fluid is fed from above. Both fill their
 * voxel. A number is fluid that flows sideways: `spread` next to those, and 1 at the far edge.
 */
export type FluidLevel = "source" | "falling" | number;

/** Chooses one of a material's variants. */
export interface BlockOptions {
  /** By default north. Only stairs and lists of boxes can be turned, and the others ignore it. */
  readonly facing?: Facing;
  /** Only for a fluid. By default a source. */
  readonly level?: FluidLevel;
}

/** What a voxel holds. Each is one frozen object, so compare them with `===`. */
export interface Block {
  /** Its material. */
  readonly material: VoxelMaterial;
  /** North, unless it can be turned and has been. */
  readonly facing: Facing;
  /** Its level, if it is a fluid. */
  readonly level: FluidLevel | undefined;
  /** The space that it takes, as it is turned. They do not overlap, and air has none. */
  readonly boxes: readonly BlockBox[];
}

export interface CodedBlock extends Block {
  readonly code: number;
  /** What tells it from the material's other variants in a save. It is `""` for the first. */
  readonly variant: string;
  readonly isSolid: boolean;
  /** Whether it hides its neighbours' faces, and stops light. */
  readonly isOpaque: boolean;
  /** Whether it is anything but air or a whole cube. */
  readonly isShaped: boolean;
}

export const MAX_CODES = 65_536;

/** All the blocks of one material table. */
export class BlockTable {
  readonly byCode: readonly CodedBlock[];
  /** The material id of each code. */
  readonly materialIds: Uint16Array;
  /** Each material's variants, by id. */
  readonly variants: readonly (readonly CodedBlock[])[];

  constructor(action: string, materials: readonly VoxelMaterial[]) {
    const byCode: CodedBlock[] = [];
    let nextCode = materials.length;
    this.variants = materials.map((material) =>
      variantsOf(material).map((options, index) => {
        const code = index === 0 ? material.id : nextCode++;
        return byCode[code] = makeBlock(material, options, code);
      })
    );
    if (nextCode > MAX_CODES) {
      throw new RangeError(
        `Cannot ${action}: the limit is ${MAX_CODES} materials, counting each facing and fluid level`,
      );
    }
    // A copy, since filling it out of order may have left it slow to index.
    this.byCode = Array.from(byCode);
    this.materialIds = Uint16Array.from(byCode, ({ material }) => material.id);
  }

  find(action: string, material: VoxelMaterial, options?: BlockOptions): CodedBlock {
    if (options === undefined) return this.byCode[material.id];
    checkOptions(action, options, ["facing", "level"]);
    const { facing = "north", level } = options;
    const variants = this.variants[material.id];
    if (!FACINGS.includes(facing)) refuse(action, "facing", `one of ${FACINGS.join(", ")}`, facing);
    if (level === undefined) return variants.find((each) => each.facing === facing) ?? variants[0];

    const rule = material.fluid
      ? `"source", "falling" or a whole number from 1 to ${material.fluid.spread}`
      : `left out, since ${material.name} is not a fluid`;
    return variants.find((each) => each.level === level) ?? refuse(action, "level", rule, level);
  }
}

/** Saves and wire messages name variants, so their order may change. */
function variantsOf({ shape = "cube", fluid }: VoxelMaterial): BlockOptions[] {
  if (hasFacing(shape)) return FACINGS.map((facing) => ({ facing }));
  if (!fluid) return [{}];
  const flowing = Array.from({ length: fluid.spread }, (_, index) => ({ level: index + 1 }));
  return [{ level: "source" }, { level: "falling" }, ...flowing];
}

function makeBlock(material: VoxelMaterial, options: BlockOptions, code: number): CodedBlock {
  const { facing = "north", level } = options;
  const { id, shape = "cube", fluid, solid, transparent } = material;
  const isFlowing = typeof level === "number";
  const isShaped = shape !== "cube" || isFlowing;
  const boxes = isFlowing
    ? [boxBetween([0, 0, 0], [1, level / (fluid!.spread + 1), 1])]
    : boxesOfShape(shape, facing);
  return Object.freeze({
    material,
    facing,
    level,
    boxes: Object.freeze(id === 0 ? [] : boxes),
    code,
    variant: code === id ? "" : String(level ?? facing),
    isSolid: solid,
    isOpaque: !transparent && !isShaped,
    isShaped,
  });
}
