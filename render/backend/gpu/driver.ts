import type { Camera, Scene } from "@basalt/render/three";

/** What three's WebGL and WebGPU renderers have in common. */
export interface Renderer {
  autoClearColor: boolean;
  getRenderTarget(): object | null;
  setRenderTarget(target: object | null): void;
  render(scene: Scene, camera: Camera): void;
}

/** The part of a GPU device that depends on its graphics API. */
export interface Driver {
  readonly backend: string;
  readonly fixedResolution: boolean;
  readonly renderer: Renderer;
  /** On WebGPU, the parts of `three/webgpu` that post-processing makes its shaders with. */
  readonly nodes?: object;
  /** Gets ready to draw. False while the GPU is lost. */
  begin(): boolean;
  /** Copies the picture to the output, in sRGB. */
  present(): void;
  /** The output's RGBA bytes, from the top down. */
  read(): Promise<Uint8Array>;
  resize(width: number, height: number): void;
  dispose(): Promise<void>;
}
