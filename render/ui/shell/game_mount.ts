import type { Game } from "@basalt/core";
import { messageOf, RestoreHookError } from "@basalt/core/support";
import { h, render } from "preact";
import { recordingForReload, restoreRecording, transferRecording } from "../inspector/recording.ts";
import { checkDrawer, type Drawer } from "../loop/run_frames.ts";
import {
  applyState,
  captureState,
  type CarriedState,
  checkSaving,
  recordBootProblems,
} from "./carry_over.ts";
import { isServedForDevelopment, openReloadSlot } from "./dev_server.ts";
import { ErrorPanel, type ErrorReport } from "./error_panel.tsx";
import type { PlayOptions } from "./play_options.ts";
import { runGame } from "./run_game.ts";
import { monitorSaving } from "./save_monitor.ts";
import { Shell } from "./shell.tsx";
import { addStyles } from "./styles.ts";

const CANNOT_CARRY = "Cannot carry the game's state over";

/**
 * The area of a page that runs a game. It keeps the canvas and the device when the game is
 * replaced.
 */
export class GameMount<Device> {
  device!: Device;
  readonly #frame = document.createElement("div");
  readonly #canvas = document.createElement("canvas");
  readonly #overlay = document.createElement("div");
  readonly #reloadSlot = openReloadSlot(() => this.#captureState());
  readonly #recordingSlot = openReloadSlot(() => recordingForReload(this.#current?.game));
  /** The tags and components that the developer chose to continue without. */
  readonly #droppedTypes = new Set<string>();
  readonly #onStop: () => void;
  #opening: Promise<Device> | undefined;
  #isStopped = false;
  #current: PlayOptions<Device> | undefined;
  #startCount = 0;
  #stopCurrent = (): void => {};
  /**
   * A game that could not load the carried state, and is waiting for a choice on the error panel.
   */
  #pendingGame: Game | undefined;
  /** The state from before the page was reloaded, until a game starts. */
  #reloaded: CarriedState | undefined;
  #error: ErrorReport | undefined;
  /** The problems that prevent saving the current game. Shown only if there is no other error. */
  #saveProblems: readonly string[] = [];
  #notice: string | undefined;

  constructor(root: HTMLElement, onStop: () => void) {
    addStyles();
    this.#frame.className = "basalt";
    this.#overlay.className = "basalt-hud";
    this.#frame.append(this.#canvas, this.#overlay);
    root.append(this.#frame);
    this.#onStop = onStop;
  }

  get game(): Game {
    return this.#current!.game;
  }

  /** Starts a game with the previous game's state. If that fails, the previous game continues. */
  async play(next: PlayOptions<Device>): Promise<void> {
    let view: Drawer;
    try {
      this.device = await this.#openOnce(next.open);
      if (this.#isStopped) return next.game.dispose();
      view = next.view(next.game, this.device);
      checkDrawer("play", view);
    } catch (error) {
      this.#report({ error });
      throw error;
    }
    this.#disposePendingGame(next.game);
    if (this.#current?.game === next.game) return this.#start(next, view);
    if (isServedForDevelopment() || this.#isPlaying) recordBootProblems(next.game);
    this.#carryOver(next, view, []);
  }

  async stop(): Promise<void> {
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.#stopCurrent();
    this.#reloadSlot?.close();
    this.#recordingSlot?.close();
    render(null, this.#overlay);
    this.#frame.remove();
    this.#onStop();
    this.#disposePendingGame(undefined);
    this.#current?.game.dispose();
    await (this.device as { dispose?(): unknown } | undefined)?.dispose?.();
  }

  get #isPlaying(): boolean {
    return this.#current?.game.disposed === false;
  }

  /** Opens the device once. If that fails, the next game tries again. */
  #openOnce(open: PlayOptions<Device>["open"]): Promise<Device> {
    return this.#opening ??= this.#open(open).catch((error) => {
      this.#opening = undefined;
      throw error;
    });
  }

  async #open(open: PlayOptions<Device>["open"]): Promise<Device> {
    this.#reloaded ??= await this.#reloadSlot?.take();
    return await open({ canvas: this.#canvas });
  }

  #disposePendingGame(except: Game | undefined): void {
    if (this.#pendingGame !== except) this.#pendingGame?.dispose();
    this.#pendingGame = undefined;
  }

  #captureState(): CarriedState | undefined {
    return this.#isPlaying ? captureState(this.game) : this.#reloaded;
  }

  /**
   * Starts the next game with the current state. If the state does not load, it asks what to do.
   */
  #carryOver(next: PlayOptions<Device>, view: Drawer, mayDrop: readonly string[]): void {
    const failure = this.#loadState(next, view, mayDrop);
    if (!failure) return this.#start(next, view);
    this.#pendingGame = next.game;
    this.#report(failure);
  }

  #loadState(
    next: PlayOptions<Device>,
    view: Drawer,
    mayDrop: readonly string[],
  ): ErrorReport | undefined {
    const startAfresh = { "Start afresh": () => this.#start(next, view) };
    try {
      const state = this.#captureState();
      const problems = state ? applyState(next.game, state, mayDrop, this.#droppedTypes) : [];
      if (problems.length === 0) return undefined;
      const names = problems.map(({ typeName }) => typeName);
      const dropThem = (): void => this.#carryOver(next, view, [...mayDrop, ...names]);
      return {
        error: `${CANNOT_CARRY}: ${problems.map(({ message }) => message).join("\n")}`,
        buttons: { [`Continue without ${names.join(", ")}`]: dropThem, ...startAfresh },
      };
    } catch (cause) {
      // The state is valid but the new code threw, as in a `dress`. Starting afresh would not help.
      if (cause instanceof RestoreHookError) return { error: cause.cause };
      const error = new Error(`${CANNOT_CARRY}: ${messageOf(cause)}`, { cause });
      return { error, buttons: startAfresh };
    }
  }

  #start(next: PlayOptions<Device>, view: Drawer): void {
    const previous = this.#current?.game;
    const { game } = next;
    const isReplacement = this.#isPlaying && previous !== game;
    this.#stopCurrent();
    this.#disposePendingGame(game);
    if (previous) transferRecording(previous, game);
    this.#recordingSlot?.take().then((recording) => restoreRecording(game, recording));
    this.#current = next;
    this.#startCount++;
    this.#reloaded = this.#error = this.#notice = undefined;
    this.#saveProblems = [];
    this.#render();
    if (previous !== game) previous?.dispose();

    const stopGame = runGame(next, {
      view,
      canvas: this.#canvas,
      onNotice: (notice) => this.#showNotice(notice),
      onError: (error) => this.#fail(error, next, view),
    });
    const stopMonitor = isServedForDevelopment()
      ? monitorSaving(game, (messages) => this.#addSaveProblems(messages))
      : undefined;
    this.#stopCurrent = () => {
      stopGame();
      stopMonitor?.();
    };
    // Without the dev server a game may never need to save, so check only a replacement game.
    if (!stopMonitor && isReplacement) {
      this.#addSaveProblems(checkSaving(game).map(({ message }) => message));
    }
  }

  #fail(error: unknown, options: PlayOptions<Device>, view: Drawer): void {
    if (document.pointerLockElement === this.#canvas) document.exitPointerLock();
    const restart = (): void => {
      try {
        options.game.restart();
        this.#start(options, view);
      } catch (error) {
        this.#report({ error });
      }
    };
    this.#report({ error, buttons: { Restart: restart } });
  }

  #report(report: ErrorReport): void {
    console.error(report.error);
    this.#error = report;
    this.#render();
  }

  #addSaveProblems(messages: readonly string[]): void {
    const added = messages.map((message) => `The game cannot be saved: ${message}`);
    for (const message of added) console.error(message);
    this.#saveProblems = [...this.#saveProblems, ...added];
    this.#render();
  }

  #showNotice(notice: string | undefined): void {
    if (notice === this.#notice) return;
    this.#notice = notice;
    this.#render();
  }

  #saveReport(): ErrorReport | undefined {
    if (this.#saveProblems.length === 0) return undefined;
    const dismiss = (): void => {
      this.#saveProblems = [];
      this.#render();
    };
    return { error: this.#saveProblems.join("\n"), buttons: { Dismiss: dismiss } };
  }

  #render(): void {
    if (this.#isStopped) return;
    const error = this.#error ?? this.#saveReport();
    if (!this.#isPlaying) return render(error && h(ErrorPanel, error), this.#overlay);
    const { game, hud, inspector: hasInspector = true } = this.#current!;
    const hudKey = this.#startCount;
    render(
      h(Shell, { game, hud, hudKey, hasInspector, error, notice: this.#notice }),
      this.#overlay,
    );
  }
}
