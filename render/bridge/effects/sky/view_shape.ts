import type { ThreeCamera } from "../../camera/cameras.ts";
import { Box3, Sphere, Vector3 } from "../../three.ts";
import type { DaylightField } from "./options.ts";

/** What the sky, the fog and the shadow need to know about this frame's camera and field. */
export class ViewShape {
  readonly eye = new Vector3();
  readonly forward = new Vector3();
  isOrthographic = false;
  /** Half the picture's size: in metres if it is orthographic, or else at a depth of 1 m. */
  halfWidth = 1;
  halfHeight = 1;
  near = 0;
  far = 1;
  hasField = false;
  readonly fieldBox = new Box3();
  readonly fieldSphere = new Sphere();

  read(camera: ThreeCamera, field: DaylightField | undefined): void {
    this.eye.copy(camera.position);
    this.forward.set(0, 0, -1).applyQuaternion(camera.quaternion);
    this.isOrthographic = "isOrthographicCamera" in camera;
    this.halfWidth = 1 / camera.projectionMatrix.elements[0];
    this.halfHeight = 1 / camera.projectionMatrix.elements[5];
    this.near = camera.near;
    this.far = camera.far;
    this.hasField = field !== undefined;
    if (!field) return;
    this.fieldBox.min.fromArray(field.min);
    this.fieldBox.max.fromArray(field.max);
    this.fieldBox.getBoundingSphere(this.fieldSphere);
  }
}
