import type { Game } from "@basalt/core";
import { checkOptions, checkPositive, refuse } from "@basalt/core/support";
import { checkBindings } from "../input/attach_input.ts";
import { GameMount } from "./game_mount.ts";
import { checkHistoryOption } from "./history.ts";
import type { PlayOptions } from "./play_options.ts";

/** A game on a page. */
export interface Playing<Device> {
  /** The game that is running, which a later `play` replaces. */
  readonly game: Game;
  /** The device that `open` returned. */
  readonly device: Device;
  /** Removes the game from the page, and disposes the game and the device. */
  stop(): Promise<void>;
}

const mounts = new WeakMap<HTMLElement, GameMount<unknown>>();

/**
 * Puts a game on the page, with a canvas, the frame loop, input, the HUD and the inspector. Calling
 * it again with the same root carries the state over into the new game and keeps the device. That
 * is how code edits reach a running game.
 */
export async function play<Device>(options: PlayOptions<Device>): Promise<Playing<Device>> {
  const action = "play";
  checkOptions(action, options, [
    "game",
    "open",
    "view",
    "hud",
    "input",
    "root",
    "inspector",
    "record",
    "history",
    "maxPixelRatio",
  ]);
  if (typeof document === "undefined") {
    throw new Error(
      "Cannot play: there is no page. Serve the game with @basalt/dev, and open it in a browser",
    );
  }
  const { game, open, view, input = [], root = document.body, maxPixelRatio = 2 } = options;
  if (typeof game?.watch !== "function") refuse(action, "game", "a Game", game);
  if (typeof open !== "function") refuse(action, "open", "a function, such as openDevice", open);
  if (typeof view !== "function") {
    refuse(action, "view", "a function of the game and the device", view);
  }
  if (typeof options.hud === "function") {
    refuse(action, "hud", "an element, such as <Hud />", options.hud);
  }
  if (typeof root?.append !== "function") refuse(action, "root", "an element", root);
  checkBindings(action, input);
  checkHistoryOption(action, options.history);
  checkPositive(action, "maxPixelRatio", maxPixelRatio);

  const mount = mounts.get(root) as GameMount<Device> | undefined ??
    new GameMount<Device>(root, () => mounts.delete(root));
  mounts.set(root, mount as GameMount<unknown>);
  await mount.play(options);
  return mount;
}
