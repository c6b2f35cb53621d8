import { attempt, checkOptions, checkPositive, refuse } from "../errors/checks.ts";
import { runAll } from "../errors/run_all.ts";
import type { GameReplay } from "../history/replay/replay.ts";
import { DivergenceError } from "../history/timeline/divergence_error.ts";
import {
  DEFAULT_MAX_BYTES,
  GameTimeline,
  type TimelineHost,
  tryToCapture,
} from "../history/timeline/game_timeline.ts";
import { HistoryKeeper } from "../history/timeline/history_keeper.ts";
import { keepHostState } from "../history/timeline/host_state.ts";
import type { HistoryOptions, OpenTimelineOptions } from "../history/timeline/timeline.ts";
import type { Snapshot } from "../history/snapshot/snapshot.ts";
import { SystemError } from "../loop/schedule/system.ts";

/** Makes a game's timeline, and carries it over the game's jumps. */
export class GameTimelines {
  readonly #host: TimelineHost;
  #timeline: GameTimeline | undefined;

  constructor(host: TimelineHost) {
    this.#host = host;
  }

  get current(): GameTimeline | undefined {
    return this.#timeline?.stopReason === undefined ? this.#timeline : undefined;
  }

  /** Whether the timeline has the game in its past, as while it calls the `read` of a sample. */
  get isBusy(): boolean {
    return this.#timeline?.isInPast ?? false;
  }

  /** Call it after a rewind, a restore or a restart. */
  resume(): void {
    this.#timeline?.keeper.resume(this.#host.parts());
  }

  keep(options: HistoryOptions): GameTimeline {
    const action = "keep history";
    checkOptions(action, options, ["seconds", "maxBytes"]);
    const old = this.current?.keeper;
    const { seconds = old?.seconds ?? 60, maxBytes = old?.maxBytes ?? DEFAULT_MAX_BYTES } = options;
    if (typeof seconds !== "number" || !(seconds > 0)) {
      refuse(action, "seconds", "a number above 0, or Infinity", seconds);
    }
    this.#check(action, maxBytes);
    const timeline = this.#timeline = this.current ?? new GameTimeline(this.#host);
    Object.assign(timeline.keeper, { seconds, maxBytes });
    this.resume();
    timeline.keeper.applyLimits();
    return timeline;
  }

  /**
   * `prepare` checks the recording, and returns a function that takes the game to its start.
   * `restore` takes the game back if the recording cannot be opened.
   */
  open(
    options: OpenTimelineOptions,
    prepare: (check: boolean) => () => GameReplay,
    restore: (snapshot: Snapshot) => void,
  ): GameTimeline {
    const action = "open the timeline";
    checkOptions(action, options, ["check", "maxBytes"]);
    const { check = true, maxBytes = DEFAULT_MAX_BYTES } = options;
    if (typeof check !== "boolean") refuse(action, "check", "true or false", check);
    this.#check(action, maxBytes);
    const start = prepare(check);
    const { paused } = this.#host.world.clock;
    const timeline = this.current ?? new GameTimeline(this.#host);
    const putBack = this.#setAside(restore);
    try {
      const replay = start();
      const keeper = timeline.keeper = new HistoryKeeper(this.#host.parts());
      this.#timeline = timeline;
      Object.assign(keeper, { seconds: Infinity, maxBytes, keepsAllTicks: true });
      attempt(action, () => {
        this.#host.parts().loop.rerunFrames(true, () => {
          this.resume();
          playToEnd(replay, timeline);
        });
        this.resume();
      });
      if (replay.divergence) throw new DivergenceError(replay.divergence);
      attempt(action, () => {
        if (keeper.stopReason !== undefined) throw new Error(keeper.stopReason);
        // The recording's last keys are not the player's.
        for (const seat of this.#host.parts().loop.seats.all) seat.releaseAll();
        this.#host.world.clock.paused = paused;
        timeline.seek(timeline.firstTick);
      });
      keeper.keepsAllTicks = false;
    } catch (error) {
      runAll([() => {
        throw error;
      }, putBack]);
    }
    return timeline;
  }

  /** Takes the timeline off the game. Returns a function that puts it and the present back. */
  #setAside(restore: (snapshot: Snapshot) => void): () => void {
    const timeline = this.current;
    const keeper = timeline?.keeper;
    const game = this.#host.parts();
    const present = tryToCapture(game);
    const putBackHostState = keepHostState(game);
    if (keeper && present) keeper.catchUp();
    if (keeper) game.loop.hooks.remove(keeper);
    this.#timeline = undefined;
    return () => {
      this.#timeline?.stop();
      this.#timeline = undefined;
      if (!present) return timeline?.stop();
      runAll([() => restore(present), () => {
        putBackHostState(false, this.#host.parts());
        if (!timeline || !keeper) return;
        this.#timeline = timeline;
        timeline.keeper = keeper;
        this.resume();
        if (!keeper.visit && !keeper.failedStep) keeper.trustPresent();
      }, () => this.#host.notify()]);
    };
  }

  #check(action: string, maxBytes: number): void {
    checkPositive(action, "maxBytes", maxBytes);
    this.#host.checkIdle(action);
    attempt(action, () => this.#host.parts().history.checkRewind());
  }
}

/** A recording of a bug throws, and its timeline includes the step that did. */
function playToEnd(replay: GameReplay, timeline: GameTimeline): void {
  while (!replay.done && timeline.stopReason === undefined) {
    try {
      replay.skipTo(timeline.lastTick + 1);
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
    }
  }
}
