import type { Viewport } from "../../device/graphics_device.ts";
import type { WebGLRenderTarget } from "../../three.ts";
import { Bloom, type BloomOptions } from "./bloom.ts";
import { CURVES, MAX_LIGHT, type ToneMapping } from "./curves.ts";
import { lightTargetFor } from "./light_target.ts";
import { type Gpu, ShaderPass } from "./shader_pass.ts";

/** What to do to a scene's light. */
export interface Settings {
  readonly toneMapping: ToneMapping;
  readonly exposure: number;
  readonly bloom: Required<BloomOptions> | false;
}

/** The alpha of a pixel that has been processed. No device shows alpha, and any later drawing changes it. */
const PROCESSED = -1;

/** `values` holds the most light to keep. */
const COPY = `return vec4(clamp(first(place).rgb, vec3(0.0), vec3(values.x)), 1.0);`;

/** Gives processed pixels of the picture their light back. `values` holds their alpha. */
const RECOVER = `
  vec4 shown = first(place);
  if (shown.a < values.x + 0.001) { return second(place); }
  return shown;`;

/** `values` holds the exposure and the bloom's strength. */
function finishShader(toneMapping: ToneMapping, hasBloom: boolean): string {
  return `
    vec3 color = first(place).rgb * values.x${hasBloom ? " + second(place).rgb * values.y" : ""};
    color = min(color, vec3(${MAX_LIGHT}.0));
    ${CURVES[toneMapping].shader}
    return vec4(clamp(color, vec3(0.0), vec3(1.0)), ${PROCESSED}.0);`;
}

/**
 * Processes viewports of one renderer's picture in place. It keeps their light, so that an overlay can be
 * blended with that light and the curve still applies only once.
 */
export class GpuPasses {
  readonly #gpu: Gpu;
  readonly #picture: WebGLRenderTarget;
  readonly #light: WebGLRenderTarget;
  /** A pass cannot read the target that it fills. The GPU allocates this one only if it is used. */
  readonly #recovered: WebGLRenderTarget;
  readonly #keepLight: ShaderPass;
  readonly #recover: ShaderPass;
  readonly #putBack: ShaderPass;
  readonly #bloom: Bloom;
  readonly #finishes = new Map<string, ShaderPass>();

  constructor({ renderer, nodes }: Gpu, picture: WebGLRenderTarget) {
    const gpu = this.#gpu = { renderer, nodes };
    this.#picture = picture;
    this.#light = lightTargetFor(picture);
    this.#recovered = lightTargetFor(picture);
    this.#keepLight = new ShaderPass(gpu, COPY, picture);
    this.#recover = new ShaderPass(gpu, RECOVER, picture, this.#light);
    this.#putBack = new ShaderPass(gpu, COPY, this.#recovered);
    this.#bloom = new Bloom(gpu, picture, this.#light);
    this.#keepLight.values.x = this.#putBack.values.x = MAX_LIGHT;
    this.#recover.values.x = PROCESSED;
    if (nodes) return;
    // Otherwise the next resize would free the targets of the lost context, with a warning for each.
    renderer.domElement.addEventListener("webglcontextlost", () => picture.dispose());
  }

  /** Undoes the processing of a viewport. */
  recoverLight(viewport: Viewport): void {
    this.#within(viewport, () => {
      this.#recover.draw(this.#recovered);
      this.#putBack.draw(this.#picture);
    });
  }

  process(viewport: Viewport, { toneMapping, exposure, bloom }: Settings): void {
    this.#within(viewport, () => {
      this.#keepLight.draw(this.#light);
      if (bloom) this.#bloom.draw(bloom, exposure);
      const finish = this.#finishFor(toneMapping, bloom !== false);
      finish.values.set(exposure, bloom ? bloom.strength : 0, 0, 0);
      finish.draw(this.#picture);
    });
  }

  #finishFor(toneMapping: ToneMapping, hasBloom: boolean): ShaderPass {
    const key = `${toneMapping} ${hasBloom}`;
    if (!this.#finishes.has(key)) {
      const shader = finishShader(toneMapping, hasBloom);
      const glow = hasBloom ? this.#bloom.glow : undefined;
      this.#finishes.set(key, new ShaderPass(this.#gpu, shader, this.#light, glow));
    }
    return this.#finishes.get(key)!;
  }

  /** Runs passes on one viewport, and leaves the renderer as it was. */
  #within({ x, y, width, height }: Viewport, drawPasses: () => void): void {
    const picture = this.#picture;
    const { renderer, nodes } = this.#gpu;
    // WebGL counts rows from the bottom.
    picture.viewport.set(x, nodes ? y : picture.height - y - height, width, height);
    picture.scissor.copy(picture.viewport);
    for (const target of [this.#light, this.#recovered]) {
      target.setSize(picture.width, picture.height);
      target.viewport.copy(picture.viewport);
    }
    const { autoClear, info } = renderer;
    const { autoReset } = info;
    const previousTarget = renderer.getRenderTarget();
    renderer.autoClear = info.autoReset = false;
    try {
      drawPasses();
    } finally {
      renderer.autoClear = autoClear;
      info.autoReset = autoReset;
      renderer.setRenderTarget(previousTarget);
    }
  }
}
