/**
 * A **device** draws a three.js scene. `@basalt/backend` opens one, and a game never needs to know
 * which kind it got.
 *
 * @module
 */
import type { Camera, Scene } from "../three.ts";

/** A rectangle of whole pixels, from the top left of the picture. */
export interface Viewport {
  /** Its left edge. */
  readonly x: number;
  /** Its top edge. */
  readonly y: number;
  /** Its width. */
  readonly width: number;
  /** Its height. */
  readonly height: number;
}

/** Options for {@linkcode GraphicsDevice.render}. */
export interface RenderOptions {
  /** Where to draw. Nothing outside it changes. By default the whole picture. */
  readonly viewport?: Viewport;
  /**
   * Whether the viewport starts as the scene's background, or else black, as it does by default. With
   * false the scene is an overlay: it is drawn in front of what is there, without its background.
   */
  readonly clear?: boolean;
}

/** A picture in memory. */
export interface Pixels {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, in sRGB, in rows from the top down. */
  readonly data: Uint8Array;
}

/** Something that draws scenes into one picture. */
export interface GraphicsDevice extends AsyncDisposable {
  /** What it draws with, for people to read: "webgpu", "webgl2" or "software". */
  readonly backend: string;
  /** Why the first choice of backend was passed over, if it was. */
  readonly fallbackReason: string | undefined;
  /** Whether it draws to a target of its own, whose size is the game's choice, and not to a canvas on a page. */
  readonly fixedResolution: boolean;
  /** The picture's width in pixels. */
  readonly width: number;
  /** The picture's height in pixels. */
  readonly height: number;
  /** Draws a scene as a camera sees it. */
  render(scene: Scene, camera: Camera, options?: RenderOptions): void;
  /** A copy of the picture as it is at the call. In a browser, call it straight after `render`. */
  readPixels(): Promise<Pixels>;
  /** Changes the picture's size, in pixels. */
  resize(width: number, height: number): void;
  /** Its three.js renderer, if it has one of that class: for post-processing and the renderer's settings. */
  rendererAs<T>(type: abstract new (...args: never[]) => T): T | undefined;
  /** Frees what it holds. Again, it does nothing. */
  dispose(): Promise<void>;
}
