import type { Game } from "@basalt/core";
import type { Binding } from "../input/bind.ts";
import type { Drawer } from "../loop/run_frames.ts";
import type { Content } from "../read/content.ts";

/** Options for `play`. */
export interface PlayOptions<Device> {
  /** The game. It is disposed when it is replaced or stopped. */
  readonly game: Game;
  /** Opens the device that draws on the canvas, such as `openDevice`. Called once for each root. */
  readonly open: (options: { readonly canvas: HTMLCanvasElement }) => Device | Promise<Device>;
  /** Creates the object that draws the game: `(game, device) => new Viewer(game, device)`. */
  readonly view: (game: Game, device: Device) => Drawer;
  /** The widgets shown over the canvas. */
  readonly hud?: Content;
  /** The input bindings, created by `bind`. */
  readonly input?: readonly Binding[];
  /** The element to fill. By default the whole window. */
  readonly root?: HTMLElement;
  /** Whether the Backquote key opens the inspector. By default true. */
  readonly inspector?: boolean;
  /**
   * Whether to record from the start, and again after each load or restart. The inspector can
   * download the recording.
   */
  readonly record?: boolean;
  /**
   * Whether to keep the game's recent past, or the limits for `game.keepHistory`. By default it is
   * kept under `serve`, and not in a built site. A game that cannot keep it runs without.
   */
  readonly history?: boolean | { readonly seconds?: number; readonly maxBytes?: number };
  /** The maximum device pixels per CSS pixel. By default 2. */
  readonly maxPixelRatio?: number;
}
