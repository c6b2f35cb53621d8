import type { Game } from "@basalt/core";
import { messageOf, RestoreHookError } from "@basalt/core/support";
import { h, render } from "preact";
import { isBound } from "../input/attach_input.ts";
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
import { describeStop, startHistory, undoFailedStep } from "./history.ts";
import type { PlayOptions } from "./play_options.ts";
import { EditReplay } from "./replay/edit_replay.ts";
import { REPLAY_KEY, type ReplayBarProps } from "./replay/replay_bar.tsx";
import { runGame } from "./run_game.ts";
import { monitorSaving } from "./save_monitor.ts";
import { Shell } from "./shell.tsx";
import { showStopped } from "./show_stopped.ts";
import { addStyles } from "./styles.ts";

const CANNOT_CARRY = "Cannot carry the game's state over";
const REPLAY_REFUSED = "The seconds before the edit cannot be replayed under this code. " +
  "The game is unchanged, and the same seconds are offered again after the next edit.";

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
  readonly #replay = new EditReplay(() => this.#render());
  readonly #clipSlot = openReloadSlot(() => this.#replay.clipForEdit(this.#current?.game));
  /** The tags and components that the developer chose to continue without. */
  readonly #droppedTypes = new Set<string>();
  readonly #onStop: () => void;
  #opening: Promise<Device> | undefined;
  #isStopped = false;
  #current: PlayOptions<Device> | undefined;
  #view: Drawer | undefined;
  #startCount = 0;
  /** Whether an error has stopped the frames. */
  #hasFailed = false;
  #stopFrames = (): void => {};
  #stopCurrent = (): void => {};
  /**
   * A game that could not load the carried state, and is waiting for a choice on the error panel.
   */
  #pendingGame: Game | undefined;
  /** The state from before the page was reloaded, until a game starts. */
  #reloaded: CarriedState | undefined;
  #error: ErrorReport | undefined;
  /** The error to show again when the present one is dismissed. */
  #errorBehind: ErrorReport | undefined;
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
    this.#clipSlot?.close();
    this.#replay.end();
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
    this.#replay.clip ??= await this.#clipSlot?.take();
    return await open({ canvas: this.#canvas });
  }

  #disposePendingGame(except: Game | undefined): void {
    if (this.#pendingGame !== except) this.#pendingGame?.dispose();
    this.#pendingGame = undefined;
  }

  #captureState(): CarriedState | undefined {
    if (!this.#isPlaying) return this.#reloaded;
    // The inspector may have run the step that threw again.
    undoFailedStep(this.game);
    return this.#replay.stateBefore ?? captureState(this.game);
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
    if (previous !== game) this.#replay.offer(this.#replay.clipForEdit(previous));
    this.#replay.end();
    startHistory(game, next.history);
    this.#disposePendingGame(game);
    if (previous) transferRecording(previous, game);
    this.#recordingSlot?.take().then((recording) => restoreRecording(game, recording));
    this.#current = next;
    this.#view = view;
    this.#startCount++;
    this.#reloaded = this.#error = this.#notice = undefined;
    this.#saveProblems = [];
    this.#hasFailed = false;
    this.#render();
    if (previous !== game) previous?.dispose();

    this.#run(next, view);
    // Only now is it known which keys the game binds.
    if (this.#replay.clip) this.#render();
    const stopMonitor = isServedForDevelopment()
      ? monitorSaving(game, (messages) => this.#addSaveProblems(messages))
      : undefined;
    this.#stopCurrent = () => {
      this.#stopFrames();
      stopMonitor?.();
    };
    // Without the dev server a game may never need to save, so check only a replacement game.
    if (!stopMonitor && isReplacement) {
      this.#addSaveProblems(checkSaving(game).map(({ message }) => message));
    }
  }

  /** Starts the frames, also after an error has stopped them. */
  #run(options: PlayOptions<Device>, view: Drawer): void {
    this.#stopFrames();
    this.#hasFailed = false;
    this.#stopFrames = runGame(options, {
      view,
      canvas: this.#canvas,
      replay: this.#replay,
      onNotice: (notice) => this.#showNotice(notice),
      onError: (error) => this.#fail(error, options, view),
    });
  }

  #fail(error: unknown, options: PlayOptions<Device>, view: Drawer): void {
    const { game, maxPixelRatio } = options;
    if (document.pointerLockElement === this.#canvas) document.exitPointerLock();
    this.#hasFailed = true;
    const wasReplaying = this.#replay.isRunning;
    this.#replay.interrupt();
    const wasUndone = undoFailedStep(game);
    const buttons: Record<string, () => void> = {};
    if (game.timeline) {
      const stopGame = this.#stopFrames;
      const stopShowing = showStopped(game, { view, element: this.#canvas, maxPixelRatio });
      this.#stopFrames = () => {
        stopShowing();
        stopGame();
      };
      if (wasReplaying) buttons["Cancel the replay"] = () => this.#cancelReplay();
      else buttons["Play on"] = () => this.#playOn();
    }
    buttons.Restart = () => {
      try {
        game.restart();
        this.#start(options, view);
      } catch (error) {
        this.#report({ error });
      }
    };
    this.#report({ error, note: describeStop(game, { wasUndone, wasReplaying }), buttons });
  }

  /** Clears the error, and runs frames from wherever the game is now. */
  #playOn(): void {
    this.#error = undefined;
    if (this.#hasFailed) this.#run(this.#current!, this.#view!);
    this.#render();
  }

  #startReplay(): void {
    // The panel is waiting for a choice about a newer game.
    if (this.#pendingGame || !this.game.timeline) return;
    try {
      this.#replay.start(this.game);
    } catch (cause) {
      return this.#reportAside(cause, REPLAY_REFUSED);
    }
    this.#playOn();
  }

  #cancelReplay(): void {
    try {
      this.#replay.cancel(this.game);
    } catch (error) {
      return this.#reportAside(
        error,
        "The next edit carries over the game from before the replay.",
      );
    }
    this.#playOn();
  }

  /** Shows an error that leaves the game as it is, in front of any that has stopped the game. */
  #reportAside(error: unknown, note: string): void {
    const behind = this.#error?.note === note ? this.#errorBehind : this.#error;
    this.#errorBehind = behind;
    const dismiss = (): void => {
      this.#error = behind;
      this.#render();
    };
    this.#report({ error, note, buttons: { Dismiss: dismiss } });
  }

  #replayBar(): ReplayBarProps | undefined {
    const replay = this.#replay;
    if (!replay.clip || !this.game.timeline) return undefined;
    return {
      isShown: (replay.isOffered || replay.isRunning) && !this.#error,
      isReplaying: replay.isRunning,
      hasKey: !isBound(this.game, REPLAY_KEY),
      seconds: replay.clip.seconds,
      startsAtWrite: replay.clip.startsAtWrite,
      onReplay: () => this.#startReplay(),
      onCancel: () => this.#cancelReplay(),
      onDismiss: () => {
        replay.isOffered = false;
        this.#render();
      },
    };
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
      h(Shell, {
        game,
        hud,
        hudKey,
        hasInspector,
        isStopped: this.#hasFailed,
        error,
        notice: this.#notice,
        replay: this.#replayBar(),
      }),
      this.#overlay,
    );
  }
}
