/**
 * A **pass** fills a rectangle of a render target with one shader, on WebGL2 or WebGPU.
 *
 * A shader is the body of a function that returns a `vec4`. It is written once, in the part of GLSL that
 * `toWgsl` can translate: one initialised variable per declaration, braces on every block, no `?:`, and
 * no scalar where a built-in function takes vectors. It can use:
 *
 * - `place`, from (0, 0) to (1, 1) across the rectangle being filled;
 * - `first(at)` and `second(at)`, which sample the inputs at such a place, never outside their rectangles;
 * - `texel`, the size of the first input's pixels in those units;
 * - `values`, four numbers of the caller's choice.
 *
 * @module
 */
import {
  type Material,
  Mesh,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "../../three.ts";

/** The parts of `three/webgpu` that a WebGPU device lends, so that this entry point need not import it. */
interface Nodes {
  readonly NodeMaterial: new () => Material & { fragmentNode: unknown };
  readonly screenCoordinate: unknown;
  texture(texture: Texture): unknown;
  uniform(value: Vector4): unknown;
  wgslFn(code: string): (parameters: Record<string, unknown>) => unknown;
}

/** What a GPU device draws with. */
export interface Gpu {
  /** The members that three's two renderers share. */
  readonly renderer: Pick<
    WebGLRenderer,
    "autoClear" | "domElement" | "info" | "getRenderTarget" | "setRenderTarget" | "render"
  >;
  /** Only on WebGPU. */
  readonly nodes?: Nodes;
}

type Uniforms = Record<
  "values" | "area" | "firstArea" | "secondArea" | "firstBounds" | "secondBounds",
  Vector4
>;

/** One shader with fixed inputs. Each target's `viewport` is the rectangle that is read or filled. */
export class ShaderPass {
  readonly #gpu: Gpu;
  readonly #first: WebGLRenderTarget;
  readonly #second: WebGLRenderTarget;
  readonly #quad: Mesh;
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, -1, 1);
  readonly #uniforms: Uniforms = {
    values: new Vector4(),
    area: new Vector4(),
    firstArea: new Vector4(),
    secondArea: new Vector4(),
    firstBounds: new Vector4(),
    secondBounds: new Vector4(),
  };

  constructor(gpu: Gpu, shader: string, first: WebGLRenderTarget, second = first) {
    this.#gpu = gpu;
    this.#first = first;
    this.#second = second;
    const body = `
      vec2 place = (pixel - area.xy) / area.zw;
      vec2 texel = 2.0 * (firstBounds.xy - firstArea.xy) / firstArea.zw;
      ${shader}`;
    const textures = { firstMap: first.texture, secondMap: second.texture };
    const material = gpu.nodes
      ? webGpuMaterial(gpu.nodes, body, textures, this.#uniforms)
      : webGlMaterial(body, textures, this.#uniforms);
    material.depthTest = material.depthWrite = false;
    material.blending = NoBlending;
    this.#quad = new Mesh(new PlaneGeometry(2, 2), material);
  }

  /** The shader's `values`. */
  get values(): Vector4 {
    return this.#uniforms.values;
  }

  /** Leaves `target` as the renderer's target. */
  draw(target: WebGLRenderTarget): void {
    const uniforms = this.#uniforms;
    uniforms.area.copy(target.viewport);
    measure(this.#first, uniforms.firstArea, uniforms.firstBounds);
    measure(this.#second, uniforms.secondArea, uniforms.secondBounds);
    this.#gpu.renderer.setRenderTarget(target);
    this.#gpu.renderer.render(this.#quad, this.#camera);
  }
}

/** Gives a target's viewport in texture coordinates, and the centres of its first and last pixels. */
function measure(target: WebGLRenderTarget, area: Vector4, bounds: Vector4): void {
  const { width, height, viewport: { x, y, z: columns, w: rows } } = target;
  area.set(x / width, y / height, columns / width, rows / height);
  bounds.set(
    (x + 0.5) / width,
    (y + 0.5) / height,
    (x + columns - 0.5) / width,
    (y + rows - 0.5) / height,
  );
}

/** Replaces each `first(at)` and `second(at)`. The argument may hold one more level of brackets. */
function expandSamples(body: string, sample: (map: string, uv: string) => string): string {
  return body.replace(/\b(first|second)(\((?:[^()]|\([^()]*\))*\))/g, (_, input, at) =>
    sample(
      `${input}Map`,
      `clamp(${input}Area.xy + ${at} * ${input}Area.zw, ${input}Bounds.xy, ${input}Bounds.zw)`,
    ));
}

function webGlMaterial(body: string, textures: Record<string, Texture>, vectors: Uniforms) {
  const inputs = Object.entries({ ...textures, ...vectors });
  return new ShaderMaterial({
    uniforms: Object.fromEntries(inputs.map(([name, value]) => [name, { value }])),
    vertexShader: "void main() { gl_Position = vec4(position, 1.0); }",
    fragmentShader: `
      uniform sampler2D ${Object.keys(textures).join(", ")};
      uniform vec4 ${Object.keys(vectors).join(", ")};
      vec4 shade(vec2 pixel) {
        ${expandSamples(body, (map, uv) => `textureLod(${map}, ${uv}, 0.0)`)}
      }
      void main() { gl_FragColor = shade(gl_FragCoord.xy); }`,
  });
}

function webGpuMaterial(
  nodes: Nodes,
  body: string,
  textures: Record<string, Texture>,
  vectors: Uniforms,
) {
  const parameters = ["pixel: vec2<f32>"];
  const inputs: Record<string, unknown> = { pixel: nodes.screenCoordinate };
  for (const [name, texture] of Object.entries(textures)) {
    parameters.push(`${name}: texture_2d<f32>`, `${name}Sampler: sampler`);
    inputs[name] = inputs[`${name}Sampler`] = nodes.texture(texture);
  }
  for (const [name, vector] of Object.entries(vectors)) {
    parameters.push(`${name}: vec4<f32>`);
    inputs[name] = nodes.uniform(vector);
  }
  const shade = nodes.wgslFn(`fn shade(${parameters.join(", ")}) -> vec4<f32> {${toWgsl(body)}\n}`);
  const material = new nodes.NodeMaterial();
  material.fragmentNode = shade(inputs);
  return material;
}

function toWgsl(body: string): string {
  return expandSamples(body, (map, uv) => `textureSampleLevel(${map}, ${map}Sampler, ${uv}, 0.0)`)
    .replace(/\b(?:float|vec[234]) (\w+) =/g, "var $1 =")
    .replace(/\b(vec[234])\(/g, "$1<f32>(")
    .replaceAll("mat3(", "mat3x3<f32>(");
}
