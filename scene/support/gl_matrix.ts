/**
 * The gl-matrix functions that this package uses. Its ES modules can be tree-shaken but have no
 * types, and its main entry has types but cannot be, so this file joins the two.
 * `tests/packages_test.ts` lists the functions that give the same bits on every engine.
 *
 * @module
 */
import type { quat, vec3 } from "gl-matrix";
import * as quatModule from "gl-matrix/esm/quat.js";
import * as vec3Module from "gl-matrix/esm/vec3.js";

export const quatMultiply: typeof quat.multiply = quatModule.multiply;
export const vec3Add: typeof vec3.add = vec3Module.add;
export const vec3Cross: typeof vec3.cross = vec3Module.cross;
export const vec3Dot: typeof vec3.dot = vec3Module.dot;
export const vec3Length: typeof vec3.length = vec3Module.length;
export const vec3Scale: typeof vec3.scale = vec3Module.scale;
export const vec3ScaleAndAdd: typeof vec3.scaleAndAdd = vec3Module.scaleAndAdd;
export const vec3Set: typeof vec3.set = vec3Module.set;
export const vec3Subtract: typeof vec3.subtract = vec3Module.subtract;
