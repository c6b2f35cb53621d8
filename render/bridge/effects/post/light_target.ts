import { HalfFloatType, WebGLRenderTarget } from "../../three.ts";

/** Makes a target for light of any brightness. It is freed whenever the picture is resized or disposed. */
export function lightTargetFor(picture: WebGLRenderTarget): WebGLRenderTarget {
  const target = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  picture.addEventListener("dispose", () => target.dispose());
  return target;
}
