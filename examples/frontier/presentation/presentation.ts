/** Frontier's look and sound. It only reads the rules' state and events, so it changes no digest. */
import { installAudio } from "@basalt/audio";
import type { Feature } from "@basalt/core";
import { installRender } from "@basalt/render";
import { installParticles } from "@basalt/render/effects";
import { installVoxelRender } from "@basalt/render/voxel";
import { installViewCamera } from "../../common/framing.ts";
import { installAnimation } from "./animation.ts";
import { type FrontierAssets, loadAssets } from "./assets.ts";
import { installSounds } from "./audio.ts";
import { installEffects } from "./effects.ts";
import { installFigures } from "./figures.ts";
import { installSky } from "./sky.ts";
import { installView } from "./view.ts";
import { Viewpoint } from "./viewpoint.ts";

export { type FrontierAssets, loadAssets, Viewpoint };

export interface PresentationOptions {
  /** Whose eyes to look through. To change it later, set the `Viewpoint` resource. */
  readonly seat?: number;
  /** Whether this game is a server's client. */
  readonly isOnline?: boolean;
  /** In metres. By default 128. */
  readonly viewDistance?: number;
  /** How many workers mesh the terrain. By default two on a page, and none under Deno. */
  readonly workers?: number;
}

function startWorker(): Worker {
  return new Worker(new URL("./chunk_worker.ts", import.meta.url), { type: "module" });
}

/** The features that show the game, to list after those of `frontier`. */
export function presentation(
  { graphics, sounds }: FrontierAssets,
  options: PresentationOptions = {},
): Feature[] {
  const { seat, isOnline, viewDistance = 128, workers = "document" in globalThis ? 2 : 0 } =
    options;
  return [
    (game) => void game.world.insert(new Viewpoint(seat, isOnline)),
    installRender({ assets: graphics }),
    installVoxelRender({
      viewDistance,
      light: true,
      workers: { count: workers, start: startWorker },
    }),
    installParticles(),
    installAudio({ sounds }),
    installViewCamera,
    installView,
    ...installSky,
    installFigures,
    installAnimation,
    installEffects,
    installSounds,
  ];
}
