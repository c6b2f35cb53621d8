import type { Game } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { currentView, setPointerRay } from "@basalt/scene";
import { checkElement } from "../loop/run_frames.ts";
import type { Binding } from "./bind.ts";
import { Gamepads } from "./gamepads.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { Mixer } from "./mixer.ts";
import { Pointers } from "./pointers.ts";

/** Input bindings that are attached to a game. */
export interface AttachedInput {
  /** Reads the gamepads and updates the pointer ray. Call it before each frame, with its `dt`. */
  poll(dt: number): void;
  /** Releases everything, and stops listening. */
  detach(): void;
}

const mixers = new WeakMap<Game, Set<Mixer>>();
const blockCounts = new WeakMap<Game, number>();

/** Sets the level of an on-screen control in all the input that is attached to a game. */
export function setScreenLevel(game: Game, source: string, value: number, pointerId: number): void {
  for (const mixer of mixers.get(game) ?? []) mixer.setLevel(source, value, pointerId);
}

/** Releases all the input that is attached to a game. */
export function releaseInput(game: Game): void {
  for (const mixer of mixers.get(game) ?? []) mixer.release();
}

/** Whether any input that is attached to a game reads a source. */
export function isBound(game: Game, source: string): boolean {
  return [...mixers.get(game) ?? []].some((mixer) => mixer.uses(source));
}

/** Whether the player has used a bound control since the last call. */
export function takeInputUse(game: Game): boolean {
  let wasUsed = false;
  for (const mixer of mixers.get(game) ?? []) {
    wasUsed ||= mixer.wasUsed;
    mixer.wasUsed = false;
  }
  return wasUsed;
}

/** Blocks all input to a game. Returns a function that removes the block. */
export function blockInput(game: Game): () => void {
  function count(change: number): void {
    blockCounts.set(game, (blockCounts.get(game) ?? 0) + change);
    if (game.disposed) return;
    for (const mixer of mixers.get(game) ?? []) mixer.isBlocked = isInputBlocked(game);
  }
  count(1);
  return () => count(-1);
}

export function isInputBlocked(game: Game): boolean {
  return (blockCounts.get(game) ?? 0) > 0;
}

export function checkBindings(action: string, bindings: readonly Binding[]): void {
  if (!Array.isArray(bindings) || !bindings.every((binding) => binding?.links)) {
    refuse(action, "the input", "a list of what bind() gives", bindings);
  }
}

/**
 * Connects a game to the page's keyboard and gamepads, and to the pointers on `element`, which is
 * usually the canvas. `play` calls this for you.
 */
export function attachInput(
  game: Game,
  element: HTMLElement,
  bindings: readonly Binding[],
): AttachedInput {
  checkElement("attach input", element);
  checkBindings("attach input", bindings);
  const { world } = game;
  const { ownerDocument } = element;
  const page = ownerDocument.defaultView!;
  const listening = new page.AbortController();
  const { signal } = listening;
  const mixer = new Mixer(world, bindings);
  /**
   * Whether the last frame polled the gamepads. If not, a button that is down is not a new press.
   */
  let hasPolledPads = false;
  const gamepads = new Gamepads(page.navigator, {
    setLevel: (...level) => hasPolledPads ? mixer.setLevel(...level) : mixer.setHeldLevel(...level),
  });
  const isPlaying = (): boolean => !world.clock.paused && !mixer.isBlocked;
  const pointingSeats = bindings.filter(({ pointerRay }) => pointerRay).map(({ seat }) => seat);
  const usesPads = bindings.some(({ links }) =>
    links.some(({ source }) => source.startsWith("Pad"))
  );
  /** The ray stays at the position of a press until a step has latched both. */
  let pressedAtTick: number | undefined;
  let hasFocus = true;

  const pointers = new Pointers(element, mixer, {
    wantsLock: bindings.some(({ pointerLock }) => pointerLock),
    isPlaying,
    onPress() {
      updatePointerRay();
      pressedAtTick = world.tick;
    },
    signal,
  });

  function updatePointerRay(): void {
    if (pointingSeats.length === 0) return;
    const { point } = pointers;
    const ray = point && currentView(world)?.screenToRay(...point);
    for (const seat of pointingSeats) setPointerRay(world, ray, seat);
  }

  listenToKeyboard(page, mixer, isPlaying, signal);
  page.addEventListener("blur", () => {
    hasFocus = hasPolledPads = false;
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
  mixer.isBlocked = isInputBlocked(game);
  mixer.rewrite();

  return {
    poll(dt) {
      if (signal.aborted) return;
      const readsPads = usesPads && hasFocus && !ownerDocument.hidden;
      if (readsPads) gamepads.poll();
      hasPolledPads = readsPads;
      mixer.advance(dt);
      if (world.tick !== pressedAtTick) updatePointerRay();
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
