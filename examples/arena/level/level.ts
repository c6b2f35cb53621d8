import { type Feature, Schedules } from "@basalt/core";
import { bakeLevel, type Gltf, installLevels, loadGltf } from "@basalt/render/gltf";
import { SCENE_COMPONENTS } from "./data/scene_components.ts";

/** `base` is the address of the example's folder, or of any file in it. */
export function loadLevel(base: string | URL): Promise<Gltf> {
  return loadGltf("assets/arena.glb", { base });
}

/** The ground and the walls, and the marks that the other features look for. */
export function installLevel(level: Gltf): Feature {
  return (game) => {
    installLevels()(game);
    game.addSystem(
      Schedules.startup,
      (world) => bakeLevel(world, level, { components: SCENE_COMPONENTS }),
      { name: "bakeArena" },
    );
  };
}
