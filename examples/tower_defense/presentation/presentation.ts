import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight } from "@basalt/render/effects";
import { installEffects } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Breed } from "../creeps.ts";
import { Spot } from "../shared.ts";
import { Bolt, Burst, Shell } from "../towers.ts";
import { dressCreep, poseCreeps, poseHealthBars } from "./creeps.ts";
import { showBurst, showCreepEnd, showHits, showPurchases } from "./effects.ts";
import { DAYLIGHT, frameField, layOutLand } from "./land.ts";
import { towerDefenseAssets } from "./models.ts";
import {
  dressBolt,
  dressBurst,
  dressShell,
  dressSpot,
  poseSelection,
  poseTowers,
  Selection,
  spawnSelection,
} from "./towers.ts";

/** The features that show the game. Append them to those of `towerDefense`. */
export function presentation(options: DaylightOptions = {}): Feature[] {
  return [
    installRender({ assets: towerDefenseAssets() }),
    installDaylight({ ...DAYLIGHT, ...options }),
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
