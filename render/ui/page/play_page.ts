import { Game, type GameOptions } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import type { Drawer } from "../loop/run_frames.ts";
import { play, type Playing } from "../shell/play.ts";
import type { PlayOptions } from "../shell/play_options.ts";
import { pageSeed } from "./page_seed.ts";

/** Options for {@linkcode playPage}: those of `play`, with features in place of a game. */
export interface PageOptions<Device> extends Omit<PlayOptions<Device>, "game" | "view"> {
  /** What the game is made of, as for `Game.boot`. */
  readonly features: NonNullable<GameOptions["features"]>;
  /** The class that shows a game on the device: `Viewer`, from `@basalt/render`. */
  readonly viewer: new (game: Game, device: Device) => Drawer;
}

/**
 * Boots a game with the {@linkcode pageSeed}, and puts it on the page with {@linkcode play}.
 *
 * ```ts ignore
 * import { openDevice } from "@basalt/backend";
 * import { installRender, Viewer } from "@basalt/render";
 * import { playPage } from "@basalt/ui";
 *
 * await playPage({ features: [installRender()], open: openDevice, viewer: Viewer });
 * ```
 */
export async function playPage<Device>(options: PageOptions<Device>): Promise<Playing<Device>> {
  const action = "play";
  if (typeof options !== "object" || !options) refuse(action, "the options", "an object", options);
  const { features, viewer: Viewer, ...playOptions } = options;
  if (!Array.isArray(features)) refuse(action, "features", "a list", features);
  if (typeof Viewer !== "function" || !Viewer.prototype) {
    refuse(action, "viewer", "a class, such as Viewer", Viewer);
  }
  for (const name of ["game", "view", "seed"]) {
    if (name in playOptions) {
      throw new TypeError(`Cannot play: playPage has no option "${name}". Use Game.boot and play`);
    }
  }
  const game = Game.boot({ features, seed: pageSeed() });
  return await play({ ...playOptions, game, view: (game, device) => new Viewer(game, device) });
}
