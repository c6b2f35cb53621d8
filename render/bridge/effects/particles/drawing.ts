import { attempt } from "@basalt/core/support";
import { currentView } from "@basalt/scene";
import { drawOriginOf } from "../../camera/draw_origin.ts";
import type { StageInternals } from "../../stage/stage_internals.ts";
import { AdditiveBlending, Group, Matrix4 } from "../../three.ts";
import { isLit } from "../../voxel/light/tinted_materials.ts";
import { slotsOf } from "./depth_order.ts";
import { fillInstances } from "./fill.ts";
import { needsDepthOrder, ParticleMesh, softSpot } from "./particle_mesh.ts";
import type { Pool } from "./pool.ts";
import { fadeInFog, ParticleLight } from "./shading.ts";

const NO_CAMERA = Float64Array.from(new Matrix4().elements);

/** Keeps an instanced mesh in the scene for each pool. */
export class ParticleDrawing {
  readonly #root = Object.assign(new Group(), { name: "ParticleEffects" });
  readonly #meshes = new Map<Pool, ParticleMesh>();
  readonly #light = new ParticleLight();
  readonly #spot = softSpot();
  #assetsVersion = -1;

  /** Makes sure that a pool has a mesh with room for it. Throws if its effect names a missing asset. */
  prepare({ assets }: StageInternals, pool: Pool): void {
    if (this.#assetsVersion !== assets.version) this.#freeMeshes();
    this.#assetsVersion = assets.version;
    if (this.#meshes.get(pool)?.instanceMatrix.count === pool.capacity) return;
    const mesh = attempt(
      "draw particles",
      () => new ParticleMesh(pool.effect, pool.capacity, assets, this.#spot),
    );
    this.forget(pool);
    this.#meshes.set(pool, mesh);
    this.#root.add(mesh);
  }

  /** Fills the meshes of the pools that have particles, and hides the rest. */
  sync(stage: StageInternals): void {
    if (this.#meshes.size === 0) return;
    const { world, scene } = stage;
    if (!this.#root.parent) scene.add(this.#root);
    const view = currentView(world)?.viewMatrix ?? NO_CAMERA;
    const origin = drawOriginOf(world);
    this.#light.begin();
    for (const [pool, mesh] of this.#meshes) {
      const { material, matrices, colors } = mesh;
      mesh.visible = pool.count > 0;
      mesh.count = pool.count;
      if (pool.count === 0) continue;
      const slots = slotsOf(pool, needsDepthOrder(material) ? view : undefined);
      fillInstances(pool, { matrices, colors, slots }, view, origin);
      mesh.position.fromArray(origin);
      if (pool.effect.mesh ? isLit(material) : pool.effect.lit) {
        this.#light.apply(stage, mesh, pool.effect.mesh !== undefined);
      }
      if (scene.fog && material.blending === AdditiveBlending) fadeInFog(mesh, scene.fog, view);
      mesh.markWritten();
    }
  }

  hideAll(): void {
    for (const mesh of this.#meshes.values()) Object.assign(mesh, { visible: false, count: 0 });
  }

  forget(pool: Pool): void {
    this.#meshes.get(pool)?.free();
    this.#meshes.delete(pool);
  }

  dispose(): void {
    this.#freeMeshes();
    this.#root.removeFromParent();
    this.#spot.dispose();
  }

  #freeMeshes(): void {
    for (const pool of this.#meshes.keys()) this.forget(pool);
  }
}
