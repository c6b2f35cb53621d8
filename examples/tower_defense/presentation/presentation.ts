import { installAudio, type Sounds } from "@basalt/audio";
import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import {
  type DaylightOptions,
  installDaylight,
  installParticles,
  installPostProcessing,
} from "@basalt/render/effects";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Breed } from "../creeps.ts";
import { Spot } from "../shared.ts";
import { Bolt, Burst, Shell } from "../towers.ts";
import { dressCreep, poseCreeps, poseHealthBars } from "./creeps.ts";
import { showBurst, showCreepEnd, showHits, showPurchases } from "./effects.ts";
import { DAYLIGHT, frameField, layOutLand } from "./land.ts";
import { towerDefenseAssets } from "./models.ts";
import { installSounds, SOUNDS } from "./sounds.ts";
import {
  dressBolt,
  dressShell,
  dressSpot,
  poseSelection,
  poseTowers,
  Selection,
  spawnSelection,
} from "./towers.ts";

export interface PresentationOptions extends DaylightOptions {
  /** What `loadExampleSounds(SOUNDS)` gave. Without it the game is silent. */
  readonly sounds?: Sounds;
}

/** The features that show the game. Append them to those of `towerDefense`. */
export function presentation({ sounds, ...daylight }: PresentationOptions = {}): Feature[] {
  return [
    installRender({ assets: towerDefenseAssets() }),
    installDaylight({ ...DAYLIGHT, ...daylight }),
    installViewCamera,
    installParticles(),
    installPostProcessing({ toneMapping: "neutral", exposure: 1.15 }),
    installAudio({ sounds: sounds ?? SOUNDS }),
    installSounds,
    // Before the dressing, which after a load needs the new level's `Field`.
    installPresentation,
    dress(Spot, dressSpot, { changesWith: ({ tower, tier }) => tower === undefined ? -1 : tier }),
    dress(Breed, dressCreep),
    dress(Bolt, dressBolt),
    dress(Shell, dressShell),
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
