import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight } from "../../common/daylight.ts";
import { installEffects } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Breed } from "../creeps/data/components.ts";
import { Spot } from "../shared/components.ts";
import { Bolt, Burst, Shell } from "../towers/data/components.ts";
import { towerDefenseAssets } from "./data/assets.ts";
import { Selection } from "./data/components.ts";
import { WEATHER } from "./data/config.ts";
import { dressCreep, poseCreeps, poseHealthBars } from "./systems/creeps.ts";
import { showBurst, showCreepEnd, showHits, showPurchases } from "./systems/effects.ts";
import { frameField, layOutLand } from "./systems/land.ts";
import { poseSelection, spawnSelection } from "./systems/selection.ts";
import { dressBolt, dressBurst, dressShell, dressSpot, poseTowers } from "./systems/towers.ts";

export { Selection };

/** The features that show the game. Append them to those of `towerDefense`. */
export function presentation(options: DaylightOptions = {}): Feature[] {
  return [
    installRender({ assets: towerDefenseAssets() }),
    installDaylight(WEATHER, options),
    installViewCamera,
    installEffects,
    // Before the dressing, which after a load needs the new level's `Field`.
    installPresentation,
    dress(Spot, dressSpot, { changesWith: ({ tower, tier }) => tower === undefined ? -1 : tier }),
    dress(Breed, dressCreep),
    dress(Bolt, dressBolt),
    dress(Shell, dressShell),
    dress(Burst, dressBurst),
  ];
}

function installPresentation(game: GameBuilder): void {
  game.world.insert(new Selection());
  game.addSystem(Schedules.startup, layOutLand, { transient: true })
    .addSystem(Schedules.startup, spawnSelection, { transient: true })
    .addSystem(Schedules.update, showHits)
    .addSystem(Schedules.update, showPurchases)
    .observe(Breed, { onRemove: showCreepEnd })
    .observe(Burst, { onAdd: showBurst })
    .onRestore(layOutLand);
  addPoses(game, frameField, poseCreeps, poseHealthBars, poseTowers, poseSelection);
}
