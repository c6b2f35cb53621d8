/**
 * A GPU multiplies world matrices as 32-bit floats, which are 6 cm apart at 1,000 km. So while a distant
 * camera's picture is drawn, every world matrix is moved to bring that camera near the origin.
 *
 * @module
 */
import {
  type Camera,
  type DirectionalLight,
  Matrix4,
  type Object3D,
  type Scene,
  type SkinnedMesh,
  Vector3,
} from "@basalt/render/three";

/** Up to here a coordinate is precise enough as it is. */
const PRECISE_RANGE = 4096;
/** The offset changes in steps, since a renderer uploads again each matrix that has changed. */
const STEP = 256;

const position = new Vector3();

/** Calls `draw` with the camera near the origin, and then puts everything back. */
export function drawNearOrigin(scene: Scene, camera: Camera, draw: () => void): void {
  const updatesScene = scene.matrixWorldAutoUpdate;
  const updatesCamera = camera.matrixWorldAutoUpdate;
  if (camera.parent ? updatesScene : updatesCamera) camera.updateWorldMatrix(true, false);
  const { x, y, z } = position.setFromMatrixPosition(camera.matrixWorld);
  if (snap(x) === 0 && snap(y) === 0 && snap(z) === 0) return draw();

  if (updatesScene) scene.updateMatrixWorld();
  const shift = new SceneShift(scene, new Vector3(snap(x), snap(y), snap(z)));
  try {
    shift.apply(camera);
    scene.matrixWorldAutoUpdate = camera.matrixWorldAutoUpdate = false;
    draw();
  } finally {
    scene.matrixWorldAutoUpdate = updatesScene;
    camera.matrixWorldAutoUpdate = updatesCamera;
    shift.undo();
  }
}

function snap(coordinate: number): number {
  return Math.abs(coordinate) > PRECISE_RANGE ? Math.round(coordinate / STEP) * STEP : 0;
}

/** Makes a point of the world the origin of a scene's world matrices, for one picture. */
class SceneShift {
  /** The world matrices that were moved, and three numbers for where each was. */
  readonly #moved: Matrix4[] = [];
  readonly #positions: number[] = [];
  /** The matrices that start from world space. */
  readonly #fromWorld = new Set<Matrix4>();
  /** Cameras, bones and lights' targets, which are drawn with but need not be in the scene. */
  readonly #related = new Set<Object3D>();
  readonly #lights: DirectionalLight[] = [];

  constructor(readonly scene: Scene, readonly origin: Vector3) {}

  apply(camera: Camera): void {
    this.#visit(this.scene);
    const { cameras = [] } = camera as { cameras?: Camera[] };
    for (const each of [camera, ...cameras]) {
      this.#related.add(each);
      this.#fromWorld.add(each.matrixWorldInverse);
    }
    for (const object of this.#related) {
      if (!isWithin(object, this.scene)) this.#move(object.matrixWorld);
    }
    for (const light of this.#lights) if (light.isDirectionalLight) keepDirection(light);
    const toWorld = new Matrix4().makeTranslation(this.origin);
    for (const matrix of this.#fromWorld) matrix.multiply(toWorld);
  }

  undo(): void {
    const positions = this.#positions;
    for (let index = this.#moved.length - 1; index >= 0; index--) {
      const at = 3 * index;
      this.#moved[index].setPosition(positions[at], positions[at + 1], positions[at + 2]);
    }
    const toShifted = new Matrix4().makeTranslation(this.origin.clone().negate());
    for (const matrix of this.#fromWorld) matrix.multiply(toShifted);
  }

  #visit(object: Object3D): void {
    // A hemisphere light's position is a direction.
    if (!("isHemisphereLight" in object)) this.#move(object.matrixWorld);
    if ("isLight" in object) this.#addLight(object as Object3D as DirectionalLight);
    else if ("isSkinnedMesh" in object) {
      const { bindMatrixInverse, skeleton } = object as SkinnedMesh;
      this.#fromWorld.add(bindMatrixInverse);
      for (const bone of skeleton?.bones ?? []) if (bone) this.#related.add(bone);
    }
    const { children } = object;
    for (let index = 0; index < children.length; index++) this.#visit(children[index]);
  }

  #addLight(light: DirectionalLight): void {
    this.#lights.push(light);
    if (light.target) this.#related.add(light.target);
    // The renderer keeps this matrix for as long as it keeps the shadow map.
    if (light.shadow) this.#fromWorld.add(light.shadow.matrix);
  }

  #move(matrix: Matrix4): void {
    const { elements } = matrix;
    this.#moved.push(matrix);
    this.#positions.push(elements[12], elements[13], elements[14]);
    elements[12] -= this.origin.x;
    elements[13] -= this.origin.y;
    elements[14] -= this.origin.z;
  }
}

function isWithin(object: Object3D, scene: Scene): boolean {
  let above: Object3D | null = object;
  while (above && above !== scene) above = above.parent;
  return above === scene;
}

/**
 * WebGPU finds a light's direction by subtracting two 32-bit positions. A sun that was left at the
 * world's origin is now far away, so it is moved as far from its target, unless its shadows could show.
 */
function keepDirection({ matrixWorld, target, castShadow, shadow }: DirectionalLight): void {
  const to = new Vector3().setFromMatrixPosition(target.matrixWorld);
  const { left, right, top, bottom, far } = shadow.camera;
  const shadowRange = castShadow ? far + (right - left) + (top - bottom) : 0;
  if (to.length() <= PRECISE_RANGE + shadowRange) return;
  matrixWorld.setPosition(
    position.setFromMatrixPosition(matrixWorld).sub(to).setLength(to.length()).add(to),
  );
}
