import type { Game } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { currentView, setPointerRay } from "@basalt/scene";
import { checkElement } from "../loop/run_frames.ts";
import type { Binding } from "./bind.ts";
import { Gamepads } from "./gamepads.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { Mixer } from "./mixer.ts";
import { Pointers } from "./pointers.ts";

/** Bindings at work on a game. */
export interface AttachedInput {
  /** Reads the gamepads and aims the pointer ray. Call it before each frame, with that frame's `dt`. */
  poll(dt: number): void;
  /** Releases everything, and stops listening. */
  detach(): void;
}

const mixers = new WeakMap<Game, Set<Mixer>>();

/** Reports a source that is a widget, to all the input that is attached to a game. */
export function setScreenLevel(game: Game, source: string, value: number, pointerId: number): void {
  for (const mixer of mixers.get(game) ?? []) mixer.setLevel(source, value, pointerId);
}

/** Puts at rest all the input that is attached to a game. */
export function releaseInput(game: Game): void {
  for (const mixer of mixers.get(game) ?? []) mixer.release();
}

export function checkBindings(action: string, bindings: readonly Binding[]): void {
  if (!Array.isArray(bindings) || !bindings.every((binding) => binding?.links)) {
    refuse(action, "the input", "a list of what bind() gives", bindings);
  }
}

/**
 * Feeds a game from its page's keyboard and gamepads, and from the pointers on `element`, which shows
 * the picture. `play` does this itself.
 */
export function attachInput(
  game: Game,
  element: HTMLElement,
  bindings: readonly Binding[],
): AttachedInput {
  checkElement("attach input", element);
  checkBindings("attach input", bindings);
  const { world } = game, { ownerDocument } = element, page = ownerDocument.defaultView!;
  const listening = new page.AbortController(), { signal } = listening;
  const mixer = new Mixer(world, bindings), gamepads = new Gamepads(page.navigator, mixer);
  const isPlaying = (): boolean => !world.clock.paused;
  const pointingSeats = bindings.filter(({ pointerRay }) => pointerRay).map(({ seat }) => seat);
  // An embedded page may be forbidden even to ask for gamepads.
  const usesPads = bindings.some(({ links }) =>
    links.some(({ source }) => source.startsWith("Pad"))
  );
  /** The ray stays where a press was until a step has seen both. */
  let pressedAtTick: number | undefined;
  let hasFocus = true;

  const pointers = new Pointers(element, mixer, {
    wantsLock: bindings.some(({ pointerLock }) => pointerLock),
    isPlaying,
    onPress() {
      aim();
      pressedAtTick = world.tick;
    },
    signal,
  });

  function aim(): void {
    if (pointingSeats.length === 0) return;
    const { point } = pointers, ray = point && currentView(world)?.screenToRay(...point);
    for (const seat of pointingSeats) setPointerRay(world, ray, seat);
  }

  listenToKeyboard(page, mixer, isPlaying, signal);
  page.addEventListener("blur", () => {
    hasFocus = false;
    mixer.release();
  }, { signal });
  page.addEventListener("focus", () => hasFocus = true, { signal });
  ownerDocument.addEventListener("visibilitychange", () => mixer.release(), { signal });
  const stopWatching = game.watch(({ jumped }) => {
    if (!jumped) return;
    pressedAtTick = undefined;
    mixer.rewrite();
  });
  mixers.set(game, (mixers.get(game) ?? new Set()).add(mixer));
  mixer.rewrite();

  return {
    poll(dt) {
      if (signal.aborted) return;
      if (usesPads && hasFocus && !ownerDocument.hidden) gamepads.poll();
      mixer.advance(dt);
      if (world.tick !== pressedAtTick) aim();
      if (pointers.isLocked && !isPlaying()) ownerDocument.exitPointerLock();
    },
    detach() {
      if (signal.aborted) return;
      listening.abort();
      stopWatching();
      mixers.get(game)!.delete(mixer);
      mixer.release();
      for (const seat of pointingSeats) setPointerRay(world, undefined, seat);
    },
  };
}
