import type { Viewport } from "@basalt/render";
import { type Camera, Frustum, Matrix4, WebGPUCoordinateSystem } from "@basalt/render/three";

const scratch = new Matrix4();

/** A camera as it is aimed at a rectangle of pixels. */
export class RasterView {
  readonly fromWorld = new Matrix4();
  /** From the camera's space to pixels, with y down and depth from 0 to 1, before the division by w. */
  readonly toPixels = new Matrix4();
  readonly worldToPixels = new Matrix4();
  readonly frustum = new Frustum();

  aim(camera: Camera, { x, y, width, height }: Viewport): void {
    const { projectionMatrix, matrixWorldInverse, coordinateSystem } = camera;
    // A camera that three's WebGPU renderer has used already gives depths from 0.
    const depthScale = coordinateSystem === WebGPUCoordinateSystem ? 1 : 0.5;
    this.fromWorld.copy(matrixWorldInverse);
    this.toPixels.makeScale(width / 2, -height / 2, depthScale)
      .setPosition(x + width / 2, y + height / 2, 1 - depthScale)
      .multiply(projectionMatrix);
    this.worldToPixels.multiplyMatrices(this.toPixels, matrixWorldInverse);
    scratch.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(scratch, coordinateSystem);
  }
}
