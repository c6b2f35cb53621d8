import { type Feature, Phases } from "@basalt/core";
import { oncePerGame, useKernels } from "@basalt/core/support";
import {
  CullState,
  installTransforms,
  Renderable,
  Transform,
  View,
  WorldTransform,
} from "@basalt/scene";
import { decideActivity } from "./activity.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import { type CullingOptions, settingsOf } from "./settings.ts";
import { decideVisibility } from "./visibility.ts";

/**
 * Makes the feature that keeps `CullState` up to date: `isActive` at the start of each fixed step,
 * from the simulation's cameras, and `isVisible` before `renderSync` in each frame, from the view.
 * It brings `installTransforms()` and a `View` with it. Listing it twice with equal options is harmless.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installCulling } from "@basalt/culling";
 * import { Camera, CullState, Transform } from "@basalt/scene";
 * import { assertFalse } from "@std/assert";
 *
 * using game = Game.boot({ features: [installCulling({ activeDistance: 10 })] });
 * game.world.spawn([Transform, Camera.perspective()]);
 * const behind = game.world.spawn([Transform({ z: 20 }), CullState]);
 * game.step();
 * assertFalse(game.world.get(behind, CullState).isActive);
 * ```
 */
export function installCulling(options: CullingOptions = {}): Feature {
  const settings = settingsOf(options);
  const install: Feature = (game) => {
    installTransforms()(game);
    useKernels(game.world, KERNEL_WASM, [Transform, WorldTransform, Renderable, CullState]);
    if (!game.world.hasResource(View)) game.world.insert(new View());
    game.addSystem(Phases.activation, (world) => decideActivity(world, settings), {
      name: "decideActivity",
    }).addSystem(Phases.visibility, (world) => decideVisibility(world, settings), {
      name: "decideVisibility",
    });
  };
  return oncePerGame(install, { name: "culling", options: settings });
}
