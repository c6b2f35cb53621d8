import { type Feature, Schedules } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";
import { SceneSync } from "../../install_render.ts";
import { dressEntities, syncScene } from "../../stage/scene_update.ts";
import { StageInternals } from "../../stage/stage_internals.ts";
import { Daylight } from "./daylight.ts";
import { DaylightScene } from "./daylight_scene.ts";
import { checkDaylightOptions, type DaylightOptions } from "./options.ts";

/**
 * Makes the feature that gives the scene a sky, a sun, a moon, stars, ambient light, fog and a shadow
 * that follows the camera. Its time of day also sets `VoxelMeshes.daylight`, if the game draws blocks.
 * List it after `installRender()`. It adds the {@linkcode Daylight} resource.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { installDaylight } from "@basalt/render/effects";
 *
 * // It starts at 8 in the morning, and a day and a night take ten minutes.
 * const daylight = installDaylight({ time: 8, dayLength: 600 });
 * using game = Game.boot({ features: [installRender(), daylight] });
 * ```
 */
export function installDaylight(options: DaylightOptions = {}): Feature {
  const action = "install daylight";
  checkDaylightOptions(action, options);
  const install: Feature = (game) => {
    const { world } = game;
    if (!world.hasResource(StageInternals)) {
      throw new Error(`Cannot ${action}: it needs installRender() before it among the features`);
    }
    const daylight = world.insert(new Daylight(world, options));
    const scene = new DaylightScene(world.resource(StageInternals), daylight, options);
    const showDaylight = () => scene.update();
    // A camera may be attached by `dress`. Shadow casters and entities' voxel light depend on the lights.
    game.addSystem(Schedules.renderSync, showDaylight, {
      inSet: SceneSync,
      after: dressEntities,
      before: syncScene,
      transient: true,
    }).onRestore(showDaylight);
  };
  return oncePerGame(install, { name: "daylight", options });
}
