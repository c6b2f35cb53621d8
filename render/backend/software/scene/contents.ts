import * as THREE from "@basalt/render/three";
import type { RasterView } from "../raster_view.ts";
import { DrawCall } from "./draw_call.ts";
import type { UnsupportedWarnings } from "./unsupported.ts";
import { type MaterialState, materialStateOf } from "./material_state.ts";
import { Vertices } from "./vertices.ts";

interface SceneObject {
  /** A line has all that is read of a mesh. */
  readonly object: THREE.Mesh;
  readonly groupOrder: number;
  /** Made when the camera or a light first sees the object. */
  draws: DrawCall[] | undefined;
  depth: number;
}

const center = new THREE.Vector4();

/** The visible lights and objects of a scene, for one frame. */
export class SceneContents {
  readonly lights: THREE.Light[] = [];
  readonly #items: SceneObject[] = [];
  readonly #surfaces = new Map<THREE.Material, MaterialState | undefined>();

  constructor(
    scene: THREE.Scene,
    readonly camera: THREE.Camera,
    readonly unsupported: UnsupportedWarnings,
  ) {
    this.#visit(scene, 0);
  }

  /** What a view shows, in three's order: solid things from the front, then transparent ones from the back. */
  seenFrom(view: RasterView): DrawCall[] {
    const items = this.#items.filter(({ object }) => isInside(object, view));
    for (const item of items) item.depth = depthOf(item.object, view);
    const draws: DrawCall[] = [];
    for (const transparent of [false, true]) {
      const direction = transparent ? -1 : 1;
      items.sort((a, b) =>
        a.groupOrder - b.groupOrder || a.object.renderOrder - b.object.renderOrder ||
        direction * (a.depth - b.depth) || a.object.id - b.object.id
      );
      for (const item of items) {
        for (const draw of this.#drawsOf(item)) {
          if (draw.surface.material.transparent === transparent) draws.push(draw);
        }
      }
    }
    return draws;
  }

  /** What casts a shadow in a light's view. */
  castersIn(view: RasterView): DrawCall[] {
    return this.#items.filter(({ object }) => object.castShadow && isInside(object, view))
      .flatMap((item) => this.#drawsOf(item));
  }

  #visit(object: THREE.Object3D, groupOrder: number): void {
    if (!object.visible) return;
    if (object.layers.test(this.camera.layers)) {
      if ("isGroup" in object) groupOrder = object.renderOrder;
      else if ("isLight" in object) this.lights.push(object as THREE.Light);
      else if ("isLOD" in object) {
        if ((object as THREE.LOD).autoUpdate) (object as THREE.LOD).update(this.camera);
      } else if ("isBatchedMesh" in object) this.unsupported.report("a BatchedMesh");
      else if ("isPoints" in object) this.unsupported.report("Points");
      else if ("isSprite" in object) this.unsupported.report("a Sprite");
      else if ("isMesh" in object || "isLine" in object) {
        this.#add(object as THREE.Mesh, groupOrder);
      }
    }
    for (const child of object.children) this.#visit(child, groupOrder);
  }

  #add(object: THREE.Mesh, groupOrder: number): void {
    if ("isInstancedBufferGeometry" in object.geometry) {
      return this.unsupported.report("an InstancedBufferGeometry");
    }
    if (!object.geometry.attributes.position?.count) return;
    this.unsupported.checkObject(object);
    if ((object as THREE.InstancedMesh).morphTexture) {
      this.unsupported.report("morph targets for each instance");
    }
    this.#items.push({ object, groupOrder, draws: undefined, depth: 0 });
  }

  #drawsOf(item: SceneObject): DrawCall[] {
    if (item.draws) return item.draws;
    const { object } = item;
    const { material: materials, geometry } = object;
    const vertices = new Vertices(object);
    const isGrouped = Array.isArray(materials);
    item.draws = [];
    for (const group of isGrouped ? geometry.groups : [undefined]) {
      const material = isGrouped ? materials[group!.materialIndex!] : materials;
      const surface = material?.visible && this.#materialStateOf(material);
      if (surface) item.draws.push(new DrawCall(object, vertices, surface, group));
    }
    return item.draws;
  }

  #materialStateOf(material: THREE.Material): MaterialState | undefined {
    if (!this.#surfaces.has(material)) {
      this.#surfaces.set(material, materialStateOf(material, this.unsupported));
    }
    return this.#surfaces.get(material);
  }
}

function isInside(object: THREE.Mesh, view: RasterView): boolean {
  return !object.frustumCulled || view.frustum.intersectsObject(object);
}

function depthOf(object: THREE.Mesh, view: RasterView): number {
  const bounded = "boundingSphere" in object ? object as THREE.InstancedMesh : object.geometry;
  if (bounded.boundingSphere === null) bounded.computeBoundingSphere();
  const { x, y, z } = bounded.boundingSphere!.center;
  return center.set(x, y, z, 1).applyMatrix4(object.matrixWorld).applyMatrix4(view.worldToPixels).z;
}
