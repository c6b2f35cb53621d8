import type { Entity } from "@basalt/core";
import { checkOptions, checkPositive, refuse } from "@basalt/core/support";

/** The largest width or height that every device accepts. */
const MAX_SIDE = 8192;

/** Anything that can show a game, such as a `Viewer` of `@basalt/render`. */
export interface Drawer {
  /** Draws the game as the last frame left it. */
  draw(): void;
  /** Receives the size in whole device pixels, before the first `draw` and after each change. */
  resize(width: number, height: number): void;
  /** Why the last `draw` drew nothing, if it is waiting for something. `play` shows it on the page. */
  readonly notice?: string | undefined;
  /**
   * The entity that is drawn at a point, from (0, 0) at the top left to (1, 1). With it, a click in
   * the picture selects an entity in the inspector.
   */
  entityAt?(x: number, y: number): Entity | undefined;
}

/** Options for {@linkcode runFrames}. */
export interface FrameLoopOptions {
  /** Advances the game by some wall-clock seconds: `(dt) => game.frame(dt)`. */
  readonly advance: (dt: number) => void;
  /** The object that draws the game. */
  readonly view: Drawer;
  /** The element that determines the drawing size. Its size must be set by CSS. */
  readonly element: HTMLElement;
  /** The maximum device pixels per CSS pixel. By default 2. */
  readonly maxPixelRatio?: number;
  /**
   * Receives an error thrown by a frame, which stops the loop. Without it, the error is uncaught.
   */
  readonly onError?: (error: unknown) => void;
}

/**
 * Runs and draws a game in each animation frame. Returns a function that stops the loop. The game
 * does not catch up on time during which the tab was hidden.
 */
export function runFrames(options: FrameLoopOptions): () => void {
  const action = "run frames";
  checkOptions(action, options, ["advance", "view", "element", "maxPixelRatio", "onError"]);
  const { advance, view, element, maxPixelRatio = 2, onError } = options;
  if (typeof advance !== "function") refuse(action, "advance", "a function", advance);
  checkDrawer(action, view);
  checkElement(action, element);
  checkPositive(action, "maxPixelRatio", maxPixelRatio);
  const { ownerDocument } = element;
  const page = ownerDocument.defaultView!;
  let lastTime: number | undefined;
  let size = "";
  let isStopped = false;
  let request = page.requestAnimationFrame(runFrame);

  function runFrame(time: number): void {
    request = page.requestAnimationFrame(runFrame);
    if (ownerDocument.hidden) return;
    const dt = Math.max(0, time - (lastTime ?? time)) / 1000;
    lastTime = time;
    try {
      const isShown = fit();
      advance(dt);
      if (isShown && !isStopped) view.draw();
    } catch (error) {
      stop();
      if (!onError) throw error;
      onError(error);
    }
  }

  /** Runs in each frame, because no event reports a move to a screen with another pixel ratio. */
  function fit(): boolean {
    const { clientWidth, clientHeight } = element;
    if (clientWidth === 0 || clientHeight === 0) return false;
    const ratio = Math.min(
      page.devicePixelRatio,
      maxPixelRatio,
      MAX_SIDE / Math.max(clientWidth, clientHeight),
    );
    const [width, height] = [clientWidth, clientHeight].map((side) =>
      Math.max(1, Math.round(side * ratio))
    );
    if (size !== `${width}x${height}`) view.resize(width, height);
    size = `${width}x${height}`;
    return true;
  }

  function resetTime(): void {
    lastTime = undefined;
  }

  function stop(): void {
    isStopped = true;
    page.cancelAnimationFrame(request);
    ownerDocument.removeEventListener("visibilitychange", resetTime);
  }

  ownerDocument.addEventListener("visibilitychange", resetTime);
  return stop;
}

export function checkElement(action: string, element: HTMLElement): void {
  if (!element?.ownerDocument?.defaultView) {
    refuse(action, "element", "an element of a page", element);
  }
}

export function checkDrawer(action: string, view: Drawer): void {
  if (typeof view?.draw !== "function" || typeof view.resize !== "function") {
    refuse(action, "the view", "an object with draw and resize", view);
  }
}
