import { attempt, checkOptions, checkWhole, show } from "../../errors/checks.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { knownFieldsIn } from "../save/save.ts";
import type { Schedule } from "../../loop/schedule/schedule.ts";
import { ClassResolver } from "../snapshot/class_resolver.ts";
import { digestOf } from "../snapshot/digest.ts";
import type { Seek, StepHooks } from "../../loop/step_hooks.ts";
import type { RecordedGame } from "./recorded_game.ts";
import { actsSince, type Controls, readControls, UNKNOWN_CONTROLS } from "./host_controls.ts";
import { captureSent, type Piece } from "./piece.ts";
import { FrameList } from "./frame_list.ts";
import { InputRows } from "./input_rows.ts";
import {
  type HostAct,
  INPUT_ROW,
  MAX_ENTRIES,
  MAX_FRAMES,
  NO_DIGEST,
  type Recording,
  writeRecording,
} from "./recording.ts";
import { SIMULATION_REVISION } from "./revision.ts";

/** Options for `game.record`. */
export interface RecordOptions {
  /**
   * What a replay starts from. By default, a snapshot of the current state. Starting from the seed
   * makes a smaller file. It works only immediately after boot, and the replaying game must have
   * the same level.
   */
  readonly from?: "snapshot" | "seed";
  /**
   * How many ticks lie between digests. By default 60. With 1, a divergence is located to the exact
   * tick.
   */
  readonly digestEvery?: number;
}

/** Records a game as it runs. */
export interface Recorder {
  /**
   * False once the recorder is stopped, is full or has failed, or the game is restored, restarted
   * or disposed. After a rewind or a seek it drops the undone frames and continues, unless that goes
   * back to before its start. An edit on the timeline stops it.
   */
  readonly active: boolean;
  /** The recording so far. The recorder continues. */
  bytes(): Uint8Array<ArrayBuffer>;
  /** Stops, and returns the recording. */
  stop(): Uint8Array<ArrayBuffer>;
}

/** How long each of a recorder's lists was when a snapshot was taken. */
interface Checkpoint {
  readonly frameCount: number;
  readonly acts: number;
  readonly input: number;
  readonly sent: number;
  readonly digests: number;
  readonly lastControls: readonly Controls[];
}

interface Lists {
  readonly frames: FrameList;
  readonly acts: HostAct[];
  readonly input: number;
  readonly sent: unknown[];
  readonly sentTicks: number[];
  readonly digests: [tick: number, digest: string][];
}

export class GameRecorder implements Recorder, StepHooks {
  readonly #game: RecordedGame;
  readonly #digestEvery: number;
  /** What the recording starts from. */
  readonly start: Recording["start"];
  /** NaN once a piece has been taken, since a seek cannot go back into that. */
  #startTick: number;
  #frames = new FrameList();
  #acts: HostAct[] = [];
  readonly #input = new InputRows();
  /** How many of the channels are in pieces that have been taken. */
  #takenChannels = 0;
  #sent: unknown[] = [];
  #sentTicks: number[] = [];
  #digests: [tick: number, digest: string][] = [];
  #end: [tick: number, digest: string] | undefined;
  /** Thrown later by `bytes`, so that a recorder never breaks a running game. */
  #failure: { cause: unknown } | undefined;
  /**
   * The controls after the last frame's steps, and after the whole frame. Changes made in `update`
   * are recorded as the host's, since they may come from presentation that the replaying game
   * lacks.
   */
  #lastControls: Controls[];
  #checkpoints = new WeakMap<object, Checkpoint>();
  /** Kept from a seek until the next step, for a later seek to go forwards in. */
  #beforeSeeks: Lists | undefined;

  constructor(game: RecordedGame, options: RecordOptions) {
    checkOptions("record", options, ["from", "digestEvery"]);
    const { from = "snapshot", digestEvery = 60 } = options;
    checkWhole("record", "digestEvery", digestEvery, 1);
    if (from !== "snapshot" && from !== "seed") {
      throw new TypeError(`Cannot record: from must be "snapshot" or "seed", but is ${show(from)}`);
    }
    if (from === "seed" && !game.history.isAsBooted) {
      throw new Error(
        "Cannot record from the seed: the game has moved on since boot. Record from a snapshot",
      );
    }
    this.#game = game;
    this.#digestEvery = digestEvery;
    this.#startTick = game.loop.clock.tick;
    this.start = from === "seed"
      ? { from, seed: game.seed }
      : { from, state: attempt("record", () => game.history.captureForFile()) };
    const { start } = this;
    this.#digests.push(
      start.from === "snapshot"
        ? [game.loop.clock.tick, digestOf(start.state)]
        : attempt("record", () => this.#digest()),
    );
    this.#lastControls = [readControls(game.loop)];
    // The digest leaves the clock out, so a change since boot would otherwise go unnoticed.
    if (from === "seed") this.#acts.push([0, "clock", ...this.#lastControls[0].clock]);
    game.loop.hooks.add("recorder", this);
  }

  get active(): boolean {
    return this.#game.loop.hooks.has(this);
  }

  /** The digest of the state in which it stopped. */
  get endDigest(): string | undefined {
    return this.#end?.[1];
  }

  /** Why it stopped, if it met an event or a state that it could not capture. */
  get failure(): { readonly cause: unknown } | undefined {
    return this.#failure;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    this.#checkIdle();
    return attempt("write the recording", () => {
      if (this.#failure) throw this.#failure.cause;
      if (this.active) this.#noteHostActs();
      const { clock } = this.#game.loop;
      const sent = captureSent(this.#game.registry, this.#sent);
      const digests = [...this.#digests, this.#end ?? this.#digest()];
      return writeRecording({
        revision: SIMULATION_REVISION,
        fixedDelta: clock.fixedDelta,
        maxStepsPerFrame: clock.maxStepsPerFrame,
        start: this.start,
        frames: Float64Array.from(this.#frames.rows),
        acts: this.#acts,
        channels: this.#input.channels,
        input: this.#input.copy(),
        sent,
        sentTicks: Float64Array.from(this.#sentTicks),
        knownFields: knownFieldsIn(this.#game.registry, sent),
        digests: digests.map(([, digest]) => digest).join(""),
        digestTicks: Float64Array.from(digests, ([tick]) => tick),
      });
    });
  }

  stop(): Uint8Array<ArrayBuffer> {
    this.#checkIdle();
    if (this.active) this.#finish();
    return this.bytes();
  }

  /** Stops without the cost of a last digest, for a caller that will not ask for `bytes`. */
  cancel(): void {
    this.#game.loop.hooks.remove(this);
  }

  /** Whether there is a frame, or an act of the host, that no piece has. */
  hasNews(): boolean {
    if (this.active) this.#noteHostActs();
    return this.#frames.count > 0 || this.#acts.length > 0;
  }

  /**
   * Hands over what is new since the last piece, and forgets it, so the recorder does not fill up.
   * From then on use `joinPieces` in place of `bytes`. A rewind into a taken piece ends the recording.
   * After a `failure`, the piece lacks whatever could not be captured.
   */
  takePiece(): Piece {
    this.#checkIdle();
    if (this.active) this.#noteHostActs();
    const { registry } = this.#game;
    const sent = this.#sent.length > 0 ? captureSent(registry, this.#sent.splice(0)) : undefined;
    const piece: Piece = {
      frames: Float64Array.from(this.#frames.rows),
      acts: this.#acts.splice(0),
      newChannels: this.#input.channels.slice(this.#takenChannels),
      input: this.#input.copy(),
      sent: sent && {
        graph: sent,
        ticks: Float64Array.from(this.#sentTicks.splice(0)),
        knownFields: knownFieldsIn(registry, sent),
      },
      digests: this.#digests.splice(0),
    };
    this.#takenChannels = this.#input.channels.length;
    this.#input.length = 0;
    this.#frames = new FrameList();
    this.#startTick = NaN;
    this.#checkpoints = new WeakMap();
    return piece;
  }

  beforeHostCall(call: number | Schedule): void {
    const entries = this.#acts.length + this.#input.length / INPUT_ROW + this.#sent.length +
      this.#digests.length;
    if (this.#frames.count === MAX_FRAMES || entries >= MAX_ENTRIES) return this.#finish();
    this.#noteHostActs();
    if (typeof call !== "number") {
      return void this.#acts.push([this.#frames.count, "schedule", call.name]);
    }
    this.#frames.add(call);
  }

  afterSteps(): void {
    this.#lastControls = [readControls(this.#game.loop)];
  }

  afterHostCall(): void {
    this.#lastControls.push(readControls(this.#game.loop));
  }

  beforeLatch(): void {
    const { events, registry, loop: { seats, states, clock: { tick, wallUsed } } } = this.#game;
    this.#beforeSeeks = undefined;
    this.#frames.addStep(wallUsed);
    for (const seat of seats.all) this.#input.addPending(tick, seat);
    if (events.inbox.length === 0) return;
    this.#guard(() => {
      // Copies, since the systems that read them may change them.
      const sent = captureSent(
        registry,
        events.inbox.filter((event) => !registry.isTransient(event.constructor)),
      );
      for (const event of buildGraph(sent, new ClassResolver({ registry, states }))) {
        this.#sent.push(event);
        this.#sentTicks.push(tick);
      }
    });
  }

  afterStep(): void {
    if (this.#game.loop.clock.tick % this.#digestEvery !== 0) return;
    this.#guard(() => this.#digests.push(this.#digest()));
  }

  afterSnapshot(snapshot: object): void {
    this.#checkpoints.set(snapshot, {
      frameCount: this.#frames.count,
      acts: this.#acts.length,
      input: this.#input.length,
      sent: this.#sent.length,
      digests: this.#digests.length,
      lastControls: [...this.#lastControls],
    });
  }

  /**
   * Truncates the recording at the snapshot. A snapshot from before its start ends the recording.
   */
  beforeRewind(snapshot: object): void {
    const checkpoint = this.#checkpoints.get(snapshot);
    if (!checkpoint) return this.#finish();
    this.#beforeSeeks = undefined;
    this.#frames.truncate(checkpoint.frameCount);
    this.#acts.length = checkpoint.acts;
    this.#input.length = checkpoint.input;
    this.#sent.length = checkpoint.sent;
    this.#sentTicks.length = checkpoint.sent;
    this.#digests.length = checkpoint.digests;
    this.#lastControls = [...checkpoint.lastControls];
  }

  /** Truncates the recording at the tick, or ends it if the tick is not in it. */
  beforeSeek({ target, left, isUndo }: Seek): void {
    const { tick } = target;
    const whole = this.#beforeSeeks ??= {
      frames: this.#frames,
      acts: this.#acts,
      input: this.#input.length,
      sent: this.#sent,
      sentTicks: this.#sentTicks,
      digests: this.#digests,
    };
    const stepCount = tick - this.#startTick;
    // The host may have written to the world between that tick and the start of the recording.
    const isStart = stepCount === 0 && (isUndo || target.digest() === whole.digests[0][1]);
    if (!isStart && !(stepCount > 0 && stepCount <= whole.frames.stepCount)) {
      this.#end = left ? [left.tick, left.digest()] : [tick, NO_DIGEST];
      return this.cancel();
    }
    const frames = this.#frames = whole.frames.copy();
    frames.truncateSteps(stepCount, isUndo);
    this.#acts = whole.acts.filter(([frame]) => frame < frames.count);
    this.#input.truncateAfter(tick, whole.input);
    this.#sentTicks = whole.sentTicks.filter((sentTick) => sentTick <= tick);
    this.#sent = whole.sent.slice(0, this.#sentTicks.length);
    this.#digests = whole.digests.filter(([digestTick]) => digestTick <= tick);
    this.#lastControls = [UNKNOWN_CONTROLS];
    this.#checkpoints = new WeakMap();
    if (isUndo) this.#beforeSeeks = undefined;
  }

  /** A recording cannot hold an edit. */
  beforeEdit(): void {
    this.#finish();
  }

  beforeEnd(): void {
    this.#finish();
  }

  #finish(): void {
    this.#noteHostActs();
    this.#guard(() => this.#end = this.#digest());
    this.#game.loop.hooks.remove(this);
  }

  #guard(job: () => void): void {
    try {
      job();
    } catch (cause) {
      this.#failure = { cause };
      this.#game.loop.hooks.remove(this);
    }
  }

  #checkIdle(): void {
    if (!this.active || this.#game.loop.isIdle) return;
    throw new Error(
      "Cannot write the recording from inside a system, an observer or an each: do it between frames",
    );
  }

  #digest(): [number, string] {
    return [this.#game.loop.clock.tick, this.#game.history.capture().digest()];
  }

  #noteHostActs(): void {
    const now = readControls(this.#game.loop);
    this.#acts.push(...actsSince(this.#lastControls, now, this.#frames.count));
    this.#lastControls = [now];
  }
}
