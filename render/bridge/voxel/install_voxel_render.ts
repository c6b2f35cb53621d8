import { type Feature, Phases, Schedules, type World } from "@basalt/core";
import { checkOptions, isRerunning, oncePerGame, refuse } from "@basalt/core/support";
import { DebugDraw } from "@basalt/scene";
import {
  ChunkStreamer,
  type ChunkWorkerOptions,
  VoxelNavigation,
  type VoxelWatchOptions,
  VoxelWorld,
} from "@basalt/voxel";
import { Assets } from "../assets/assets.ts";
import { eyeOf } from "../camera/draw_origin.ts";
import { SceneSync } from "../install_render.ts";
import { StageInternals } from "../stage/stage_internals.ts";
import type { Group, Material } from "../three.ts";
import { type BlockLook, BlockMaterials, defaultMaterial } from "./block_materials.ts";
import { ChunkMeshes } from "./chunk_meshes.ts";
import { EntityLight } from "./light/entity_light.ts";
import { LightMap } from "./light/light_map.ts";

/** Options for {@linkcode installVoxelRender}. */
export interface VoxelRenderOptions {
  /** The work in a frame, in which meshing a chunk costs 1. By default 8. */
  readonly budget?: number;
  /** Whether corners are darker. By default they are. */
  readonly ambientOcclusion?: boolean;
  /** Makes a material in place of the default Lambert one. It should have `vertexColors`. */
  readonly material?: (look: BlockLook) => Material;
  /**
   * How far from the camera blocks are drawn, in metres along the ground. By default all of a bounded
   * world is drawn, and 128 m of an endless one.
   */
  readonly viewDistance?: number;
  /** Whether blocks and entities show sky light and block light. By default they do not. */
  readonly light?: boolean;
  /** Workers that generate, light and mesh chunks. By default there are none. */
  readonly workers?: ChunkWorkerOptions;
}

const NAVIGATION_COLOR = 0xff4fd8;
const meshesOf = new WeakMap<VoxelMeshes, ChunkMeshes>();
const lightMapOf = new WeakMap<VoxelMeshes, LightMap>();

/** The transient resource that describes the blocks' meshes. */
export class VoxelMeshes {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  #daylight = 1;

  /** The group that holds them, in the scene. */
  get root(): Group {
    return meshesOf.get(this)!.root;
  }

  /** How many chunks wait to be meshed, as of the last frame. */
  get waiting(): number {
    return meshesOf.get(this)!.waiting;
  }

  /**
   * How bright the sky's light is drawn, from 0 at midnight, through 0.5 at sunset, to 1 at noon, which
   * is the default. It needs the option `light`. Changing it meshes no chunk again.
   */
  get daylight(): number {
    return this.#daylight;
  }

  set daylight(daylight: number) {
    if (!(typeof daylight === "number" && daylight >= 0 && daylight <= 1)) {
      refuse("set the daylight", "daylight", "from 0 to 1", daylight);
    }
    if (daylight !== this.#daylight) lightMapOf.get(this)?.paint(daylight);
    this.#daylight = daylight;
  }

  /** Frees the meshes. The game calls it as it ends. */
  dispose(): void {
    meshesOf.get(this)!.dispose();
    lightMapOf.get(this)?.texture.dispose();
  }
}

/**
 * Makes the feature that draws the blocks of `installVoxels` in the scene of `installRender`, and follows
 * their edits.
 */
export function installVoxelRender(options: VoxelRenderOptions = {}): Feature {
  const action = "install voxel rendering";
  checkOptions(action, options, [
    "budget",
    "ambientOcclusion",
    "material",
    "viewDistance",
    "light",
    "workers",
  ]);
  const { budget = 8, ambientOcclusion = true, material = defaultMaterial } = options;
  const { viewDistance, light = false, workers } = options;
  if (!(budget >= 1)) refuse(action, "budget", "1 or more", budget);
  if (typeof material !== "function") refuse(action, "material", "a function", material);
  if (typeof light !== "boolean") refuse(action, "light", "true or false", light);
  const streaming = { viewDistance, workers, mesh: { ambientOcclusion, light } };
  // It checks the other options, and starts no worker.
  new ChunkStreamer(streaming).dispose();

  function addVoxelMeshes(world: World): void {
    if (!world.hasResource(StageInternals) || !world.hasResource(VoxelWorld)) {
      throw new Error(
        `Cannot ${action}: it needs installRender and installVoxels among the features`,
      );
    }
    const lightMap = light ? new LightMap() : undefined;
    const materials = new BlockMaterials(world.resource(Assets), material, lightMap?.texture);
    const meshes = new ChunkMeshes(materials, streaming);
    const resource = world.insert(new VoxelMeshes());
    meshesOf.set(resource, meshes);
    const blocks = () => world.tryResource(VoxelWorld);
    world.resource(StageInternals).voxels = { meshes: resource, chunks: meshes, lightMap, blocks };
    if (lightMap) {
      lightMapOf.set(resource, lightMap);
      new EntityLight(world.resource(StageInternals), lightMap, meshes).attach();
    }
    meshes.update(world.resource(VoxelWorld), eyeOf(world), 0);
  }

  /** A view that streams may be far from full, and a client rewinds in most frames. */
  function meshAfterRestore(world: World, options?: VoxelWatchOptions): void {
    // The timeline is only passing through this state.
    if (isRerunning(world)) return;
    const { isStreaming } = meshesOf.get(world.resource(VoxelMeshes))!;
    meshChunks(world, isStreaming ? budget : Infinity, options);
  }

  const install: Feature = (game) => {
    game.addSystem(Schedules.startup, addVoxelMeshes, { transient: true })
      .addSystem(Phases.visibility, drawNavigation, { transient: true })
      .addSystem(Schedules.renderSync, (world) => meshChunks(world, budget), {
        name: "meshChunks",
        inSet: SceneSync,
        transient: true,
      })
      .onRestore((world) => meshAfterRestore(world), {
        onRewind: (world) => meshAfterRestore(world, { exact: true }),
      });
  };
  return oncePerGame(install, {
    name: "voxel rendering",
    options: { budget, ambientOcclusion, material, viewDistance, light, workers },
  });
}

function meshChunks(world: World, budget: number, options?: VoxelWatchOptions): void {
  const meshes = meshesOf.get(world.resource(VoxelMeshes))!;
  const { scene, isStill, afterSync } = world.resource(StageInternals);
  if (!meshes.root.parent) scene.add(meshes.root);
  meshes.update(world.tryResource(VoxelWorld), eyeOf(world), isStill ? Infinity : budget, options);
  // Entities in the chunks that have just come would otherwise get their light a frame later.
  if (isStill) afterSync?.();
}

function drawNavigation(world: World): void {
  const debug = world.resource(DebugDraw);
  if (!debug.enabled || !debug.navigation) return;
  for (const corners of world.tryResource(VoxelNavigation)?.polygons() ?? []) {
    corners.forEach((corner, index) =>
      debug.line(corners.at(index - 1)!, corner, NAVIGATION_COLOR)
    );
  }
}
