import { type Feature, Schedules, type World } from "@basalt/core";
import { checkNonNegative, checkOptions, oncePerGame, refuse } from "@basalt/core/support";
import { Stage } from "../../stage/stage.ts";
import { checkHasStage } from "../../stage/stage_internals.ts";
import type { Scene } from "../../three.ts";
import { withCheckedFields } from "../checked_fields.ts";
import type { BloomOptions } from "./bloom.ts";
import { CURVES, MAX_LIGHT, type ToneMapping } from "./curves.ts";
import { hookScene } from "./scene_hook.ts";

/** The first values of a {@linkcode PostProcessing}. With none given, the picture does not change. */
export interface PostProcessingOptions {
  /** The tone curve. By default `"none"`. */
  readonly toneMapping?: ToneMapping;
  /** What the scene's light is multiplied by, before bloom and the curve. By default 1. */
  readonly exposure?: number;
  /** Whether bright things glow, and how. Off by default. The software rasteriser ignores it. */
  readonly bloom?: boolean | BloomOptions;
}

/**
 * A scene's exposure, bloom and tone mapping, which devices apply in that order. A change shows the next
 * time that the scene is drawn. `installPostProcessing` makes one a resource, for the game's scene.
 *
 * ```ts
 * import { PostProcessing } from "@basalt/render/effects";
 * import { Scene } from "@basalt/render/three";
 *
 * const post = new PostProcessing({ toneMapping: "agx" });
 * post.applyTo(new Scene());
 * post.exposure = 1.5;
 * post.bloom = { strength: 0.8 };
 * ```
 */
export class PostProcessing {
  /** It is presentation, so no snapshot holds it. */
  static readonly transient = true;
  /** What the error for a world without one tells the game to add. */
  static readonly installedBy = "installPostProcessing()";
  #toneMapping: ToneMapping = "none";
  #exposure = 1;
  #bloom: Required<BloomOptions> | false = false;

  /** Makes settings that apply to no scene yet. */
  constructor(options: PostProcessingOptions = {}) {
    checkOptions("set up post-processing", options, ["toneMapping", "exposure", "bloom"]);
    const { toneMapping = "none", exposure = 1, bloom = false } = options;
    this.toneMapping = toneMapping;
    this.exposure = exposure;
    this.bloom = bloom;
  }

  /** The tone curve. */
  get toneMapping(): ToneMapping {
    return this.#toneMapping;
  }

  set toneMapping(name: ToneMapping) {
    const names = Object.keys(CURVES);
    if (!names.includes(name)) {
      refuse("set the tone mapping", "toneMapping", `one of "${names.join('", "')}"`, name);
    }
    this.#toneMapping = name;
  }

  /** What the scene's light is multiplied by. 2 is one stop brighter, and 0 is black. */
  get exposure(): number {
    return this.#exposure;
  }

  set exposure(exposure: number) {
    checkUpTo("set the exposure", "exposure", exposure, MAX_LIGHT);
    this.#exposure = exposure;
  }

  /** The bloom's settings, or false. Assign one field, or new settings, which start from the defaults. */
  get bloom(): { strength: number; threshold: number; radius: number } | false {
    return this.#bloom;
  }

  set bloom(bloom: boolean | BloomOptions) {
    this.#bloom = bloom !== false &&
      withCheckedFields(completeBloom(bloom === true ? {} : bloom), checkBloom);
  }

  /** Makes devices draw a scene with these settings, in place of any that it had. Scenes can share them. */
  applyTo(scene: Scene): void {
    if (!scene?.isScene) refuse("apply post-processing", "the scene", "a THREE.Scene", scene);
    hookScene(scene, this);
  }
}

function completeBloom(options: BloomOptions): Required<BloomOptions> {
  const action = "set the bloom";
  if (typeof options !== "object" || options === null) {
    refuse(action, "bloom", "true, false or { strength, threshold, radius }", options);
  }
  checkOptions(action, options, ["strength", "threshold", "radius"]);
  const { strength = 0.5, threshold = 1, radius = 0.04 } = options;
  const bloom = { strength, threshold, radius };
  checkBloom(bloom);
  return bloom;
}

function checkBloom({ strength, threshold, radius }: Required<BloomOptions>): void {
  const action = "set the bloom";
  checkUpTo(action, "strength", strength, MAX_LIGHT);
  checkUpTo(action, "threshold", threshold, MAX_LIGHT);
  checkUpTo(action, "radius", radius, 1);
}

function checkUpTo(action: string, name: string, value: number, most: number): void {
  checkNonNegative(action, name, value);
  if (value > most) refuse(action, name, `at most ${most}`, value);
}

/**
 * Makes the feature that gives the game's scene tone mapping, exposure and bloom. It needs
 * `installRender()`. Change the settings later through the {@linkcode PostProcessing} resource.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { installPostProcessing, PostProcessing } from "@basalt/render/effects";
 *
 * const post = installPostProcessing({ toneMapping: "neutral", bloom: true });
 * using game = Game.boot({ features: [installRender(), post] });
 * game.world.resource(PostProcessing).exposure = 1.5;
 * ```
 */
export function installPostProcessing(options: PostProcessingOptions = {}): Feature {
  const { toneMapping, exposure, bloom } = new PostProcessing(options);
  const settings = { toneMapping, exposure, bloom };
  const install: Feature = (game) => {
    game.world.insert(new PostProcessing(settings));
    game.addSystem(Schedules.startup, applyPostProcessing, { transient: true });
  };
  return oncePerGame(install, { name: "post-processing", options: settings });
}

function applyPostProcessing(world: World): void {
  checkHasStage("install post-processing", world);
  world.resource(PostProcessing).applyTo(world.resource(Stage).scene);
}
