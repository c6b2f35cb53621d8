import {
  type DirectionalLight,
  Frustum,
  Matrix4,
  type Object3D,
  type PointLight,
  type SpotLight,
  Vector3,
  Vector4,
} from "../three.ts";

export type LightWithShadow = DirectionalLight | SpotLight | PointLight;

/** Whether an object is a light whose shadows can show. */
export function castsShadows(object: Object3D): object is LightWithShadow {
  if (!object.castShadow) return false;
  const { isLight, intensity, shadow } = object as Partial<LightWithShadow>;
  return isLight === true && intensity !== 0 && shadow !== undefined && shadow.intensity !== 0;
}

// Scratch space, which holds nothing from one light to the next.
const position = new Vector3();
const target = new Vector3();
const pose = new Matrix4();
const projection = new Matrix4();
const inverse = new Matrix4();

/**
 * Where one light and its shadow map are. It does not call the shadow's own `updateMatrices`, which
 * would shift a map that is not drawn again in this frame.
 */
export class ShadowLight {
  /** Its position with a w of 1, or for a directional light the way towards it with a w of 0. */
  readonly source = new Vector4();
  /** The space that its shadow map covers. */
  readonly frustum = new Frustum();
  /** The corners of that space. */
  readonly corners: readonly Vector3[] = Array.from({ length: 8 }, () => new Vector3());
  /** How far bias and filtering can move a shadow's edge, in metres. */
  blur = 0;
  /** Whether its map is about to be drawn and then kept, and so must serve any later view too. */
  isBaking = false;

  read(light: LightWithShadow): this {
    const { shadow } = light;
    updateWorldMatrix(light);
    position.setFromMatrixPosition(light.matrixWorld);
    this.source.set(position.x, position.y, position.z, 1);
    this.blur = Math.abs(shadow.normalBias);
    this.isBaking = !shadow.autoUpdate && shadow.needsUpdate;
    pose.identity().setPosition(position);
    if ("isDirectionalLight" in light) this.#readDirectional(light);
    else if ("isSpotLight" in light) readSpot(light);
    else readPoint(light);

    projection.multiply(pose.invert());
    this.frustum.setFromProjectionMatrix(projection);
    inverse.copy(projection).invert();
    for (let index = 0; index < 8; index++) {
      this.corners[index].set(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1)
        .applyMatrix4(inverse);
    }
    return this;
  }

  /** Whether no corner lies more than a distance from where another `ShadowLight` recorded it. */
  isNear(other: ShadowLight, distance: number): boolean {
    for (let index = 0; index < 8; index++) {
      if (this.corners[index].distanceTo(other.corners[index]) > distance) return false;
    }
    return true;
  }

  #readDirectional(light: DirectionalLight): void {
    const { camera: { left, right, top, bottom, near, far, zoom }, mapSize, radius } = light.shadow;
    aim(light);
    const { x, y, z } = target.subVectors(position, target).normalize();
    this.source.set(x, y, z, 0);
    const width = (right - left) / zoom;
    const height = (top - bottom) / zoom;
    const minX = (left + right - width) / 2;
    const minY = (top + bottom - height) / 2;
    projection.makeOrthographic(minX, minX + width, minY + height, minY, near, far);
    this.blur += (radius + 1) * Math.max(width / mapSize.x, height / mapSize.y);
  }
}

/** A cone of 90 degrees has no frustum. */
const WIDEST_ANGLE = 1.57;

function readSpot(light: SpotLight): void {
  const { camera: { near, far }, mapSize, focus, aspect } = light.shadow;
  aim(light);
  const top = near * Math.tan(Math.min(light.angle * focus, WIDEST_ANGLE));
  const right = top * aspect * mapSize.x / mapSize.y;
  projection.makePerspective(-right, right, top, -top, near, light.distance || far);
}

/** Its six maps cover a cube. */
function readPoint(light: PointLight): void {
  const range = light.distance || light.shadow.camera.far;
  projection.makeOrthographic(-range, range, range, -range, -range, range);
}

/** Turns `pose` to face a light's target. As in three.js, a target outside the scene is not updated. */
function aim(light: DirectionalLight | SpotLight): void {
  if (light.target.parent) updateWorldMatrix(light.target);
  target.setFromMatrixPosition(light.target.matrixWorld);
  pose.lookAt(position, target, light.shadow.camera.up);
}

/** three's own call skips an ancestor whose `matrixAutoUpdate` is off, even if that has moved. */
function updateWorldMatrix(object: Object3D): void {
  if (object.parent) updateWorldMatrix(object.parent);
  object.matrixWorldNeedsUpdate = true;
  object.updateWorldMatrix(false, false);
}
