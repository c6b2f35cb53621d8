import { type Feature, type GameBuilder, Schedules } from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { installVoxelRender } from "@basalt/render/voxel";
import { type DaylightOptions, installDaylight } from "../../common/daylight.ts";
import { installEffects } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { Crate } from "../crates/data/components.ts";
import { Player } from "../players/data/components.ts";
import { MAX_SEATS } from "../shared/seats.ts";
import { Walker } from "../walkers/data/components.ts";
import { sandboxAssets } from "./data/assets.ts";
import { Viewpoint } from "./data/components.ts";
import { WEATHER } from "./data/config.ts";
import { showEdits } from "./systems/effects.ts";
import { dressCrate, dressPlayer, dressWalker, poseFigures } from "./systems/figures.ts";
import { layOutSurroundings } from "./systems/surroundings.ts";
import { poseCamera, poseHighlight, spawnHighlight } from "./systems/view.ts";

export { Viewpoint };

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
    installDaylight(WEATHER, daylight),
    installViewCamera,
    installEffects,
    dress(Player, dressPlayer),
    dress(Walker, dressWalker),
    dress(Crate, dressCrate),
    (game) => installPresentation(game, seat),
  ];
}

function installPresentation(game: GameBuilder, seat: number | undefined): void {
  game.world.insert(new Viewpoint(seat));
  game.addSystem(Schedules.startup, layOutSurroundings, { transient: true })
    .addSystem(Schedules.startup, spawnHighlight, { transient: true })
    .addSystem(Schedules.update, showEdits);
  addPoses(game, poseCamera, poseHighlight, poseFigures);
}
