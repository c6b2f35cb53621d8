import type { RenderOptions } from "@basalt/render";
import {
  type Camera,
  Color,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  type Texture,
  UVMapping,
  WebGLRenderTarget,
} from "@basalt/render/three";
import type { Settings } from "../device/options.ts";
import type { Renderer } from "./driver.ts";
import { drawNearOrigin } from "./near_origin.ts";

/** A scene that covers the viewport with one colour or texture. */
export class FullScreenQuad {
  readonly material = new MeshBasicMaterial({ depthTest: false, depthWrite: false });
  readonly #geometry = new PlaneGeometry(2, 2);
  readonly #scene = new Scene().add(new Mesh(this.#geometry, this.material));
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, -1, 1);

  draw(renderer: Renderer): void {
    renderer.render(this.#scene, this.#camera);
  }

  dispose(): void {
    this.material.dispose();
    this.#geometry.dispose();
  }
}

/**
 * The target that a GPU device draws scenes into, in linear light. Straight onto a canvas, WebGL would
 * mix fog and transparency in sRGB, unlike the other devices, and a browser would forget the other
 * viewports after each frame.
 */
export class LinearTarget {
  readonly target: WebGLRenderTarget;
  readonly #backgroundQuad = new FullScreenQuad();
  readonly #rowsRunUp: boolean;

  constructor({ width, height, antialias }: Settings, rows: "up" | "down") {
    this.#rowsRunUp = rows === "up";
    this.target = new WebGLRenderTarget(width, height, {
      type: HalfFloatType,
      samples: antialias ? 4 : 0,
      resolveDepthBuffer: false,
    });
  }

  draw(renderer: Renderer, scene: Scene, camera: Camera, options: Required<RenderOptions>): void {
    const { target } = this;
    const { viewport: { x, y, width, height }, clear } = options;
    const isWhole = width === target.width && height === target.height;
    target.viewport.set(x, this.#rowsRunUp ? target.height - y - height : y, width, height);
    // Wide points and lines can spill out of a viewport.
    target.scissor.copy(target.viewport);
    target.scissorTest = !isWhole;

    const { background } = scene;
    const { autoClearColor } = renderer;
    const previousTarget = renderer.getRenderTarget();
    try {
      renderer.setRenderTarget(target);
      renderer.autoClearColor = clear && isWhole;
      if (!clear || (!isWhole && this.#drawBackground(renderer, scene))) scene.background = null;
      drawNearOrigin(scene, camera, () => renderer.render(scene, camera));
    } finally {
      scene.background = background;
      renderer.autoClearColor = autoClearColor;
      renderer.setRenderTarget(previousTarget);
    }
  }

  /**
   * WebGPU can only clear a whole target, and stretches a flat background over all of it. False for a
   * sky box, which is left to the renderer.
   */
  #drawBackground(renderer: Renderer, { background, backgroundIntensity }: Scene): boolean {
    const { material } = this.#backgroundQuad;
    const isColor = background instanceof Color;
    const map: Texture | null = !isColor && background?.mapping === UVMapping ? background : null;
    if (isColor) material.color.copy(background);
    else material.color.setScalar(map ? backgroundIntensity : 0);
    if (material.map !== map) {
      material.map = map;
      material.needsUpdate = true;
    }
    this.#backgroundQuad.draw(renderer);
    return isColor || map !== null;
  }

  dispose(): void {
    this.target.dispose();
    this.#backgroundQuad.dispose();
  }
}
