import { type Feature, Phases, Schedules, type World } from "@basalt/core";
import { checkOptions, oncePerGame, refuse } from "@basalt/core/support";
import { currentView, DebugDraw } from "@basalt/scene";
import { VoxelNavigation, type VoxelWatchOptions, VoxelWorld } from "@basalt/voxel";
import { Assets } from "../assets/assets.ts";
import { SceneSync } from "../install_render.ts";
import { StageInternals } from "../stage/stage_internals.ts";
import type { Group, Material } from "../three.ts";
import { type BlockLook, BlockMaterials, defaultMaterial } from "./block_materials.ts";
import { ChunkMeshes } from "./chunk_meshes.ts";

/** Options for {@linkcode installVoxelRender}. */
export interface VoxelRenderOptions {
  /** How many chunks are meshed in a frame. By default 8. */
  readonly budget?: number;
  /** Whether corners are darker. By default they are. */
  readonly ambientOcclusion?: boolean;
  /** Makes a material in place of the default Lambert one. It should have `vertexColors`. */
  readonly material?: (look: BlockLook) => Material;
}

const NAVIGATION_COLOR = 0xff4fd8;
const meshesOf = new WeakMap<VoxelMeshes, ChunkMeshes>();

/** The transient resource that describes the blocks' meshes. */
export class VoxelMeshes {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;

  /** The group that holds them, in the scene. */
  get root(): Group {
    return meshesOf.get(this)!.root;
  }

  /** How many chunks wait to be meshed, as of the last frame. */
  get waiting(): number {
    return meshesOf.get(this)!.queue.size;
  }

  /** Frees the meshes. The game calls it as it ends. */
  dispose(): void {
    meshesOf.get(this)!.dispose();
  }
}

/**
 * Makes the feature that draws the blocks of `installVoxels` in the scene of `installRender`, and follows
 * their edits.
 */
export function installVoxelRender(options: VoxelRenderOptions = {}): Feature {
  const action = "install voxel rendering";
  checkOptions(action, options, ["budget", "ambientOcclusion", "material"]);
  const { budget = 8, ambientOcclusion = true, material = defaultMaterial } = options;
  if (!(budget >= 1)) refuse(action, "budget", "1 or more", budget);
  if (typeof material !== "function") refuse(action, "material", "a function", material);

  function addVoxelMeshes(world: World): void {
    if (!world.hasResource(StageInternals) || !world.hasResource(VoxelWorld)) {
      throw new Error(
        `Cannot ${action}: it needs installRender and installVoxels among the features`,
      );
    }
    const meshes = new ChunkMeshes(new BlockMaterials(world.resource(Assets), material), {
      ambientOcclusion,
    });
    meshesOf.set(world.insert(new VoxelMeshes()), meshes);
    meshes.follow(world.resource(VoxelWorld));
  }

  const install: Feature = (game) => {
    game.addSystem(Schedules.startup, addVoxelMeshes, { transient: true })
      .addSystem(Phases.visibility, drawNavigation, { transient: true })
      .addSystem(Schedules.renderSync, (world) => meshChunks(world, budget), {
        name: "meshChunks",
        inSet: SceneSync,
        transient: true,
      })
      .onRestore((world) => meshChunks(world, Infinity), {
        onRewind: (world) => meshChunks(world, Infinity, { exact: true }),
      });
  };
  return oncePerGame(install, {
    name: "voxel rendering",
    options: { budget, ambientOcclusion, material },
  });
}

function meshChunks(world: World, budget: number, options?: VoxelWatchOptions): void {
  const meshes = meshesOf.get(world.resource(VoxelMeshes))!;
  const { scene, isStill } = world.resource(StageInternals);
  if (!meshes.root.parent) scene.add(meshes.root);
  meshes.follow(world.tryResource(VoxelWorld), options);
  if (meshes.queue.size === 0) return;
  meshes.meshNearest(
    isStill ? Infinity : budget,
    currentView(world)?.screenToRay(0.5, 0.5).origin ?? [0, 0, 0],
  );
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
