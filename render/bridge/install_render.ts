import { type Feature, Schedules, type SystemSet, systemSet } from "@basalt/core";
import { checkOptions, oncePerGame, refuse } from "@basalt/core/support";
import { installDebugDraw, installInterpolation, View } from "@basalt/scene";
import { animate, Animations } from "./animation/animator.ts";
import { Assets, storeOf } from "./assets/assets.ts";
import { refuseBareObjects } from "./node/bare_objects.ts";
import { NodeRef } from "./node/node_ref.ts";
import { Stage } from "./stage/stage.ts";
import { StageInternals } from "./stage/stage_internals.ts";
import { dressEntities, rebuildOnRestore, syncScene } from "./stage/scene_update.ts";
import { Scene } from "./three.ts";

/** Options for {@linkcode installRender}. */
export interface InstallRenderOptions {
  /** What renderables' keys name. By default the built-in assets alone. */
  readonly assets?: Assets;
}

/** Where, within `renderSync`, entities are dressed and animated and the scene is brought up to date. */
export const SceneSync: SystemSet = systemSet("SceneSync");

/**
 * Makes the feature that keeps a `THREE.Scene` in step with the world. The scene, the `Stage` and the
 * `Assets` are resources. It brings `installInterpolation()`, `installDebugDraw()` and a `View` with it.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 *
 * using game = Game.boot({ features: [installRender()] });
 * game.world.resource(THREE.Scene).add(new THREE.HemisphereLight(0xffffff, 0x444444, 3));
 * ```
 */
export function installRender(options: InstallRenderOptions = {}): Feature {
  const action = "install rendering";
  checkOptions(action, options, ["assets"]);
  const { assets = new Assets() } = options;
  if (!(assets instanceof Assets)) refuse(action, "assets", "an Assets table", assets);
  const install: Feature = (game) => {
    const { world } = game;
    installInterpolation()(game);
    installDebugDraw()(game);
    if (!world.hasResource(View)) world.insert(new View());

    const internals = world.insert(
      new StageInternals(world, storeOf(assets), options.assets === undefined),
    );
    internals.attach();
    world.insert(new Animations());
    game.register({ "three.Scene": { type: Scene, transient: true } })
      .observe(NodeRef, {
        onAdd: (_world, entity, ref) => internals.mounts.mount(entity, ref),
        onRemove: (_world, entity) => internals.mounts.unmount(entity),
      })
      .onRestore(() => internals.mounts.dropOrphans());
    rebuildOnRestore(game);
    refuseBareObjects(game);
    for (const resource of [assets, internals.scene, new Stage(world)]) world.insert(resource);
    for (const system of [dressEntities, animate, syncScene]) {
      game.addSystem(Schedules.renderSync, system, { inSet: SceneSync, transient: true });
    }
  };
  return oncePerGame(install, { name: "rendering", options: { assets: options.assets } });
}
