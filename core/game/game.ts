import { type Profiler, SystemProfiler } from "../loop/schedule/profiler.ts";
import { attempt, checkNonNegative, checkOptions, checkWhole, refuse } from "../errors/checks.ts";
import { runAll } from "../errors/run_all.ts";
import { GameRandom } from "../math/game_random.ts";
import { GameRecorder, type Recorder, type RecordOptions } from "../history/replay/recorder.ts";
import { readRecording } from "../history/replay/recording.ts";
import { GameReplay, type Replay, type ReplayOptions } from "../history/replay/replay.ts";
import { checkSameGame } from "../history/replay/same_game.ts";
import { HostPlayer } from "../history/replay/host_player.ts";
import { readSave, writeSave } from "../history/save/save.ts";
import { describeConflict } from "../loop/schedule/conflicts.ts";
import { type Schedule, Schedules } from "../loop/schedule/schedule.ts";
import type { SystemConflict } from "../loop/schedule/system.ts";
import { dropReaders } from "../loop/schedule/system_readers.ts";
import { keepBootResources } from "../history/sections/resources.ts";
import { type Snapshot, StateSnapshot } from "../history/snapshot/snapshot.ts";
import type {
  HistoryOptions,
  OpenTimelineOptions,
  Timeline,
} from "../history/timeline/timeline.ts";
import { type GameOptions, readOptions } from "./game_options.ts";
import { GameTimelines } from "./game_timelines.ts";
import type { Runtime, Settings } from "./runtime.ts";
import type { World } from "./world.ts";
import { runtimeOf, WorldFront } from "./world_front.ts";
import { type GameUpdate, Watchers } from "./watchers.ts";
import { type Feature, installFeatures } from "./game_builder.ts";

export type { GameOptions };

/**
 * A running game: a world, and the systems that its features installed. The host (a test, a page or
 * a server) drives it and acts on it between frames.
 *
 * ```ts
 * import { Game, type GameBuilder, Schedules } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * class Score {
 *   points = 0;
 * }
 * function installScore(game: GameBuilder): void {
 *   game.world.insert(new Score());
 *   game.addSystem(Schedules.fixedUpdate, (world) => world.resource(Score).points++);
 * }
 * using game = Game.boot({ features: [installScore] });
 * game.step(60);
 * assertEquals(game.world.resource(Score).points, 60);
 * ```
 */
export class Game {
  readonly #world: WorldFront;
  readonly #features: readonly Feature[];
  readonly #onConflict: GameOptions["onConflict"];
  readonly #profiler = new SystemProfiler();
  readonly #watchers = new Watchers();
  readonly #timelines: GameTimelines;
  #conflicts: readonly SystemConflict[] = [];
  #disposed = false;
  #booting = false;

  /** Use {@linkcode Game.boot}. */
  protected constructor(options: GameOptions) {
    const { features, onConflict, seed, fixedDelta, maxStepsPerFrame, simd } = readOptions(options);
    this.#features = features.flat();
    this.#onConflict = onConflict;
    this.#world = new WorldFront({ seed, fixedDelta, maxStepsPerFrame, simd }, this.#profiler);
    this.#timelines = new GameTimelines({
      world: this.#world,
      parts: () => runtimeOf(this.#world),
      checkIdle: (action) => this.checkIdle(action),
      notify: () => this.#watchers.notify(0, true),
    });
    this.#start();
  }

  /** Installs the features, orders the systems, runs `startup` and enters the initial states. */
  static boot(options: GameOptions = {}): Game {
    return new Game(options);
  }

  /** The world. It stays the same object across a restart. */
  get world(): World {
    return this.#world;
  }

  /** The per-system profiler. */
  get profiler(): Profiler {
    return this.#profiler;
  }

  /** The pairs of systems that access the same data with no stated order. */
  get conflicts(): readonly SystemConflict[] {
    return this.#conflicts;
  }

  /**
   * Whether the engine's passes currently use SIMD. They do in a large world, if WebAssembly is
   * allowed.
   */
  get usesSimd(): boolean {
    return runtimeOf(this.#world).kernelMemory.buffer !== undefined;
  }

  /** The timeline, while the game keeps history. After a load or a restart it starts from there. */
  get timeline(): Timeline | undefined {
    return this.#timelines.current;
  }

  /** Whether the game has been disposed. */
  get disposed(): boolean {
    return this.#disposed;
  }

  /** Runs one frame of `dt` wall seconds: as many fixed steps as are due, and the per-frame work. */
  frame(dt: number): void {
    checkNonNegative("run a frame", "dt", dt);
    this.checkIdle("run a frame");
    runtimeOf(this.#world).loop.runFrame(dt);
    this.#watchers.notify(dt, false);
  }

  /**
   * Runs `count` frames of one fixed delta each. That is `count` steps, unless the clock is paused,
   * frozen or scaled.
   */
  step(count = 1): void {
    checkWhole("step", "count", count);
    this.checkIdle("step");
    for (let done = 0; done < count; done++) this.frame(this.#world.clock.fixedDelta);
  }

  /**
   * Calls `listener` after each frame, rewind, restore, load and restart. Returns a function that
   * removes the listener. The listener runs between frames, so it may do anything that the host may
   * do. It gets its own answers to `changed`, `added` and `removed`, as a system does.
   */
  watch(listener: (update: GameUpdate) => void): () => void {
    if (typeof listener !== "function") {
      refuse("watch a game", "the listener", "a function", listener);
    }
    return this.#watchers.add(this.#world, listener);
  }

  /**
   * Runs the schedules that follow `update` again, with a `dt` of 0. Use it to draw changes made
   * since the last frame.
   */
  present(): void {
    this.checkIdle("present");
    runtimeOf(this.#world).loop.runPresentation();
  }

  /** Sends an event into the game. The next fixed step delivers it, however long a pause lasts. */
  send(event: object): void {
    this.#checkNotDisposed("send an event");
    runtimeOf(this.#world).events.send(event);
  }

  /** Runs a custom schedule, with a `dt` of 0. */
  runSchedule(schedule: Schedule): void {
    this.#checkNotDisposed("run a schedule");
    this.#world.runSchedule(schedule);
  }

  /** Stops game time. */
  pause(): void {
    this.#world.clock.paused = true;
  }

  /** Lets game time run again. */
  resume(): void {
    this.#world.clock.paused = false;
  }

  /**
   * A hash of all simulation state, as 16 hex digits. Two games with the same digest behave the
   * same from then on.
   */
  digest(): string {
    return this.#whileIdle("take a digest", ({ history }) => history.capture()).digest();
  }

  /** Copies the game's state, in memory. */
  snapshot(): Snapshot {
    return this.#whileIdle("take a snapshot", ({ history }) => history.snapshot());
  }

  /**
   * Puts the game back as it was at a snapshot, of this game or of one with the same features. Class
   * components and resources are new objects afterwards, so fetch them again.
   */
  restore(snapshot: Snapshot): void {
    StateSnapshot.open("restore", snapshot);
    this.#whileIdle("restore", ({ history }) => history.prepareRestore(snapshot))();
    this.#afterJump();
  }

  /**
   * Goes back to a snapshot from this game's own past, as for an undo. Unlike `restore`, it
   * continues the same run: a recorder drops the undone frames and keeps recording, and
   * presentation that still applies is kept.
   */
  rewind(snapshot: Snapshot): void {
    StateSnapshot.open("rewind", snapshot);
    this.#whileIdle("rewind", ({ history }) => history.prepareRewind(snapshot))();
    this.#afterJump();
  }

  /** The game's state as bytes, which `load` opens in any process and on any runtime. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#whileIdle("save", ({ history }) => writeSave(history.captureForFile()));
  }

  /** Restores a save. If it is refused, the game stays exactly as it was. */
  load(bytes: Uint8Array | ArrayBuffer): void {
    this.#whileIdle("load the save", ({ history }) => history.prepareLoad(readSave(bytes)))();
    this.#afterJump();
  }

  /** Starts recording frames, input, sent events and the host's changes to the clock and the states. */
  record(options: RecordOptions = {}): Recorder {
    this.checkIdle("record");
    return new GameRecorder(runtimeOf(this.#world), options);
  }

  /**
   * Restores a recording's starting state and plays it, until it ends or diverges: check
   * `divergence` on the result. If the recording is refused, the game stays exactly as it was.
   */
  replay(bytes: Uint8Array | ArrayBuffer, options: ReplayOptions = {}): Replay {
    checkOptions("replay", options, ["untilTick", "check"]);
    const { untilTick = Number.MAX_SAFE_INTEGER, check = true } = options;
    checkWhole("replay", "untilTick", untilTick);
    const replay = this.#prepareReplay("replay the recording", bytes, check)();
    this.#timelines.resume();
    replay.skipTo(untilTick);
    this.#afterJump();
    return replay;
  }

  /** Starts keeping the recent past, to seek in. A second call changes the limits. */
  keepHistory(options: HistoryOptions = {}): Timeline {
    return this.#timelines.keep(options);
  }

  /**
   * Makes a recording the game's timeline, and goes to its start. It plays all of it once, and throws
   * a `DivergenceError` if it diverges. If it throws, the state and the timeline are as they were.
   */
  openTimeline(bytes: Uint8Array | ArrayBuffer, options: OpenTimelineOptions = {}): Timeline {
    const { seed } = runtimeOf(this.#world).settings;
    return this.#timelines.open(
      options,
      (check) => this.#prepareReplay("open the timeline", bytes, check),
      (snapshot) => {
        // A recording that starts from a seed has restarted the game with that seed.
        if (this.#disposed || runtimeOf(this.#world).settings.seed !== seed) this.restart({ seed });
        runtimeOf(this.#world).history.prepareRestore(snapshot)();
      },
    );
  }

  /** Shuts down and boots the same features again, with the same seed unless one is given. */
  restart(options: { readonly seed?: number | string } = {}): void {
    this.checkIdle("restart");
    checkOptions("restart", options, ["seed"]);
    const previous = runtimeOf(this.#world).settings;
    const settings: Settings = { ...previous, seed: options.seed ?? previous.seed };
    // Reject a bad seed before the game is disposed.
    new GameRandom(settings.seed);
    runAll([() => this.dispose(), () => {
      WorldFront.reset(this.#world, settings, this.#profiler);
      this.#profiler.reset();
      this.#start();
    }]);
    this.#afterJump();
  }

  /**
   * Runs `shutdown`, and disposes the resources, the last inserted first. A second call does
   * nothing.
   */
  dispose(): void {
    if (this.#disposed) return;
    this.checkIdle("dispose");
    this.#disposed = true;
    const runtime = runtimeOf(this.#world);
    const { scheduler, resources } = runtime;
    runtime.history.endRun();
    runAll([() => scheduler.run(Schedules.shutdown), () => resources.removeAll()]);
  }

  /** Disposes the game at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Throws unless the game is between frames, which is when the host may act. */
  protected checkIdle(action: string): void {
    this.#checkNotDisposed(action);
    const { loop } = runtimeOf(this.#world);
    if (loop.isIdle && !this.#booting && !this.#timelines.isBusy) return;
    throw new Error(
      `Cannot ${action} from inside a system, an observer or an each: do it between frames`,
    );
  }

  #afterJump(): void {
    this.#timelines.resume();
    this.#watchers.notify(0, true);
  }

  /** Checks a recording, and returns a function that takes the game to its start. */
  #prepareReplay(
    action: string,
    bytes: Uint8Array | ArrayBuffer,
    check: boolean,
  ): () => GameReplay {
    return this.#whileIdle(action, (runtime) => {
      const recording = readRecording(bytes);
      const { start, failure } = recording;
      if (check && failure) checkSameGame(runtime, failure.typeNames);
      // This only checks compatibility. It is not kept, because a restart may redefine the game's
      // types.
      new HostPlayer(runtime, recording);
      const goToStart = start.from === "seed"
        ? () => this.restart({ seed: start.seed })
        : runtime.history.prepareLoad(start.state);
      return () => {
        goToStart();
        return new GameReplay(runtimeOf(this.#world), recording, check, {
          checkIdle: () => this.checkIdle("replay"),
          afterFrame: (dt) => this.#watchers.notify(dt, false),
        });
      };
    });
  }

  #whileIdle<T>(action: string, job: (runtime: Runtime) => T): T {
    this.checkIdle(action);
    return attempt(action, () => job(runtimeOf(this.#world)));
  }

  #checkNotDisposed(action: string): void {
    if (this.#disposed) throw new Error(`Cannot ${action}: the game was disposed`);
  }

  #start(): void {
    const { scheduler, registry, states, resources, events, tracking } = runtimeOf(this.#world);
    this.#watchers.attach(events);
    this.#disposed = false;
    this.#booting = true;
    try {
      installFeatures(this.#world, this.#features);
      this.#conflicts = scheduler.resolve((type) => registry.nameOf(type as { name: string }));
      this.#reportConflicts();
      keepBootResources(runtimeOf(this.#world));
      scheduler.run(Schedules.startup);
      tracking.checkTracked();
      dropReaders(tracking, scheduler.systems.get(Schedules.startup));
      states.enterFirstStates();
      keepBootResources(runtimeOf(this.#world));
    } catch (error) {
      // The caller gets no game to dispose, so dispose the features' resources here.
      this.#disposed = true;
      runAll([() => {
        throw error;
      }, () => resources.removeAll()]);
    } finally {
      this.#booting = false;
    }
  }

  #reportConflicts(): void {
    if (this.#conflicts.length === 0 || this.#onConflict === "ignore") return;
    const report = this.#conflicts.map(describeConflict).join("\n");
    if (this.#onConflict === "throw") throw new Error(`Cannot boot: ${report}`);
    console.warn(report);
  }
}
