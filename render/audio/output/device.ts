/**
 * A browser lets a context run only after a **gesture**: a click, a tap or a key press. This file
 * waits for one, and suspends the context while the tab is hidden.
 *
 * @module
 */
import { refuse } from "@basalt/core/support";
import { type AudioContext, type BaseAudioContext, platform } from "./web_audio.ts";

/** Which of these counts as a gesture depends on the browser and on the kind of pointer. */
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];
/** A context takes a moment to start. Sounds wait this long for it, so the first click is heard. */
const STARTING_MILLISECONDS = 500;
/** The page's one context is a global, so that it outlasts a restart and a hot reload. */
const SHARED = Symbol.for("basalt.audioContext");
const page = globalThis as { [SHARED]?: AudioContext };

/** Checks a `context` option. */
export function contextOf(
  action: string,
  option: object | undefined,
): BaseAudioContext | undefined {
  const context = option as BaseAudioContext | undefined;
  if (context === undefined || typeof context?.createGain === "function") return context;
  refuse(action, "context", "an AudioContext or an OfflineAudioContext", context);
}

/** One game's use of an audio context. */
export class Device {
  /** An offline context renders later, and at its own speed. */
  readonly isOffline: boolean;
  readonly #given: BaseAudioContext | undefined;
  readonly #listeners = new AbortController();
  #resumedAt = -Infinity;
  #hasTried = false;

  constructor(given: BaseAudioContext | undefined) {
    this.#given = given;
    this.isOffline = given !== undefined && "startRendering" in given;
    if (this.isOffline || (!given && !platform.AudioContext)) return;
    const options = { capture: true, passive: true, signal: this.#listeners.signal };
    for (const type of GESTURES) platform.addEventListener?.(type, this.#onGesture, options);
    platform.document?.addEventListener("visibilitychange", this.#onVisibilityChange, options);
    this.#onVisibilityChange();
    this.poll();
  }

  /** There is none before the first gesture, or without Web Audio. */
  get context(): BaseAudioContext | undefined {
    return this.#given ?? page[SHARED];
  }

  get isHidden(): boolean {
    return platform.document?.hidden === true;
  }

  /** Whether a sound that starts now would be heard now. */
  get isReady(): boolean {
    const { context } = this;
    if (!context || this.isHidden) return false;
    return this.isOffline || context.state === "running" ||
      performance.now() - this.#resumedAt < STARTING_MILLISECONDS;
  }

  /** Notices a gesture that had no event here: one before boot, or a gamepad's button. */
  poll(): void {
    if (this.#hasTried || !platform.navigator?.userActivation?.hasBeenActive) return;
    this.#resume();
  }

  dispose(): void {
    this.#listeners.abort();
  }

  readonly #onGesture = (): void => {
    // Starting a context for an event that does not count, such as Escape, logs a warning.
    if (platform.navigator?.userActivation?.hasBeenActive === false) return;
    if (this.context?.state !== "running") this.#resume();
  };

  readonly #onVisibilityChange = (): void => {
    const context = this.context as AudioContext | undefined;
    if (!context || context.state === "closed") return;
    if (this.isHidden) context.suspend().catch(() => {});
    else this.#resume();
  };

  #resume(): void {
    if (this.isOffline || this.isHidden) return;
    this.#hasTried = true;
    if (!this.#given && !platform.AudioContext) return;
    const context = this.#given as AudioContext ?? (page[SHARED] ??= new platform.AudioContext!());
    this.#resumedAt = performance.now();
    // If the browser refuses, the next gesture tries again.
    context.resume().catch(() => {});
  }
}
