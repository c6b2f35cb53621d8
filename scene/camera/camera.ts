/**
 * A **camera** is a lens on an entity, which looks along the entity's -Z. It is game data, its
 * aspect included.
 *
 * @module
 */
import { type ColumnPart, columns, type ColumnType, type FieldValues } from "@basalt/core";
import { checkFinite, checkOptions, checkPositive, refuse } from "@basalt/core/support";

/** The columns of {@linkcode Camera}. */
export type CameraFields = {
  /** Whether it projects in parallel, rather than in perspective. */
  readonly orthographic: "bool";
  /** A perspective camera's angle from the bottom of the picture to the top, in radians. */
  readonly fov: "f64";
  /** How many metres an orthographic camera sees from the bottom of the picture to the top. */
  readonly viewHeight: "f64";
  /** The picture's width over its height. */
  readonly aspect: "f64";
  /** The depth at which it starts to see. */
  readonly near: "f64";
  /** The depth at which it stops. */
  readonly far: "f64";
};

/** What both kinds of camera take. */
export interface CameraOptions {
  /** The picture's width over its height. By default 16 / 9. */
  readonly aspect?: number;
  /** The depth at which it starts to see. By default 0.1. In perspective it must be above 0. */
  readonly near?: number;
  /** The depth at which it stops. By default 1000. */
  readonly far?: number;
}

/** Options for `Camera.perspective`. */
export interface PerspectiveOptions extends CameraOptions {
  /** The angle from the bottom of the picture to the top, in radians. By default pi / 3. */
  readonly fov?: number;
}

/** Options for `Camera.orthographic`. */
export interface OrthographicOptions extends CameraOptions {
  /** How many metres it sees from the bottom of the picture to the top. By default 10. */
  readonly viewHeight?: number;
}

/** The type of {@linkcode Camera}. */
export interface CameraType extends ColumnType<CameraFields> {
  /** Makes the part for a perspective camera, and refuses one that could see nothing. */
  perspective(options?: PerspectiveOptions): ColumnPart<CameraFields>;
  /** Makes the part for an orthographic camera, and refuses one that could see nothing. */
  orthographic(options?: OrthographicOptions): ColumnPart<CameraFields>;
}

/** A camera's fields, as a plain object. */
export type Lens = FieldValues<CameraFields>;

const DEFAULTS: Readonly<Lens> = {
  orthographic: false,
  fov: Math.PI / 3,
  viewHeight: 10,
  aspect: 16 / 9,
  near: 0.1,
  far: 1000,
};

/**
 * Makes an entity with a `Transform` a camera. Its fields may be changed at any time, and
 * `cameraView` works out what it sees.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Camera, Transform } from "@basalt/scene";
 *
 * const { world } = Game.boot();
 * const eye = world.spawn([Transform({ z: 10 }), Camera.perspective({ fov: 1, far: 200 })]);
 * world.get(eye, Camera).fov /= 2; // zooms in
 * ```
 */
export const Camera: CameraType = Object.assign(
  columns("Camera", {
    orthographic: "bool",
    fov: "f64",
    viewHeight: "f64",
    aspect: "f64",
    near: "f64",
    far: "f64",
  }, { defaults: DEFAULTS }),
  {
    perspective: (options: PerspectiveOptions = {}) => makeCamera(false, options),
    orthographic: (options: OrthographicOptions = {}) => makeCamera(true, options),
  },
);

function makeCamera(
  orthographic: boolean,
  options: PerspectiveOptions & OrthographicOptions,
): ColumnPart<CameraFields> {
  const action = orthographic ? "make an orthographic camera" : "make a perspective camera";
  checkOptions(action, options, [orthographic ? "viewHeight" : "fov", "aspect", "near", "far"]);
  const { fov = DEFAULTS.fov, viewHeight = DEFAULTS.viewHeight } = options;
  const { aspect = DEFAULTS.aspect, near = DEFAULTS.near, far = DEFAULTS.far } = options;
  const lens = { orthographic, fov, viewHeight, aspect, near, far };
  checkLens(action, lens);
  return Camera(lens);
}

/** Refuses a lens that has no projection. */
export function checkLens(action: string, lens: Lens): void {
  const { fov, near, far } = lens;
  if (lens.orthographic) {
    checkPositive(action, "viewHeight", lens.viewHeight);
    checkFinite(action, "near", near);
  } else {
    if (!(Number.isFinite(fov) && fov > 0 && fov < Math.PI)) {
      refuse(action, "fov", "in radians, above 0 and below pi", fov);
    }
    checkPositive(action, "near", near);
  }
  checkPositive(action, "aspect", lens.aspect);
  if (!(Number.isFinite(far) && far > near)) {
    refuse(action, "far", `a finite number above near (${near})`, far);
  }
}
