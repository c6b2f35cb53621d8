import type { Entity, World } from "@basalt/core";
import { Camera, type CameraView } from "@basalt/scene";
import { type Layers, OrthographicCamera, PerspectiveCamera } from "../three.ts";

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;

/** Keeps a three.js camera for each camera entity, since a GPU device keeps records for each one it meets. */
export class Cameras {
  readonly #cameras = new Map<Entity, ThreeCamera>();

  constructor(readonly world: World, readonly layers: Layers) {}

  /** The entity's three.js camera, set to see what `view` does. */
  showing(entity: Entity, { viewMatrix, projectionMatrix }: CameraView): ThreeCamera {
    const { orthographic, fov, near, far } = this.world.get(entity, Camera);
    const camera = this.#cameraOf(entity, orthographic);
    const halfWidth = 1 / projectionMatrix[0], halfHeight = 1 / projectionMatrix[5];
    Object.assign(
      camera,
      { near, far },
      orthographic
        ? { left: -halfWidth, right: halfWidth, top: halfHeight, bottom: -halfHeight }
        : { fov: fov * 180 / Math.PI, aspect: halfWidth / halfHeight },
    );
    camera.updateProjectionMatrix();
    camera.matrix.fromArray(viewMatrix).invert().decompose(
      camera.position,
      camera.quaternion,
      camera.scale,
    );
    camera.updateMatrixWorld();
    camera.layers.mask = this.layers.mask;
    return camera;
  }

  #cameraOf(entity: Entity, orthographic: boolean): ThreeCamera {
    const kept = this.#cameras.get(entity);
    const type = orthographic ? OrthographicCamera : PerspectiveCamera;
    if (kept instanceof type) return kept;
    for (const other of this.#cameras.keys()) {
      if (!this.world.isAlive(other)) this.#cameras.delete(other);
    }
    const made = new type();
    this.#cameras.set(entity, made);
    return made;
  }
}
