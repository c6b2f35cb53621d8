import { type Feature, type GameBuilder, Phases } from "@basalt/core";
import { useKernels } from "@basalt/core/support";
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
import { type CullingOptions, type Settings, settingsOf } from "./settings.ts";
import { decideVisibility } from "./visibility.ts";

// Each boot and each restart has a builder of its own.
const installed = new WeakMap<GameBuilder, Settings>();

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
  return (game) => {
    const earlier = installed.get(game);
    if (earlier) return checkSame(earlier, settings);
    installed.set(game, settings);
    installTransforms()(game);
    useKernels(game.world, KERNEL_WASM, [Transform, WorldTransform, Renderable, CullState]);
    if (!game.world.hasResource(View)) game.world.insert(new View());
    game.addSystem(Phases.activation, (world) => decideActivity(world, settings), {
      name: "decideActivity",
    }).addSystem(Phases.visibility, (world) => decideVisibility(world, settings), {
      name: "decideVisibility",
    });
  };
}

/** Letting either one win would make the order of the features matter. */
function checkSame(earlier: Settings, later: Settings): void {
  const names = Object.keys(earlier) as (keyof Settings)[];
  if (names.every((name) => earlier[name] === later[name])) return;
  throw new Error(
    "Cannot install culling: the game already has it, with other options. List it once",
  );
}
