import { type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { installRender } from "@basalt/render";
import { type DaylightOptions, installDaylight } from "@basalt/render/effects";
import { installVoxelRender } from "@basalt/render/voxel";
import { installEffects, scatter } from "../../common/effects.ts";
import { addPoses, installViewCamera } from "../../common/framing.ts";
import { CommandObeyed, Dig, MAX_SEATS } from "../events.ts";
import { sandboxAssets } from "./assets.ts";
import { dressCrates, dressPlayers, dressWalkers, poseFigures } from "./figures.ts";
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
    installEffects,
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
    .addSystem(Schedules.update, showEdits);
  addPoses(game, poseCamera, poseHighlight, poseFigures);
}

/** Rubble flies from a dug block, and dust from the top of a new one. */
function showEdits(world: World): void {
  for (const { command } of world.events(CommandObeyed)) {
    const [x, y, z] = command.voxel;
    if (command instanceof Dig) {
      scatter(world, [x + 0.5, y + 0.5, z + 0.5], {
        color: 0x9c8468,
        count: 12,
        size: 0.2,
        speed: 2.8,
      });
    } else {
      const dust = { kind: "smoke", color: 0xf4ecdc, count: 6, size: 0.28, speed: 1.2 } as const;
      scatter(world, [x + 0.5, y + 0.9, z + 0.5], dust);
    }
  }
}
