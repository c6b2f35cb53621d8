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
import { Pickup, Player, Rock, Scenery, Shot } from "../shared.ts";
import { showEvents } from "./effects.ts";
import {
  dressPickup,
  dressPlayer,
  dressRock,
  dressShot,
  posePickups,
  posePlayer,
} from "./figures.ts";
import { DAYLIGHT, dressScenery, frameField, layOutLand } from "./land.ts";
import { rockfallAssets } from "./models.ts";
import { installSounds, SOUNDS } from "./sounds.ts";

export interface PresentationOptions extends DaylightOptions {
  /** What `loadExampleSounds(SOUNDS)` gave. Without it the game is silent. */
  readonly sounds?: Sounds;
}

/** The features that show the game. Append them to those of `rockfall`. */
export function presentation({ sounds, ...daylight }: PresentationOptions = {}): Feature[] {
  return [
    installRender({ assets: rockfallAssets() }),
    installDaylight({ ...DAYLIGHT, ...daylight }),
    installViewCamera,
    installParticles(),
    installPostProcessing({ toneMapping: "neutral", exposure: 1.15 }),
    installAudio({ sounds: sounds ?? SOUNDS }),
    installSounds,
    dress(Scenery, dressScenery),
    dress(Player, dressPlayer),
    dress(Rock, dressRock),
    dress(Shot, dressShot),
    dress(Pickup, dressPickup),
    installPresentation,
  ];
}

function installPresentation(game: GameBuilder): void {
  game.addSystem(Schedules.startup, layOutLand, { transient: true })
    .addSystem(Schedules.update, showEvents);
  addPoses(game, frameField, posePlayer, posePickups);
}
