import { checkFinite } from "@basalt/core/support";
import { viewCamera } from "@basalt/scene";
import type { VoxelWorld } from "@basalt/voxel";
import { Stage } from "../../stage/stage.ts";
import type { StageInternals, VoxelLink } from "../../stage/stage_internals.ts";
import { Fog } from "../../three.ts";
import { DayCycle } from "./day_cycle.ts";
import type { Daylight } from "./daylight.ts";
import { fillWithFluid, placeFog } from "./fog.ts";
import type { DaylightOptions } from "./options.ts";
import { ShadowFit } from "./shadow_fit.ts";
import { SkyMeshes } from "./sky_meshes.ts";
import { ViewShape } from "./view_shape.ts";

/** Keeps the sky, the lights and the fog of a scene in step with the `Daylight` and the camera. */
export class DaylightScene {
  readonly #cycle: DayCycle;
  readonly #sky: SkyMeshes;
  readonly #shadow: ShadowFit;
  readonly #fog = new Fog(0);
  readonly #view = new ViewShape();
  #paintedTime = NaN;

  constructor(
    readonly stage: StageInternals,
    readonly daylight: Daylight,
    readonly options: DaylightOptions,
  ) {
    const { noonSun = [-0.55, 1, 0.6], colors = {}, shadowSize = 1024, shadowRadius } = options;
    const { light, ambient } = daylight;
    this.#cycle = new DayCycle(noonSun, colors);
    this.#sky = new SkyMeshes(this.#cycle.towardsNoon);
    this.#shadow = new ShadowFit(light, this.#cycle.axis, shadowRadius);
    light.castShadow = shadowSize > 0;
    if (light.castShadow) light.shadow.mapSize.setScalar(shadowSize);
    light.layers.enableAll();
    ambient.layers.enableAll();
    this.#attach();
  }

  update(): void {
    const { world } = this.stage;
    this.#attach();
    this.#showTime(this.daylight.time);
    if (viewCamera(world) === undefined) return;
    const { camera } = world.resource(Stage);
    this.#view.read(camera, this.daylight.field);
    this.#sky.follow(camera, this.#view);
    const blocks = this.#blocksAtEye();
    this.#shadow.update(this.#cycle.towardsLight, this.#view, this.#groundHeight(blocks));
    this.#showFog(blocks);
  }

  /** Also puts back what `scene.clear()` took out. */
  #attach(): void {
    const { light, ambient } = this.daylight;
    if (!light.parent) this.stage.scene.add(light, light.target, ambient, this.#sky.root);
  }

  #showTime(time: number): void {
    const cycle = this.#cycle;
    if (time !== this.#paintedTime) {
      this.#paintedTime = time;
      cycle.setTime(time);
      this.#sky.paint(cycle);
    }
    const { light, ambient } = this.daylight;
    const { palette } = cycle;
    light.color.copy(palette.light);
    light.intensity = palette.intensity * cycle.lightShare;
    ambient.color.copy(palette.above);
    ambient.groundColor.copy(palette.below);
    ambient.intensity = palette.ambientIntensity;
    if (this.stage.voxels) this.#lightBlocks(this.stage.voxels);
  }

  #lightBlocks({ meshes, lightMap }: VoxelLink): void {
    const { palette: { voxelLight }, moonlight } = this.#cycle;
    if (lightMap && !lightMap.moonlight.equals(moonlight)) {
      lightMap.moonlight.copy(moonlight);
      // Otherwise the setter below paints it.
      if (meshes.daylight === voxelLight) lightMap.paint(voxelLight);
    }
    meshes.daylight = voxelLight;
  }

  #showFog(blocks: VoxelWorld | undefined): void {
    const { scene, voxels } = this.stage;
    const { palette } = this.#cycle;
    const range = this.daylight.fog;
    const fog = this.#fog;
    const isInFluid = range !== false && blocks !== undefined &&
      fillWithFluid(fog, this.#view, blocks, palette.voxelLight);
    this.#sky.root.visible = !isInFluid;
    if (!isInFluid) fog.color.copy(palette.fog);
    if (range === false) {
      if (scene.fog === fog) scene.fog = null;
    } else {
      if (!isInFluid) placeFog(fog, range, this.#view, voxels);
      scene.fog = fog;
    }
    // It shows where the sky is not drawn: in a fluid, or to a second camera that is far away.
    scene.background = fog.color;
  }

  /** Where no blocks are drawn yet, reading them would generate them on this thread. */
  #blocksAtEye(): VoxelWorld | undefined {
    const { voxels, isStill } = this.stage;
    const { x, z } = this.#view.eye;
    return isStill || voxels?.chunks.hasMeshesAt(x, z) ? voxels?.blocks() : undefined;
  }

  #groundHeight(blocks: VoxelWorld | undefined): number {
    const { eye, hasField, fieldBox } = this.#view;
    const { groundHeight } = this.options;
    if (typeof groundHeight === "number") return groundHeight;
    if (groundHeight) {
      const height = groundHeight(this.stage.world, eye.x, eye.z);
      checkFinite("show the daylight", "the result of the groundHeight function", height);
      return height;
    }
    if (blocks) return blocks.heightAt(Math.floor(eye.x), Math.floor(eye.z));
    return hasField ? fieldBox.min.y : 0;
  }
}
