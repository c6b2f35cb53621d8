/**
 * The tone curves. Each takes linear sRGB light of any brightness, and gives a linear colour that the
 * caller clamps to 0 to 1. Each is written twice, side by side: for the rasteriser, and for a GPU.
 *
 * @module
 */
import { Matrix3 } from "../../three.ts";

/**
 * A curve that fits light of any brightness into what a screen can show.
 *
 * - `"none"` clips at white.
 * - `"neutral"` keeps hues and compresses highlights, but makes dark colours much darker.
 * - `"aces"` has the contrast of film.
 * - `"agx"` is softer, and fades very bright colours to white with little change of hue.
 * - `"reinhard"` is the simplest, and has the least contrast.
 */
export type ToneMapping = "none" | "neutral" | "aces" | "agx" | "reinhard";

interface Curve {
  /** Changes an RGB colour in place. */
  readonly apply: (color: Float64Array) => void;
  /** Statements that change `vec3 color`, in the language of `shader_pass.ts`. */
  readonly shader: string;
}

/** The most light that a curve is given. It is about the largest number in a GPU's picture. */
export const MAX_LIGHT = 65_000;

function transform({ elements }: Matrix3, color: Float64Array): void {
  const red = color[0];
  const green = color[1];
  const blue = color[2];
  color[0] = elements[0] * red + elements[3] * green + elements[6] * blue;
  color[1] = elements[1] * red + elements[4] * green + elements[7] * blue;
  color[2] = elements[2] * red + elements[5] * green + elements[8] * blue;
}

function transformInShader({ elements }: Matrix3): string {
  return `color = mat3(${elements.map((element) => element.toFixed(8)).join(", ")}) * color;`;
}

/** Khronos PBR Neutral. */
function neutral(): Curve {
  const start = 0.76;
  const headroom = 0.24;
  const desaturation = 0.15;
  return {
    apply(color) {
      const darkest = Math.min(color[0], color[1], color[2], 0.08);
      const offset = darkest - 6.25 * darkest * darkest;
      for (let channel = 0; channel < 3; channel++) color[channel] -= offset;
      const peak = Math.max(color[0], color[1], color[2]);
      if (peak <= start) return;
      const newPeak = 1 - headroom * headroom / (peak + headroom - start);
      const kept = 1 / (desaturation * (peak - newPeak) + 1);
      for (let channel = 0; channel < 3; channel++) {
        color[channel] = newPeak * (1 - kept + kept * color[channel] / peak);
      }
    },
    shader: `
      float darkest = min(min(color.r, color.g), min(color.b, 0.08));
      color -= vec3(darkest - 6.25 * darkest * darkest);
      float peak = max(color.r, max(color.g, color.b));
      if (peak > ${start}) {
        float newPeak = 1.0 - ${headroom} * ${headroom} / (peak + ${headroom} - ${start});
        float kept = 1.0 / (${desaturation} * (peak - newPeak) + 1.0);
        color = newPeak * (1.0 - kept + kept * color / peak);
      }`,
  };
}

/** Stephen Hill's fit of the ACES transforms, brightened by 1 / 0.6 as it is in three.js. */
function aces(): Curve {
  // deno-fmt-ignore
  const input = new Matrix3(
    0.59719, 0.35458, 0.04823,
    0.07600, 0.90834, 0.01566,
    0.02840, 0.13383, 0.83777,
  ).multiplyScalar(1 / 0.6);
  // deno-fmt-ignore
  const output = new Matrix3(
    1.60475, -0.53108, -0.07367,
    -0.10208, 1.10813, -0.00605,
    -0.00327, -0.07276, 1.07602,
  );
  return {
    apply(color) {
      transform(input, color);
      for (let channel = 0; channel < 3; channel++) {
        const value = color[channel];
        color[channel] = (value * (value + 0.0245786) - 0.000090537) /
          (value * (0.983729 * value + 0.432951) + 0.238081);
      }
      transform(output, color);
    },
    shader: `
      ${transformInShader(input)}
      color = (color * (color + 0.0245786) - 0.000090537) /
        (color * (0.983729 * color + 0.432951) + 0.238081);
      ${transformInShader(output)}`,
  };
}

/** Troy Sobotka's AgX in Rec. 2020 primaries, with Benjamin Wrensch's polynomial for its sigmoid. */
function agx(): Curve {
  // deno-fmt-ignore
  const toRec2020 = new Matrix3(
    0.6274, 0.3293, 0.0433,
    0.0691, 0.9195, 0.0113,
    0.0164, 0.0880, 0.8956,
  );
  // deno-fmt-ignore
  const inset = new Matrix3(
    0.856627, 0.095121, 0.048252,
    0.137319, 0.761242, 0.101439,
    0.111898, 0.076799, 0.811302,
  ).multiply(toRec2020);
  // deno-fmt-ignore
  const outset = new Matrix3(
    1.127101, -0.110607, -0.016494,
    -0.141330, 1.157824, -0.016494,
    -0.141330, -0.110607, 1.251936,
  );
  const fromRec2020 = toRec2020.clone().invert();
  // The curve covers 10 stops below middle grey, and 6.5 above.
  const black = 0.18 / 2 ** 10;
  const stops = 16.5;
  return {
    apply(color) {
      transform(inset, color);
      for (let channel = 0; channel < 3; channel++) {
        const x = Math.min(Math.log2(Math.max(color[channel] / black, 1)) / stops, 1);
        color[channel] = -0.00232 +
          x * (0.1191 + x * (0.4298 + x * (-6.868 + x * (31.96 + x * (-40.14 + x * 15.5)))));
      }
      transform(outset, color);
      for (let channel = 0; channel < 3; channel++) {
        color[channel] = Math.max(color[channel], 0) ** 2.2;
      }
      transform(fromRec2020, color);
    },
    shader: `
      ${transformInShader(inset)}
      vec3 x = min(log2(max(color / ${black}, vec3(1.0))) / ${stops}, vec3(1.0));
      color = -0.00232 +
        x * (0.1191 + x * (0.4298 + x * (-6.868 + x * (31.96 + x * (-40.14 + x * 15.5)))));
      ${transformInShader(outset)}
      color = pow(max(color, vec3(0.000001)), vec3(2.2));
      ${transformInShader(fromRec2020)}`,
  };
}

function reinhard(): Curve {
  return {
    apply(color) {
      for (let channel = 0; channel < 3; channel++) color[channel] /= 1 + color[channel];
    },
    shader: "color = color / (1.0 + color);",
  };
}

/** Marked pure, so that a page with particles alone leaves the curves out. */
export const CURVES: Readonly<Record<ToneMapping, Curve>> = {
  none: { apply() {}, shader: "" },
  neutral: /* @__PURE__ */ neutral(),
  aces: /* @__PURE__ */ aces(),
  agx: /* @__PURE__ */ agx(),
  reinhard: /* @__PURE__ */ reinhard(),
};
