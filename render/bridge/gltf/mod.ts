/**
 * Loads textures and glTF files, with or without a screen, and turns the custom properties of a
 * level's nodes into typed values or entities.
 *
 * ```ts
 * import { field, loadGltf, sceneComponent } from "@basalt/render/gltf";
 * import { assertEquals } from "@std/assert";
 *
 * const Chest = sceneComponent("Chest", { gold: field.integer({ min: 0 }) });
 *
 * // Usually a file: loadGltf("vault.glb", { base: import.meta.url }).
 * const level = await loadGltf(new TextEncoder().encode(JSON.stringify({
 *   asset: { version: "2.0" },
 *   scenes: [{ nodes: [0] }],
 *   nodes: [{ name: "Hoard", extras: { "Chest.gold": 50 } }],
 * })));
 * assertEquals(Chest.read(level.node("Hoard"))?.gold, 50);
 * ```
 *
 * @module
 */
export { MAX_TEXTURE_SIZE } from "../load/image.ts";
export {
  type AssetSources,
  loadAssets,
  type LoadAssetsOptions,
  type LoadProgress,
} from "../load/load_assets.ts";
export type { Source, SourceOptions } from "../load/source.ts";
export type { TextureSource } from "../load/texture.ts";
export { type BakedLevel, bakeLevel, type BakeOptions } from "./bake_level.ts";
export {
  field,
  type FieldKinds,
  type FieldOptions,
  type RangeOptions,
  type SceneField,
} from "./field.ts";
export type { Gltf, GltfNode, Triangles, TrianglesOptions } from "./gltf.ts";
export { BakedNode, installLevels } from "./levels.ts";
export { loadGltf, type LoadGltfOptions } from "./load_gltf.ts";
export type { NodePose } from "./pose.ts";
export {
  type BakedValues,
  type SceneComponent,
  sceneComponent,
  type SceneFields,
  type SceneValues,
} from "./scene_component.ts";
export { showLevel } from "./show_level.ts";
