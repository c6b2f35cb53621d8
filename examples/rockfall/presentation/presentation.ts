import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight } from "../../common/daylight.ts";
import { installEffects } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Pickup, Player, Rock, Scenery, Shot } from "../shared/components.ts";
import { rockfallAssets } from "./data/assets.ts";
import { WEATHER } from "./data/config.ts";
import { showEvents } from "./systems/effects.ts";
import { dressScenery, frameField, layOutLand } from "./systems/land.ts";
import { dressPickup, posePickups } from "./systems/pickups.ts";
import { dressPlayer, posePlayer } from "./systems/player.ts";
import { dressRock, dressShot } from "./systems/projectiles.ts";

/** The features that show the game. Append them to those of `rockfall`. */
export function presentation(options: DaylightOptions = {}): Feature[] {
  return [
    installRender({ assets: rockfallAssets() }),
    installDaylight(WEATHER, options),
    installViewCamera,
    installEffects,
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
