import * as THREE from "@basalt/render/three";
import type { View } from "../view.ts";
import { Draw } from "./draw.ts";
import type { Omissions } from "./omissions.ts";
import { type Surface, surfaceOf } from "./surface.ts";
import { Vertices } from "./vertices.ts";

interface Item {
  /** A line has all that is read of a mesh. */
  readonly object: THREE.Mesh;
  readonly groupOrder: number;
  /** Made when the camera or a light first sees the object. */
  draws: Draw[] | undefined;
  depth: number;
}

const center = new THREE.Vector4();

/** The visible lights and objects of a scene, for one frame. */
export class Contents {
  readonly lights: THREE.Light[] = [];
  readonly #items: Item[] = [];
  readonly #surfaces = new Map<THREE.Material, Surface | undefined>();

  constructor(scene: THREE.Scene, readonly camera: THREE.Camera, readonly omissions: Omissions) {
    this.#visit(scene, 0);
  }

  /** What a view shows, in three's order: solid things from the front, then transparent ones from the back. */
  seenFrom(view: View): Draw[] {
    const items = this.#items.filter(({ object }) => isInside(object, view));
    for (const item of items) item.depth = depthOf(item.object, view);
    const draws: Draw[] = [];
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
  castersIn(view: View): Draw[] {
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
      } else if ("isBatchedMesh" in object) this.omissions.report("a BatchedMesh");
      else if ("isPoints" in object) this.omissions.report("Points");
      else if ("isSprite" in object) this.omissions.report("a Sprite");
      else if ("isMesh" in object || "isLine" in object) {
        this.#add(object as THREE.Mesh, groupOrder);
      }
    }
    for (const child of object.children) this.#visit(child, groupOrder);
  }

  #add(object: THREE.Mesh, groupOrder: number): void {
    if ("isInstancedBufferGeometry" in object.geometry) {
      return this.omissions.report("an InstancedBufferGeometry");
    }
    if (!object.geometry.attributes.position?.count) return;
    this.omissions.checkObject(object);
    if ((object as THREE.InstancedMesh).morphTexture) {
      this.omissions.report("morph targets for each instance");
    }
    this.#items.push({ object, groupOrder, draws: undefined, depth: 0 });
  }

  #drawsOf(item: Item): Draw[] {
    if (item.draws) return item.draws;
    const { object } = item;
    const { material: materials, geometry } = object;
    const vertices = new Vertices(object);
    const isGrouped = Array.isArray(materials);
    item.draws = [];
    for (const group of isGrouped ? geometry.groups : [undefined]) {
      const material = isGrouped ? materials[group!.materialIndex!] : materials;
      const surface = material?.visible && this.#surfaceOf(material);
      if (surface) item.draws.push(new Draw(object, vertices, surface, group));
    }
    return item.draws;
  }

  #surfaceOf(material: THREE.Material): Surface | undefined {
    if (!this.#surfaces.has(material)) {
      this.#surfaces.set(material, surfaceOf(material, this.omissions));
    }
    return this.#surfaces.get(material);
  }
}

function isInside(object: THREE.Mesh, view: View): boolean {
  return !object.frustumCulled || view.frustum.intersectsObject(object);
}

function depthOf(object: THREE.Mesh, view: View): number {
  const bounded = "boundingSphere" in object ? object as THREE.InstancedMesh : object.geometry;
  if (bounded.boundingSphere === null) bounded.computeBoundingSphere();
  const { x, y, z } = bounded.boundingSphere!.center;
  return center.set(x, y, z, 1).applyMatrix4(object.matrixWorld).applyMatrix4(view.worldToPixels).z;
}
