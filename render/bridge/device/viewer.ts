import type { Entity, Game } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { Interpolation, View, viewCamera } from "@basalt/scene";
import { Stage } from "../stage/stage.ts";
import { StageInternals } from "../stage/stage_internals.ts";
import type { GraphicsDevice } from "./graphics_device.ts";

const NO_CAMERA =
  "Nothing is drawn: the game has no camera. Spawn an entity with a Transform and a Camera";

/** Draws a game's view on a device. It owns neither, and outlasts the game's restarts. */
export class Viewer {
  /** What it draws. */
  readonly game: Game;
  /** What it draws on. */
  readonly device: GraphicsDevice;
  #isWaitingForCamera = false;

  /** The game must have `installRender()` among its features. */
  constructor(game: Game, device: GraphicsDevice) {
    const action = "view a game";
    if (!game?.world) refuse(action, "the game", "a Game", game);
    checkNotDisposed(action, game);
    if (!game.world.hasResource(Stage)) {
      throw new Error(`Cannot ${action}: it needs installRender() among its features`);
    }
    if (typeof device?.render !== "function") {
      refuse(action, "the device", "what openDevice gave, awaited", device);
    }
    this.game = game;
    this.device = device;
  }

  /** Why the last `draw` drew nothing, if it did not. `play` shows it on the page. */
  get notice(): string | undefined {
    return this.#isWaitingForCamera ? NO_CAMERA : undefined;
  }

  /**
   * Draws the scene as the last frame left it, and gives the `View` the device's aspect. While the
   * world has no camera it leaves the picture as it is, and warns once on the console.
   */
  draw(): void {
    checkNotDisposed("draw", this.game);
    if (this.#fitView()) this.game.present();
    const wasWaiting = this.#isWaitingForCamera;
    this.#isWaitingForCamera = viewCamera(this.game.world) === undefined;
    if (!this.#isWaitingForCamera) this.#render();
    else if (!wasWaiting) console.warn(NO_CAMERA);
  }

  /**
   * Draws the game exactly as it is now, with no interpolation and no work deferred: for a screenshot.
   * Afterwards the scene is as a frame shows it again. Throws if the world has no camera.
   */
  drawStill(): void {
    checkNotDisposed("draw", this.game);
    const { world } = this.game;
    const internals = world.resource(StageInternals);
    const interpolation = world.resource(Interpolation);
    const { enabled } = interpolation;
    const view = world.resource(View);
    const { aspect } = view;
    this.#fitView();
    interpolation.enabled = false;
    internals.isStill = true;
    try {
      this.game.present();
      this.#render();
    } finally {
      interpolation.enabled = enabled;
      view.aspect = aspect;
      internals.isStill = false;
    }
    this.game.present();
  }

  /**
   * The entity that `Stage.pick` finds at a point, from (0, 0) at the top left to (1, 1). The
   * inspector calls it for a click in the picture.
   */
  entityAt(x: number, y: number): Entity | undefined {
    checkNotDisposed("pick", this.game);
    return this.game.world.resource(Stage).pick(x, y)?.entity;
  }

  /** Changes the device's size, in pixels. */
  resize(width: number, height: number): void {
    this.device.resize(width, height);
  }

  #render(): void {
    this.game.world.resource(StageInternals).syncLate();
    const { scene, camera } = this.game.world.resource(Stage);
    this.device.render(scene, camera);
  }

  /** Says whether the aspect changed, as it does at first. */
  #fitView(): boolean {
    const view = this.game.world.resource(View);
    const { aspect } = view;
    view.aspect = this.device.width / this.device.height;
    return view.aspect !== aspect;
  }
}

function checkNotDisposed(action: string, game: Game): void {
  if (game.disposed) throw new Error(`Cannot ${action}: the game was disposed`);
}
