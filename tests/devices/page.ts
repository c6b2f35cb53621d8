/** The script of the browser tests' page. It hands them what they call, as `globalThis.pageApi`. */
import { openDevice as web } from "@basalt/backend/web";
import { openDevice as webGpu } from "@basalt/backend/web-gpu";
import { WebGLRenderer } from "@basalt/render/three";
// @ts-types="@types/three/webgpu"
import { WebGPURenderer } from "three/webgpu";
import { checkContract } from "./contract.ts";
import { drawGlow, drawPostPictures } from "./post_scenes.ts";
import { HEIGHT, WIDTH } from "./scene_objects.ts";
import { drawBoth, drawScene } from "./scenes.ts";

const pageApi = {
  entries: { "/web": web, "/web-gpu": webGpu },
  WebGLRenderer,
  WebGPURenderer,
  drawScene,
  drawBoth,
  drawGlow,
  drawPostPictures,
  checkContract,
  newCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    document.body.replaceChildren(canvas);
    return Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  },
  nextFrame: (): Promise<number> => new Promise((resolve) => requestAnimationFrame(resolve)),
};

export type PageApi = typeof pageApi;

Object.assign(globalThis, { pageApi });
