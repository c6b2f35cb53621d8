// Deno finds three's types only when it is told where they are.
// @ts-types="@types/three/webgpu"
export { RenderPipeline, WebGPURenderer } from "three/webgpu";
// @ts-types="@types/three/tsl"
export { texture, vec4 } from "three/tsl";
