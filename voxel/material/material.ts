import { checkName, checkOptions, refuse, show } from "@basalt/core/support";
import { checkWholeBetween } from "../chunk/checks.ts";
import { type BlockShape, type BlockShapeOptions, resolveShape } from "./shapes.ts";

/** The keys by which a renderer looks up a block's textures. */
export interface VoxelTextures {
  /** Of the face that looks up. */
  readonly top?: string;
  /** Of the four upright faces. */
  readonly side?: string;
  /** Of the face that looks down. */
  readonly bottom?: string;
}

/** How a fluid flows. */
export interface FluidOptions {
  /** How many blocks it flows over level ground from a source, from 0 to 15. By default 7. */
  readonly spread?: number;
}

/** A material, as a game defines it. */
export interface VoxelMaterialOptions {
  /** What saves call it. That of a built-in material replaces its looks, and keeps its id. */
  readonly name: string;
  /** As `0xRRGGBB`. By default white. */
  readonly color?: number;
  /** Whether it stops bodies, rays and walkers. By default it does, unless it is a fluid or a cross. */
  readonly solid?: boolean;
  /** Whether what lies behind it shows. By default only through a fluid. */
  readonly transparent?: boolean;
  /** One key for all faces, or a key for each. The top and the bottom default to the side's. */
  readonly textures?: string | VoxelTextures;
  /** The level of the block light that it gives, from 0 to 15. By default 0. */
  readonly emits?: number;
  /** By default a cube. */
  readonly shape?: BlockShapeOptions;
  /** Makes it a fluid, which must be a cube and not solid. */
  readonly fluid?: FluidOptions;
}

/** A material in a table. */
export interface VoxelMaterial {
  /** Its place in the table. */
  readonly id: number;
  /** What saves call it. */
  readonly name: string;
  /** As `0xRRGGBB`. */
  readonly color: number;
  /** Whether it stops bodies, rays and walkers. */
  readonly solid: boolean;
  /** Whether what lies behind it shows. */
  readonly transparent: boolean;
  /** Its texture keys, if it has any. */
  readonly textures: VoxelTextures;
  /** The level of the block light that it gives, unless it gives none. */
  readonly emits?: number;
  /** Its shape, unless that is a cube. */
  readonly shape?: BlockShape;
  /** How it flows, if it is a fluid. */
  readonly fluid?: Required<FluidOptions>;
}

export const MAX_LIGHT = 15;
const MAX_SPREAD = 15;

export const MATERIAL_OPTIONS: readonly string[] = [
  "name",
  "color",
  "solid",
  "transparent",
  "textures",
  "emits",
  "shape",
  "fluid",
];

export function resolveMaterial(options: VoxelMaterialOptions, id: number): VoxelMaterial {
  const { name, color = 0xffffff, textures = {}, emits = 0 } = options;
  const action = `define the material ${show(name)}`;
  const shape = resolveShape(action, options.shape ?? "cube");
  const fluid = options.fluid === undefined ? undefined : resolveFluid(action, options.fluid);
  const canBeSolid = !fluid && shape !== "cross";
  const { solid = canBeSolid, transparent = fluid !== undefined } = options;

  if (!Number.isInteger(color) || color < 0 || color > 0xffffff) {
    refuse(action, "color", "0xRRGGBB", color);
  }
  for (const [option, value] of Object.entries({ solid, transparent })) {
    if (typeof value !== "boolean") refuse(action, option, "true or false", value);
  }
  checkWholeBetween(action, "emits", emits, 0, MAX_LIGHT);
  if (solid && !canBeSolid) refuse(action, "solid", "false for a fluid or a cross", solid);
  if (fluid && shape !== "cube") refuse(action, "shape", '"cube" for a fluid', shape);

  return Object.freeze({
    id,
    name,
    color,
    solid,
    transparent,
    textures: resolveTextures(action, textures),
    ...emits > 0 && { emits },
    ...shape !== "cube" && { shape },
    ...fluid && { fluid },
  });
}

function resolveTextures(action: string, textures: string | VoxelTextures): VoxelTextures {
  const keys = typeof textures === "string" ? { side: textures } : textures;
  checkOptions(action, keys, ["top", "side", "bottom"]);
  const { side, top = side, bottom = side } = keys;
  for (const key of [top, side, bottom]) if (key !== undefined) checkName(action, key);
  return Object.freeze({ top, side, bottom });
}

function resolveFluid(action: string, fluid: FluidOptions): Required<FluidOptions> {
  if (typeof fluid !== "object" || fluid === null) {
    refuse(action, "fluid", "{} or { spread }", fluid);
  }
  checkOptions(action, fluid, ["spread"]);
  const { spread = 7 } = fluid;
  checkWholeBetween(action, "fluid.spread", spread, 0, MAX_SPREAD);
  return Object.freeze({ spread });
}
