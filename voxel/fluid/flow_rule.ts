/**
 * The **flow rule** gives the block that a voxel should hold next, from the blocks around it. A voxel
 * for which that is another block than it holds is **unsettled**.
 *
 * @module
 */
import type { Grid } from "../chunk/grid.ts";
import type { BlockTable, CodedBlock } from "../material/blocks.ts";

/** The rule at a voxel reads only these, so a change can unsettle only the voxels at the opposite offsets. */
export const DEPENDENCIES: readonly (readonly [x: number, y: number, z: number])[] = [
  [0, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [1, -1, 0],
  [-1, -1, 0],
  [0, -1, 1],
  [0, -1, -1],
];

const SIDE_X = [1, -1, 0, 0];
const SIDE_Z = [0, 0, 1, -1];

/** What the rule needs to know of a block. */
interface FlowTraits {
  /** The fluid that it is a level of. */
  readonly fluid: Fluid | undefined;
  readonly isSource: boolean;
  /** The level that it gives to the voxels at its sides. */
  readonly sideLevel: number;
  /** Whether it is neither air, a cross nor a fluid. It holds fluid back, and fluid spreads over it. */
  readonly isBarrier: boolean;
}

interface Fluid {
  readonly name: string;
  readonly sourceCode: number;
  readonly fallingCode: number;
  /** By level, from 1. */
  readonly flowingCodes: readonly number[];
}

const traitsByTable = new WeakMap<BlockTable, readonly FlowTraits[]>();

function listTraits({ variants, byCode }: BlockTable): FlowTraits[] {
  const fluids = variants.map((blocks) => blocks[0].material.fluid && fluidOf(blocks));
  return byCode.map(({ material: { id, fluid, shape }, level }) => ({
    fluid: fluids[id],
    isSource: level === "source",
    sideLevel: typeof level === "number" ? level - 1 : fluid?.spread ?? 0,
    isBarrier: id !== 0 && !fluid && shape !== "cross",
  }));
}

function fluidOf(blocks: readonly CodedBlock[]): Fluid {
  const flowingCodes = [0];
  for (const { level, code } of blocks) if (typeof level === "number") flowingCodes[level] = code;
  return {
    name: blocks[0].material.name,
    sourceCode: blocks.find(({ level }) => level === "source")!.code,
    fallingCode: blocks.find(({ level }) => level === "falling")!.code,
    flowingCodes,
  };
}

export class FlowRule {
  readonly #grid: Grid;
  readonly #traits: readonly FlowTraits[];

  constructor(grid: Grid) {
    if (!traitsByTable.has(grid.blocks)) traitsByTable.set(grid.blocks, listTraits(grid.blocks));
    this.#grid = grid;
    this.#traits = traitsByTable.get(grid.blocks)!;
  }

  /** The next code of a voxel within the world, which now holds `code`. */
  nextCode(x: number, y: number, z: number, code: number): number {
    const { fluid: own, isSource, isBarrier } = this.#traits[code];
    if (isSource || isBarrier) return code;

    const above = this.#traitsAt(x, y + 1, z).fluid;
    // A voxel keeps to the fluid that it has. An empty one takes that from above, if there is any.
    const required = own ?? above;
    let fluid = required;
    let level = 0;
    for (let side = 0; side < 4; side++) {
      const sideX = x + SIDE_X[side];
      const sideZ = z + SIDE_Z[side];
      const near = this.#traitsAt(sideX, y, sideZ);
      if (near.sideLevel === 0 || near.sideLevel < level) continue;
      if (required && near.fluid !== required) continue;
      // Ties go by name, since the order of the material table must change nothing.
      if (near.sideLevel === level && near.fluid!.name >= fluid!.name) continue;
      if (!near.isSource && !this.#isOnBarrier(sideX, y, sideZ)) continue;
      fluid = near.fluid;
      level = near.sideLevel;
    }

    if (!fluid) return code;
    if (level > 0 && this.#becomesSource(x, y, z, fluid)) return fluid.sourceCode;
    return above === fluid ? fluid.fallingCode : fluid.flowingCodes[level];
  }

  #becomesSource(x: number, y: number, z: number, { sourceCode }: Fluid): boolean {
    const grid = this.#grid;
    let sourceCount = 0;
    for (let side = 0; side < 4; side++) {
      if (grid.codeAt(x + SIDE_X[side], y, z + SIDE_Z[side]) === sourceCode) sourceCount++;
    }
    return sourceCount >= 2 &&
      (this.#isOnBarrier(x, y, z) || grid.codeAt(x, y - 1, z) === sourceCode);
  }

  /** The bottom of the world is a floor. */
  #isOnBarrier(x: number, y: number, z: number): boolean {
    return y === 0 || this.#traitsAt(x, y - 1, z).isBarrier;
  }

  #traitsAt(x: number, y: number, z: number): FlowTraits {
    return this.#traits[this.#grid.codeAt(x, y, z)];
  }
}
