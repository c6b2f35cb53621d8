/** Turns a press on a game's picture into the selection of an entity. */
import type { Entity, Game } from "@basalt/core";
import type { Drawer } from "../loop/run_frames.ts";

interface Picture {
  readonly canvas: HTMLElement;
  readonly view: Drawer;
}

const pictures = new WeakMap<Game, Picture>();

/** Tells the inspector where a game is drawn, and by which view. */
export function setPicture(game: Game, canvas: HTMLElement, view: Drawer): void {
  pictures.set(game, { canvas, view });
}

/**
 * Keeps presses on the picture from the game, if its view can find entities. `onPress` receives a
 * function that finds the entity under a press. Returns a function that stops listening.
 */
export function interceptPresses(
  game: Game,
  onPress: (findEntity: () => Entity | undefined) => void,
): () => void {
  const page = document.defaultView!;
  function pictureUnder(event: Event): Picture | undefined {
    const picture = pictures.get(game);
    const isOnCanvas = event.composedPath()[0] === picture?.canvas;
    return isOnCanvas && picture.view.entityAt ? picture : undefined;
  }

  function intercept(event: MouseEvent): void {
    const picture = pictureUnder(event);
    if (!picture) return;
    const { canvas, view } = picture;
    event.stopPropagation();
    if (event.type !== "pointerdown" || event.button > 0) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    onPress(() => view.entityAt!((event.clientX - left) / width, (event.clientY - top) / height));
  }

  /** A tap may unfold the panels under the finger, where its click would press a button. */
  function preventClick(event: TouchEvent): void {
    if (event.cancelable && pictureUnder(event)) event.preventDefault();
  }

  const listening = new page.AbortController();
  const options = { capture: true, signal: listening.signal };
  page.addEventListener("touchend", preventClick, options);
  // A release still reaches the game, which may have seen its press before the inspector opened.
  for (const type of ["pointerdown", "mousedown", "click"] as const) {
    page.addEventListener(type, intercept, options);
  }
  return () => listening.abort();
}
