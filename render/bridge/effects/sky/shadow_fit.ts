import { Box3, type DirectionalLight, MathUtils, Matrix4, Vector3 } from "../../three.ts";
import type { ViewShape } from "./view_shape.ts";

/** The radius for a camera near the ground, in metres. */
const LEAST_RADIUS = 32;
/** How far ahead of such a camera the area's centre is, in radii. */
const LEAD = 0.6;
/** The ratio of one radius to the next. A radius that changed smoothly would make edges shimmer. */
const RADIUS_STEP = Math.SQRT2;
/** A camera that looks down by less than this sine sees too far to have shadows on all of it. */
const LEAST_SLOPE = 0.5;
/** A field of up to this many radii is covered whole. */
const LARGEST_FIELD = 2;
/** How far towards the light from the area a caster may be, in metres, or in radii if that is more. */
const CASTER_REACH = 100;
const CASTER_RADII = 2;
/** A bias of about one texel keeps a face from shadowing itself, at any size of map. */
const BIAS_TEXELS = 1.2;

const ORIGIN = new Vector3();
// Scratch space, which holds nothing from one call to the next.
const lightToWorld = new Matrix4();
const worldToLight = new Matrix4();
const center = new Vector3();
const box = new Box3();

/** Aims a directional light, and keeps its shadow map over what the camera sees. */
export class ShadowFit {
  #radius = 0;
  /** A point of the world that is always on the same place in a texel. */
  readonly #anchor = new Vector3();
  readonly #lastDirection = new Vector3();

  /** `up` must never be parallel to the direction to the light. */
  constructor(
    readonly light: DirectionalLight,
    up: Vector3,
    readonly fixedRadius: number | undefined,
  ) {
    light.shadow.camera.up.copy(up);
  }

  /** `ground` is the height of the ground under the camera. */
  update(direction: Vector3, view: ViewShape, ground: number): void {
    lightToWorld.lookAt(direction, ORIGIN, this.light.shadow.camera.up);
    worldToLight.copy(lightToWorld).transpose();
    const height = Math.max(0, view.eye.y - ground);
    const slope = Math.max(LEAST_SLOPE, -view.forward.y);
    const radius = this.fixedRadius ?? this.#chooseRadius(view, height, slope);
    const { fieldBox, fieldSphere } = view;
    if (view.hasField && !this.fixedRadius && fieldSphere.radius <= LARGEST_FIELD * radius) {
      center.copy(fieldSphere.center);
      box.copy(fieldBox).min.sub(center);
      box.max.sub(center);
      const { max } = box.applyMatrix4(worldToLight);
      this.#cover(direction, max.x, max.y, fieldSphere.radius);
    } else {
      center.copy(view.eye).addScaledVector(view.forward, focusDepth(view, height, slope, radius));
      this.#snapCenter(direction, radius);
      this.#cover(direction, radius, radius, radius);
    }
  }

  #chooseRadius(view: ViewShape, height: number, slope: number): number {
    const seen = Math.hypot(view.halfWidth, view.halfHeight / slope);
    const wanted = view.isOrthographic ? seen : Math.max(LEAST_RADIUS, seen * height / slope);
    // It shrinks late, so that a camera which bobs about one of the steps does not switch to and fro.
    if (wanted > this.#radius || wanted < 0.85 * this.#radius / RADIUS_STEP) {
      const steps = Math.ceil(Math.log(wanted / LEAST_RADIUS) / Math.log(RADIUS_STEP));
      this.#radius = LEAST_RADIUS * RADIUS_STEP ** steps;
    }
    return this.#radius;
  }

  /** Moves the centre to a whole number of texels from the anchor, so that edges keep their shape. */
  #snapCenter(direction: Vector3, radius: number): void {
    const { shadow: { mapSize }, target } = this.light;
    // The texels turn with the light. Around a distant anchor, they would race past the camera.
    if (!direction.equals(this.#lastDirection) && this.#lastDirection.lengthSq() > 0) {
      this.#anchor.copy(target.position);
    }
    this.#lastDirection.copy(direction);
    const texelWidth = 2 * radius / mapSize.x;
    const texelHeight = 2 * radius / mapSize.y;
    center.sub(this.#anchor).applyMatrix4(worldToLight);
    center.x = Math.round(center.x / texelWidth) * texelWidth;
    center.y = Math.round(center.y / texelHeight) * texelHeight;
    center.applyMatrix4(lightToWorld).add(this.#anchor);
  }

  #cover(direction: Vector3, halfWidth: number, halfHeight: number, radius: number): void {
    const { position, target, shadow } = this.light;
    const { camera } = shadow;
    const distance = radius + Math.max(CASTER_REACH, CASTER_RADII * radius);
    target.position.copy(center);
    position.copy(center).addScaledVector(direction, distance);
    camera.left = -halfWidth;
    camera.right = halfWidth;
    camera.bottom = -halfHeight;
    camera.top = halfHeight;
    camera.near = 0;
    camera.far = distance + CASTER_RADII * radius;
    camera.updateProjectionMatrix();
    shadow.normalBias = BIAS_TEXELS * 2 * Math.max(halfWidth, halfHeight) / shadow.mapSize.x;
  }
}

/** How far along the line of sight the middle of the shadows is. */
function focusDepth(view: ViewShape, height: number, slope: number, radius: number): number {
  if (!view.isOrthographic) return Math.max(LEAD * radius, height / slope);
  // The distance of an orthographic camera is arbitrary. One that is level looks at the plane of the
  // field's centre, or of the origin.
  const { eye, forward } = view;
  const depth = forward.y < -0.1
    ? height / -forward.y
    : forward.dot(view.hasField ? view.fieldSphere.center : ORIGIN) - forward.dot(eye);
  return MathUtils.clamp(depth, view.near, view.far);
}
