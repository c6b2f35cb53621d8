/**
 * A **renderable** says how an entity is drawn, as plain numbers. Its **keys** name a mesh and a
 * material, which a renderer looks up; its **bounds** are a box around the mesh, in its own space.
 *
 * @module
 */
import { type ColumnPart, columns, type ColumnType, type Vec3, type Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";
import { assetKey, NO_ASSET } from "./asset_key.ts";
import { noteNameOrigin } from "./name_origin.ts";

/** The columns of {@linkcode Renderable}. */
export type RenderableFields = {
  /** The `assetKey` of its mesh, or `NO_ASSET`. */
  readonly mesh: "u32";
  /** The `assetKey` of its material, or `NO_ASSET`. */
  readonly material: "u32";
  /** Its tint, as 0xRRGGBB in sRGB. */
  readonly color: "u32";
  /** The x of the middle of its bounds. */
  readonly centerX: "f64";
  /** The y of the middle of its bounds. */
  readonly centerY: "f64";
  /** The z of the middle of its bounds. */
  readonly centerZ: "f64";
  /** Half the size of its bounds along x. */
  readonly halfX: "f64";
  /** Half the size of its bounds along y. */
  readonly halfY: "f64";
  /** Half the size of its bounds along z. */
  readonly halfZ: "f64";
  /** The layers that it is drawn in, one bit for each. */
  readonly layers: "u32";
  /** Whether the game wants it drawn. Culling never writes this. */
  readonly visible: "bool";
};

/** A box whose edges follow the axes. */
export interface Bounds {
  /** Its lowest corner. */
  readonly min: Readonly<Vec3>;
  /** Its highest corner. */
  readonly max: Readonly<Vec3>;
}

/** What `Renderable.from` takes. */
export interface RenderableOptions {
  /** The name of its mesh. */
  readonly mesh?: string;
  /** The name of its material. */
  readonly material?: string;
  /** Its tint, as 0xRRGGBB. By default white. */
  readonly color?: number;
  /** A box around the mesh, before any `Transform`. By default the unit box about the origin. */
  readonly bounds?: { readonly min: Vec3Like; readonly max: Vec3Like };
  /** A mask of 32 layers. By default 1, the first alone. */
  readonly layers?: number;
  /** Whether it is drawn. By default true. */
  readonly visible?: boolean;
}

/** The type of {@linkcode Renderable}. */
export interface RenderableType extends ColumnType<RenderableFields> {
  /** Makes a part from names and corners, and refuses values that could not be drawn. */
  from(options: RenderableOptions): ColumnPart<RenderableFields>;
}

const WHITE = 0xffffff;

/**
 * How an entity is drawn. It shows when it is `visible` and not culled.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { assetKey, Renderable, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const { world } = Game.boot();
 * const crate = world.spawn([Transform, Renderable.from({ mesh: "crate", material: "wood" })]);
 * assertEquals(world.get(crate, Renderable).mesh, assetKey("crate"));
 * world.get(crate, Renderable).material = assetKey("charred");
 * ```
 */
export const Renderable: RenderableType = Object.assign(
  columns("Renderable", {
    mesh: "u32",
    material: "u32",
    color: "u32",
    centerX: "f64",
    centerY: "f64",
    centerZ: "f64",
    halfX: "f64",
    halfY: "f64",
    halfZ: "f64",
    layers: "u32",
    visible: "bool",
  }, { defaults: { color: WHITE, halfX: 0.5, halfY: 0.5, halfZ: 0.5, layers: 1, visible: true } }),
  { from },
);

const ACTION = "make a Renderable";
const OPTIONS = ["mesh", "material", "color", "bounds", "layers", "visible"];
const UNIT_BOX: Bounds = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

function from(options: RenderableOptions): ColumnPart<RenderableFields> {
  checkOptions(ACTION, options, OPTIONS);
  const { color = WHITE, bounds = UNIT_BOX, layers = 1, visible = true } = options;
  if (!(Number.isInteger(color) && color >= 0 && color <= WHITE)) {
    refuse(ACTION, "color", "a whole number from 0x000000 to 0xffffff", color);
  }
  // Bitwise operators give signed results, so `1 << 31` and `~0` are masks too.
  if (!(Number.isInteger(layers) && layers >= -0x8000_0000 && layers <= 0xffff_ffff)) {
    refuse(ACTION, "layers", "a mask of 32 bits", layers);
  }
  if (typeof visible !== "boolean") refuse(ACTION, "visible", "true or false", visible);
  checkBounds(bounds);
  const { min, max } = bounds;
  return Renderable({
    mesh: keyOf("mesh", options.mesh),
    material: keyOf("material", options.material),
    color,
    centerX: (min[0] + max[0]) / 2,
    centerY: (min[1] + max[1]) / 2,
    centerZ: (min[2] + max[2]) / 2,
    halfX: (max[0] - min[0]) / 2,
    halfY: (max[1] - min[1]) / 2,
    halfZ: (max[2] - min[2]) / 2,
    layers: layers >>> 0,
    visible,
  });
}

function keyOf(option: "mesh" | "material", name: string | undefined): number {
  if (name === undefined) return NO_ASSET;
  if (typeof name !== "string" || name === "") refuse(ACTION, option, "a non-empty string", name);
  const key = assetKey(name);
  noteNameOrigin(option, key, name);
  return key;
}

function checkBounds(bounds: RenderableOptions["bounds"]): void {
  if (typeof bounds !== "object" || bounds === null) {
    refuse(ACTION, "bounds", "{ min, max }", bounds);
  }
  const { min, max } = bounds;
  checkVector(ACTION, "bounds.min", min);
  checkVector(ACTION, "bounds.max", max);
  for (let axis = 0; axis < 3; axis++) {
    if (max[axis] >= min[axis]) continue;
    refuse(ACTION, `bounds.max[${axis}]`, `at least bounds.min[${axis}] (${min[axis]})`, max[axis]);
  }
}
