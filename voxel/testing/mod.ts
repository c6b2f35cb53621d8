/**
 * Helpers for the tests of a game's terrain. They throw on failure, so they work with any test runner.
 *
 * ```ts
 * import { wilderness } from "@basalt/voxel";
 * import { checkColumnGenerator } from "@basalt/voxel/testing";
 *
 * checkColumnGenerator(wilderness);
 * ```
 *
 * @module
 */
export { checkColumnGenerator, type GeneratorCheckOptions } from "./check_column_generator.ts";
