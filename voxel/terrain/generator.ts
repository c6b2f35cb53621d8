/**
 * A **generator** makes a world's terrain from a seed. Saves hold its name, version, seed and options in
 * place of the blocks, so what a version makes must never change.
 *
 * @module
 */
import { GameRandom, type Vec3Like } from "@basalt/core";
import { checkName, checkOptions, checkWhole, refuse } from "@basalt/core/support";
import type { VoxelMaterials } from "../material/materials.ts";
import type { ColumnGenerator, ColumnRecipe, GeneratorOptions } from "./column_generator.ts";

/** What can be read and written of a world. A generator gets this much of it. */
export interface VoxelCanvas {
  /** Its width in voxels. */
  readonly sizeX: number;
  /** Its height in voxels. */
  readonly sizeY: number;
  /** Its depth in voxels. */
  readonly sizeZ: number;
  /** Its material table. */
  readonly materials: VoxelMaterials;
  /** The id of a voxel's material. Outside is air. */
  get(x: number, y: number, z: number): number;
  /** The height of the top of a column's highest solid block, or 0 if it has none. */
  heightAt(x: number, z: number): number;
  /** Sets a voxel to a material, by id or name. False if it was that already, or is outside. */
  edit(x: number, y: number, z: number, material: number | string): boolean;
  /** Sets the voxels from `min` up to but not including `max`, and gives how many changed. */
  fillBox(min: Vec3Like, max: Vec3Like, material: number | string): number;
  /** Sets the voxels whose centres lie in a sphere, and gives how many changed. */
  fillSphere(center: Vec3Like, radius: number, material: number | string): number;
}

/** A named, versioned way to make terrain. */
export interface VoxelGenerator<Options extends GeneratorOptions = GeneratorOptions> {
  /** What saves call it. */
  readonly name: string;
  /** Raise it whenever its output changes, and keep the old generator for old saves. */
  readonly version: number;
  /** Each of its options, with its default. */
  readonly defaults?: Options;
  /** Fills an empty world. It must depend only on its arguments, and check options, which may be from a file. */
  generate(blocks: VoxelCanvas, random: GameRandom, options: Options): void;
}

/** Either kind of generator. An endless world needs a `ColumnGenerator`. */
export type TerrainGenerator = VoxelGenerator | ColumnGenerator;

/** How to make a world's terrain: a seed, a generator, and that generator's options. */
export interface TerrainOptions<Generator extends TerrainGenerator = VoxelGenerator> {
  /** Any safe integer, or a string. */
  readonly seed: number | string;
  /** By default `hills`, or `wilderness` for an endless world. */
  readonly generator?: Generator;
  /** For `hills`: `groundHeight`, `amplitude` and `scale`. */
  readonly [option: string]: number | string | boolean | Generator | undefined;
}

/** Terrain options that have been checked, with every default filled in. */
export interface Terrain {
  readonly generator: TerrainGenerator;
  readonly seed: number | string;
  readonly options: GeneratorOptions;
}

const KINDS: Record<string, string> = {
  number: "a finite number",
  string: "a string",
  boolean: "true or false",
};

export function resolveTerrain(
  action: string,
  generator: TerrainGenerator,
  seed: number | string,
  given: object,
): Terrain {
  if (!isColumnGenerator(generator) && typeof generator?.generate !== "function") {
    refuse(action, "the generator", "{ name, version, generate }", generator);
  }
  checkName(action, generator.name);
  checkWhole(action, "the generator's version", generator.version, 1);
  new GameRandom(seed);
  const { defaults = {} } = generator;
  const names = Object.keys(defaults).sort();
  checkOptions(action, given, ["seed", "generator", ...names]);
  const options = names.map((name) => {
    const value = (given as GeneratorOptions)[name] ?? defaults[name];
    const kind = typeof defaults[name];
    const fits = typeof value === "number"
      ? Number.isFinite(value)
      : typeof value === "string" || typeof value === "boolean";
    if (!fits || typeof value !== kind) {
      refuse(action, name, KINDS[kind] ?? "a number, a string or a boolean", value);
    }
    // JSON would turn -0 into 0.
    return [name, value === 0 ? 0 : value];
  });
  return {
    generator,
    seed: seed === 0 ? 0 : seed,
    options: Object.freeze(Object.fromEntries(options)),
  };
}

export function isColumnGenerator(generator: TerrainGenerator): generator is ColumnGenerator {
  return typeof (generator as ColumnGenerator)?.generateColumn === "function";
}

/** The terrain, if a column generator makes it. */
export function columnRecipeOf(terrain: Terrain | undefined): ColumnRecipe | undefined {
  return terrain && isColumnGenerator(terrain.generator) ? terrain as ColumnRecipe : undefined;
}

export function isSameTerrain(one: Terrain | undefined, other: Terrain | undefined): boolean {
  return one?.generator === other?.generator && one?.seed === other?.seed &&
    JSON.stringify(one?.options) === JSON.stringify(other?.options);
}
