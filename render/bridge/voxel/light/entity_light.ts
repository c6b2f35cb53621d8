import type { Row } from "@basalt/core";
import { Renderable } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { writeLinear } from "../../color/linear.ts";
import type { InstanceBuffer } from "../../instance/instance_buffer.ts";
import type { StageInternals } from "../../stage/stage_internals.ts";
import { Color, HemisphereLight, type Object3D } from "../../three.ts";
import type { ChunkMeshes } from "../chunk_meshes.ts";
import type { LightMap } from "./light_map.ts";
import { LightSampler } from "./light_sampler.ts";
import { measureBrightness } from "./scene_brightness.ts";
import { isLit, TintedMaterials } from "./tinted_materials.ts";

/**
 * Makes entities as bright as the blocks around them. It multiplies each one's colour by a **tint**: the
 * light where it stands, over the brightness of the scene's lights, which are left to give it its shape.
 */
export class EntityLight {
  /** A tint can only scale light, so this makes sure that every side has some. */
  readonly #fill = Object.assign(new HemisphereLight(0xffffff, 0x909090, 1), { name: "VoxelFill" });
  /** By the group of each mount. */
  readonly #nodes = new Map<Object3D, TintedMaterials>();
  readonly #sampler = new LightSampler();
  readonly sceneBrightness = new Color();
  readonly #tint = new Color();

  constructor(
    readonly stage: StageInternals,
    readonly lightMap: LightMap,
    readonly chunks: ChunkMeshes,
  ) {}

  /** Has the stage call it from now on. */
  attach(): void {
    const { stage } = this;
    stage.entityLight = this;
    stage.afterSync = () => this.#tintAll();
    stage.mounts.beforeUnmount = (group) => {
      this.#nodes.get(group)?.dispose();
      this.#nodes.delete(group);
    };
  }

  #tintAll(): void {
    const { world, scene, instances, mounts } = this.stage;
    if (!this.#fill.parent) scene.add(this.#fill);
    measureBrightness(scene, this.chunks.root, this.sceneBrightness);
    this.#sampler.begin(world.tryResource(VoxelWorld));
    for (const buffer of instances.buffers) this.#tintInstances(buffer);
    for (const group of mounts.root.children) if (group.visible) this.#tintNode(group);
  }

  #tintInstances({ object, rows, material }: InstanceBuffer): void {
    if (!object?.visible || !isLit(material)) return;
    const { color } = this.stage.world.columns(Renderable);
    const { position, scale } = object;
    const matrices = object.instanceMatrix.array;
    const colors = object.instanceColor!.array as Float32Array;
    for (let index = 0; index < rows.length; index++) {
      const at = 16 * index + 12;
      const { r, g, b } = this.tintAt(
        position.x + scale.x * matrices[at],
        position.y + matrices[at + 1],
        position.z + matrices[at + 2],
      );
      writeLinear(color[rows[index] as Row], colors, 3 * index);
      colors[3 * index] *= r;
      colors[3 * index + 1] *= g;
      colors[3 * index + 2] *= b;
    }
    object.instanceColor!.needsUpdate = true;
  }

  #tintNode(group: Object3D): void {
    if (!this.#nodes.has(group)) this.#nodes.set(group, new TintedMaterials(group));
    const { elements } = group.matrix;
    this.#nodes.get(group)!.tint(this.tintAt(elements[12], elements[13], elements[14]));
  }

  /** The colour is borrowed. */
  tintAt(x: number, y: number, z: number): Color {
    const sampler = this.#sampler;
    // Where no blocks are drawn yet, reading the light would generate them on this thread.
    if (!this.chunks.isStreaming || this.chunks.hasMeshesAt(x, z)) sampler.sample(x, y, z);
    else sampler.useOpenSky();
    const tint = this.lightMap.colorAt(sampler.block, sampler.sky, this.#tint);
    const { r, g, b } = this.sceneBrightness;
    return tint.setRGB(tint.r / r, tint.g / g, tint.b / b);
  }
}
