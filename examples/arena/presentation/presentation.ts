import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { type Assets, dress, installRender, NodeRef } from "@basalt/render";
import { type Gltf, showLevel } from "@basalt/render/gltf";
import { type DaylightOptions, installDaylight } from "../../common/daylight.ts";
import { installEffects } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Fighter, Limb } from "../shared/fighter.ts";
import { Brazier } from "../shared/progress.ts";
import { loadModels, paint } from "./data/assets.ts";
import { Framing } from "./data/components.ts";
import { WEATHER } from "./data/config.ts";
import { followHero, poseCamera, setStage } from "./systems/camera.ts";
import { dressBrazier, poseFlames, showBlows } from "./systems/effects.ts";
import { animateFighters, dressFighter, dressLimb, poseMarks } from "./systems/fighters.ts";

export { loadModels };

/** The features that show the game. Append them to those of `arena`. `assets` is what `loadModels` gave. */
export function presentation(
  level: Gltf,
  assets: Assets,
  options: DaylightOptions = {},
): Feature[] {
  return [
    installRender({ assets }),
    installDaylight(WEATHER, options),
    installViewCamera,
    installEffects,
    showLevel(level, (object, { name }) => NodeRef(paint(object, assets, name !== "Ground"))),
    dress(Fighter, dressFighter),
    dress(Limb, dressLimb),
    dress(Brazier, dressBrazier),
    installPresentation,
  ];
}

function installPresentation(game: GameBuilder): void {
  game.world.insert(new Framing());
  game.addSystem(Schedules.startup, setStage, { transient: true })
    .addSystem(Schedules.update, followHero)
    .addSystem(Schedules.update, showBlows)
    .addSystem(Schedules.update, animateFighters);
  addPoses(game, poseCamera, poseMarks, poseFlames);
}
