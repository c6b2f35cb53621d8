import type { Game } from "@basalt/core";
import type { Binding } from "../input/bind.ts";
import type { Drawer } from "../loop/run_frames.ts";
import type { Content } from "../read/content.ts";

/** Options for `play`. */
export interface PlayOptions<Device> {
  /** The game. It is disposed when it is replaced or stopped. */
  readonly game: Game;
  /** Opens what draws on the canvas, once for the page: `openDevice`. */
  readonly open: (options: { readonly canvas: HTMLCanvasElement }) => Device | Promise<Device>;
  /** Makes what shows a game on that device: `(game, device) => new Viewer(game, device)`. */
  readonly view: (game: Game, device: Device) => Drawer;
  /** The widgets over the picture. */
  readonly hud?: Content;
  /** What `bind` gave. */
  readonly input?: readonly Binding[];
  /** The element to fill. By default the whole window. */
  readonly root?: HTMLElement;
  /** Whether the Backquote key opens the inspector, as it does by default. */
  readonly inspector?: boolean;
  /** Whether to record from the start, and from each load or restart, for the inspector to download. */
  readonly record?: boolean;
  /** The most device pixels for each CSS pixel. By default 2. */
  readonly maxPixelRatio?: number;
}
