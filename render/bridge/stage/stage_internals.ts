import type { World } from "@basalt/core";
import { DebugDraw } from "@basalt/scene";
import type { VoxelWorld } from "@basalt/voxel";
import type { AssetStore } from "../assets/assets.ts";
import { sceneWithUpdatedBounds } from "../bounds/update_bounds.ts";
import { Cameras } from "../camera/cameras.ts";
import { drawOriginOf } from "../camera/draw_origin.ts";
import { DebugLines } from "../debug/debug_lines.ts";
import { Instances } from "../instance/instances.ts";
import { disposablesOf } from "../node/disposables.ts";
import { disposeObject, Mounts } from "../node/mounts.ts";
import { ShadowCasters } from "../shadow/shadow_casters.ts";
import { type Color, Layers, type Scene } from "../three.ts";

/** How daylight reaches the blocks without importing them, so that other games do not bundle them. */
export interface VoxelLink {
  readonly meshes: { daylight: number };
  readonly chunks: { readonly viewDistance: number; hasMeshesAt(x: number, z: number): boolean };
  readonly lightMap: { readonly moonlight: Color; paint(daylight: number): void } | undefined;
  readonly blocks: () => VoxelWorld | undefined;
}

/** What keeps one game's scene in step with its world. */
export class StageInternals {
  static readonly transient = true;
  readonly scene: Scene = sceneWithUpdatedBounds();
  readonly layers: Layers = new Layers();
  readonly instances: Instances;
  readonly mounts: Mounts;
  /** Each use has cameras of its own, so that one never changes those that another has given out. */
  readonly cameras: Readonly<Record<"view" | "others" | "picking", Cameras>>;
  readonly #shadowCasters: ShadowCasters;
  readonly #debugLines = new DebugLines(this.scene);
  /** Whether a still picture is being made, for which no work may be deferred. */
  isStill = false;
  /** The first fault of this frame's dressing and animation. It is thrown once the scene is up to date. */
  failure: Error | undefined;
  /** Runs whenever the instances and the nodes have been brought up to date. */
  afterSync: (() => void) | undefined;
  /** Present while voxel light is drawn. A tint times `sceneBrightness` is the light at a point. */
  declare entityLight?: {
    readonly sceneBrightness: Color;
    tintAt(x: number, y: number, z: number): Color;
  };
  /** Set by `installVoxelRender`. */
  declare voxels?: VoxelLink;

  constructor(readonly world: World, readonly assets: AssetStore, readonly ownsAssets: boolean) {
    this.instances = new Instances(world, assets);
    this.mounts = new Mounts(world, assets);
    this.#shadowCasters = new ShadowCasters(world, this.scene, assets);
    const cameras = () => new Cameras(world, this.layers);
    this.cameras = { view: cameras(), others: cameras(), picking: cameras() };
  }

  /** Also puts back what `scene.clear()` took out. */
  attach(): void {
    for (const { root } of [this.instances, this.mounts]) if (!root.parent) this.scene.add(root);
  }

  sync(): void {
    this.attach();
    this.mounts.sync();
    this.#syncDebugLines();
    // Lights may be nodes, so this comes after those are posed.
    const isDrawn = this.#shadowCasters.findDrawn();
    this.mounts.cull(isDrawn);
    this.instances.sync(isDrawn, drawOriginOf(this.world));
    this.afterSync?.();
  }

  /** Applies what systems after `SceneSync` have done: added debug lines, or moved lights. */
  syncLate(): void {
    if (this.#shadowCasters.haveLightsChanged()) this.sync();
    else this.#syncDebugLines();
  }

  #syncDebugLines(): void {
    this.#debugLines.sync(this.world.resource(DebugDraw), drawOriginOf(this.world));
  }

  /** Frees the game's own lights and meshes too, since a restart makes them anew. */
  dispose(): void {
    this.instances.dispose();
    this.mounts.dispose();
    for (const used of disposablesOf(this.scene)) if (!this.assets.owned.has(used)) used.dispose();
    if (this.ownsAssets) { for (const asset of this.assets.owned) asset.dispose(); }
    this.scene.traverse(disposeObject);
    this.scene.clear();
  }
}

/** Call it at startup, when every feature has been installed. */
export function checkHasStage(action: string, world: World): void {
  if (world.hasResource(StageInternals)) return;
  throw new Error(`Cannot ${action}: it needs installRender() among the features`);
}
