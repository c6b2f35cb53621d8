import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight, installParticles } from "@basalt/render/effects";
import { installVoxelRender } from "@basalt/render/voxel";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { MAX_SEATS } from "../events.ts";
import { sandboxAssets } from "./assets.ts";
import { showEdits, showMoves } from "./effects.ts";
import { dressCrates, dressPlayers, dressWalkers, poseFigures } from "./figures.ts";
import { findMoves, installMotion } from "./motion.ts";
import { layOutSea } from "./sea.ts";
import { poseCamera, poseHighlight, spawnHighlight, Viewpoint } from "./view.ts";

export interface PresentationOptions extends DaylightOptions {
  /** Whose eyes to look through. While that seat has no player, the camera shows the whole world. */
  readonly seat?: number;
}

/** The features that show the game. Append them to those of `sandbox`. */
export function presentation({ seat, ...daylight }: PresentationOptions = {}): Feature[] {
  if (seat !== undefined && !(Number.isInteger(seat) && seat >= 0 && seat < MAX_SEATS)) {
    throw new RangeError(
      `Cannot look from seat ${seat}: there is none. Give a whole number from 0 to ${
        MAX_SEATS - 1
      }`,
    );
  }
  return [
    installRender({ assets: sandboxAssets() }),
    installVoxelRender(),
    installDaylight(daylight),
    installViewCamera,
    installParticles(),
    installMotion,
    dressPlayers,
    dressWalkers,
    dressCrates,
    (game) => installPresentation(game, seat),
  ];
}

function installPresentation(game: GameBuilder, seat: number | undefined): void {
  game.world.insert(new Viewpoint(seat));
  game.addSystem(Schedules.startup, layOutSea, { transient: true })
    .addSystem(Schedules.startup, spawnHighlight, { transient: true })
    .addSystem(Schedules.update, showEdits)
    .addSystem(Schedules.update, showMoves, { after: findMoves });
  addPoses(game, poseCamera, poseHighlight, poseFigures);
}
