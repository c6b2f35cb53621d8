// Deno finds three's types only when it is told where they are.
// @ts-types="npm:@types/three@^0.187.0/webgpu"
export { NodeMaterial, RenderPipeline, WebGPURenderer } from "three/webgpu";
// @ts-types="npm:@types/three@^0.187.0/tsl"
export { screenCoordinate, texture, uniform, vec4, wgslFn } from "three/tsl";
