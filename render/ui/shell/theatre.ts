import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import { h, render } from "preact";
import { attachInput, releaseInput } from "../input/attach_input.ts";
import { handOnRecording, startRecording } from "../inspector/recording.ts";
import { checkDrawer, type Drawer, runFrames } from "../loop/run_frames.ts";
import type { PlayOptions } from "./play_options.ts";
import { ErrorPanel, Shell, type Trouble } from "./shell.tsx";
import { addStyles } from "./styles.ts";

/** The part of a page where a game plays. It keeps the canvas and the device while games come and go. */
export class Theatre<Device> {
  device!: Device;
  readonly #frame = document.createElement("div");
  readonly #canvas = document.createElement("canvas");
  readonly #overlay = document.createElement("div");
  readonly #onStop: () => void;
  #opening: Promise<Device> | undefined;
  #isStopped = false;
  /** A game that the state did not fit, which waits to be started afresh. */
  #waiting: Game | undefined;
  #show: PlayOptions<Device> | undefined;
  #showCount = 0;
  #trouble: Trouble | undefined;
  #halt = (): void => {};

  constructor(
    root: HTMLElement,
    onStop: () => void,
  ) {
    addStyles();
    this.#frame.className = "basalt";
    this.#overlay.className = "basalt-hud";
    this.#frame.append(this.#canvas, this.#overlay);
    root.append(this.#frame);
    this.#onStop = onStop;
  }

  get game(): Game {
    return this.#show!.game;
  }

  /** Starts a game, in the state of the one before. If that fails, the one before plays on. */
  async show(next: PlayOptions<Device>): Promise<void> {
    let drawer: Drawer;
    try {
      this.device = await this.#openOnce(next.open);
      if (this.#isStopped) return next.game.dispose();
      drawer = next.view(next.game, this.device);
      checkDrawer("play", drawer);
    } catch (error) {
      this.#report({ error });
      throw error;
    }
    const previous = this.#show?.game;
    const isReplaced = previous !== undefined && previous !== next.game && !previous.disposed;
    this.#dropWaiting(next.game);
    if (isReplaced && !this.#carryOver(previous, next, drawer)) return;
    this.#start(next, drawer);
  }

  async stop(): Promise<void> {
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.#halt();
    render(null, this.#overlay);
    this.#frame.remove();
    this.#onStop();
    this.#dropWaiting(this.game);
    this.game.dispose();
    await (this.device as { dispose?(): unknown } | undefined)?.dispose?.();
  }

  /** A device that failed to open is asked for again by the next game. */
  #openOnce(open: PlayOptions<Device>["open"]): Promise<Device> {
    return this.#opening ??= Promise.resolve({ canvas: this.#canvas }).then(open).catch((error) => {
      this.#opening = undefined;
      throw error;
    });
  }

  #dropWaiting(except: Game): void {
    if (this.#waiting !== except) this.#waiting?.dispose();
    this.#waiting = undefined;
  }

  #carryOver(previous: Game, next: PlayOptions<Device>, drawer: Drawer): boolean {
    // The next game's bindings may lack the source that would let go.
    releaseInput(previous);
    let saved: Uint8Array | undefined;
    try {
      saved = previous.save();
      next.game.load(saved);
      return true;
    } catch (cause) {
      const advice = saved ? "" : ". The old code does the saving, so start afresh after that edit";
      const error = new Error(`Cannot carry the game's state over: ${messageOf(cause)}${advice}`);
      const remedy = ["Start afresh", () => this.#start(next, drawer)] as const;
      this.#waiting = next.game;
      this.#report({ error, hidesStack: true, remedy });
      return false;
    }
  }

  #start(show: PlayOptions<Device>, view: Drawer): void {
    const previous = this.#show?.game, { game, maxPixelRatio } = show;
    this.#halt();
    this.#dropWaiting(game);
    if (previous) handOnRecording(previous, game);
    this.#show = show;
    this.#showCount++;
    this.#trouble = undefined;
    this.#render();
    if (previous !== game) previous?.dispose();

    const input = attachInput(game, this.#canvas, show.input ?? []);
    /** A recording starts between frames, when the input of a game that jumped has been written again. */
    let isRecordingDue = show.record;
    const stopWatching = game.watch(({ jumped }) => isRecordingDue ||= jumped && show.record);
    const stopFrames = runFrames({
      advance(dt) {
        if (isRecordingDue) startRecording(game);
        isRecordingDue = false;
        input.poll(dt);
        game.frame(dt);
      },
      view,
      element: this.#canvas,
      maxPixelRatio,
      onError: (error) => this.#fail(error, show, view),
    });
    this.#halt = () => {
      stopFrames();
      stopWatching();
      input.detach();
    };
  }

  #fail(error: unknown, show: PlayOptions<Device>, view: Drawer): void {
    if (document.pointerLockElement === this.#canvas) document.exitPointerLock();
    const restart = (): void => {
      try {
        show.game.restart();
        this.#start(show, view);
      } catch (error) {
        this.#report({ error });
      }
    };
    this.#report({ error, remedy: ["Restart", restart] });
  }

  #report(trouble: Trouble): void {
    console.error(trouble.error);
    this.#trouble = trouble;
    this.#render();
  }

  #render(): void {
    const trouble = this.#trouble;
    if (!this.#show || this.game.disposed) {
      return render(trouble && h(ErrorPanel, trouble), this.#overlay);
    }
    const { game, hud, inspector = true } = this.#show;
    render(
      h(Shell, { game, hud, hudKey: this.#showCount, hasInspector: inspector, trouble }),
      this.#overlay,
    );
  }
}
