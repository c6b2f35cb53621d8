/**
 * Loads textures and glTF files, with or without a screen, and turns the custom properties of a
 * level's nodes into typed values or entities.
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
