/**
 * Reads a glTF file in three stages: check the JSON, read and decompress the bytes, and only then
 * let three.js build the scene. By then nothing is left to fail in three.js, whose errors do not
 * say what is wrong with a file.
 *
 * @module
 */
// @ts-types="npm:@types/three@^0.187.0/examples/jsm/loaders/GLTFLoader.d.ts"
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Object3D } from "../three.ts";
import { correctLights } from "./blender_lights.ts";
import { AccessorChecker } from "./gltf_accessors.ts";
import { readImages, readViews } from "./gltf_buffers.ts";
import { GltfClips } from "./gltf_clips.ts";
import { openContainer } from "./gltf_container.ts";
import { adoptJoints, prepareDeformers } from "./gltf_deformers.ts";
import { decompressDraco } from "./gltf_draco.ts";
import { chooseExtensions } from "./gltf_extensions.ts";
import { prepareHierarchy } from "./gltf_hierarchy.ts";
import type { GltfJson } from "./gltf_json.ts";
import { checkReferences } from "./gltf_references.ts";
import { GltfResources } from "./gltf_resources.ts";
import { checkSizes } from "./gltf_sizes.ts";
import { checkVertices } from "./gltf_vertices.ts";
import { labelOf, type ReadOptions, readSource, resolve, type Source } from "./source.ts";

export interface GltfContents {
  readonly json: GltfJson;
  /** The default scene, with the file's clips in its `animations`. */
  readonly scene: Object3D;
  /** What three.js made of each node. */
  readonly objects: readonly Object3D[];
}

/** `name` is what a warning calls the file. */
export async function readGltf(
  source: Source,
  name: string,
  options: ReadOptions,
): Promise<GltfContents> {
  const file = openContainer(await readSource(source, options));
  const { json } = file;
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);

  chooseExtensions(json, warn);
  prepareHierarchy(json);
  const used = checkReferences(json);
  const lights = used("lights").map((index) =>
    json.extensions!.KHR_lights_punctual!.lights![index]
  );
  correctLights(lights, json.asset.generator, warn);

  const { budget } = options;
  const base = labelOf(source) ? resolve(source as string | URL, options.base) : options.base;
  const views = await readViews(file, used, { ...options, base });
  await decompressDraco(json, used("meshes"), views, budget);
  checkSizes(used("meshes"), new AccessorChecker(json, views, budget));
  const images = await readImages(file, used, views, { ...options, base });

  const contents = await buildScene(json, new GltfResources(json, views, images, budget));
  for (const warning of warnings) console.warn(`In ${JSON.stringify(name)}, ${warning}`);
  return contents;
}

async function buildScene(json: GltfJson, resources: GltfResources): Promise<GltfContents> {
  prepareDeformers(json);
  const clips = new GltfClips(json);
  const loader = new GLTFLoader().register(() => resources).register(() => clips);
  // The loader also takes parsed JSON, which its types leave out.
  const { scene, parser } = await loader.parseAsync(json as unknown as string, "");
  const objects: Object3D[] = await parser.getDependencies("node");
  adoptJoints(scene);
  checkVertices(scene);
  const loadClip = (index: number) => parser.getDependency("animation", index);
  scene.animations = await clips.read(scene, objects, loadClip);
  return { json, scene, objects };
}
