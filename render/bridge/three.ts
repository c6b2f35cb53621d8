/**
 * three.js itself, with its types, in the version that Basalt draws with.
 *
 * ```ts
 * import * as THREE from "@basalt/render/three";
 * import { assert } from "@std/assert";
 *
 * assert(new THREE.Scene().isScene);
 * ```
 *
 * @module
 */
// @ts-types="npm:@types/three@^0.187.0"
export * from "three";
