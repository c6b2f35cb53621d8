import { attempt } from "../../errors/checks.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import type { RecordedGame } from "./recorded_game.ts";
import { DIGEST_LENGTH, NO_DIGEST, type Recording } from "./recording.ts";
import { revisionAdvice } from "./revision.ts";
import { HostPlayer } from "./host_player.ts";

/** Options for `game.replay`. */
export interface ReplayOptions {
  /** Stops after the frame that reaches this tick. With 0 it only opens the recording. */
  readonly untilTick?: number;
  /** Whether to compare digests. By default it does. Turn it off to replay on changed rules. */
  readonly check?: boolean;
}

/** Where a replay first differed from its recording. */
export interface Divergence {
  /** The first tick whose digest differs. */
  readonly tick: number;
  /** The last tick whose digest agreed, unless even the start differs. The cause lies after it. */
  readonly agreedTick: number | undefined;
  /** The recorded digest. */
  readonly expected: string;
  /** The replay's state at `tick`, to `diff` against that of another run. */
  readonly snapshot: Snapshot;
  /** A one-line summary, which also says if another version of Basalt made the recording. */
  readonly message: string;
}

/** A recording that a game is playing, or has played. */
export interface Replay {
  /** The tick at which the recording ends. */
  readonly lastTick: number;
  /** Whether it has reached its end, or diverged. */
  readonly done: boolean;
  /** Where it stopped matching the recording, if it did. */
  readonly divergence: Divergence | undefined;
  /**
   * Plays one more frame and calls the game's watchers, unless the replay is done. Returns whether
   * any frames are left.
   */
  next(): boolean;
}

/** What a replay needs of its game. */
export interface ReplayHost {
  /** Throws unless the game is between frames. */
  checkIdle(): void;
  /** Called after each frame that `next` has played. */
  afterFrame(dt: number): void;
}

export class GameReplay implements Replay {
  readonly lastTick: number;
  readonly #game: RecordedGame;
  readonly #recording: Recording;
  readonly #player: HostPlayer;
  readonly #checks: boolean;
  readonly #host: ReplayHost;
  #divergence: Divergence | undefined;
  #ended = false;
  #nextDigest = 0;
  #agreedTick: number | undefined;
  /** How many frames have been played: in all, and of the row of `frames` that is next. */
  #played = 0;
  #playedOfRow = 0;
  #row = 0;
  /** The game's frame and its count of jumps when the replay last advanced it. */
  #lastPosition: string;

  readonly #hooks: StepHooks = {
    beforeLatch: () => this.#player.feedTick(),
    afterStep: () => {
      const { digestTicks } = this.#recording;
      const { tick } = this.#game.loop.clock;
      while (this.#nextDigest < digestTicks.length - 1 && digestTicks[this.#nextDigest] <= tick) {
        this.#compare(this.#nextDigest++);
      }
    },
  };

  /** The game must be at the recording's start. */
  constructor(game: RecordedGame, recording: Recording, checks: boolean, host: ReplayHost) {
    this.lastTick = recording.digestTicks.at(-1)!;
    this.#game = game;
    this.#recording = recording;
    this.#player = new HostPlayer(game, recording);
    this.#checks = checks;
    this.#host = host;
    this.#compare(this.#nextDigest++);
    this.#endIfPlayed();
    this.#lastPosition = this.#position();
  }

  get done(): boolean {
    return this.#ended || this.#divergence !== undefined;
  }

  get divergence(): Divergence | undefined {
    return this.#divergence;
  }

  next(): boolean {
    if (this.done) return false;
    const dt: number | undefined = this.#recording.frames[this.#row];
    this.#advance();
    if (dt !== undefined) this.#host.afterFrame(dt);
    return !this.done;
  }

  /** Plays up to a tick, without calling `afterFrame`. */
  skipTo(tick: number): void {
    while (this.#game.loop.clock.tick < tick && !this.done) this.#advance();
  }

  #advance(): void {
    this.#host.checkIdle();
    if (this.#position() !== this.#lastPosition) {
      throw new Error(
        "Cannot go on with the replay: the game was run, restored or restarted in between",
      );
    }
    const { frames } = this.#recording;
    const { hooks } = this.#game.loop;
    hooks.add("replay", this.#hooks);
    try {
      if (this.#row < frames.length) this.#playFrame();
      this.#endIfPlayed();
    } finally {
      hooks.remove(this.#hooks);
      this.#lastPosition = this.#position();
    }
  }

  /** It counts the frame first, so that a caller who catches a system's error can continue. */
  #playFrame(): void {
    const { frames } = this.#recording;
    const delta = frames[this.#row];
    this.#player.actBefore(this.#played);
    this.#played++;
    if (++this.#playedOfRow === frames[this.#row + 1]) {
      this.#row += 2;
      this.#playedOfRow = 0;
    }
    this.#game.loop.runFrame(delta);
  }

  #endIfPlayed(): void {
    if (this.done || this.#row < this.#recording.frames.length) return;
    this.#player.actBefore(this.#played);
    this.#ended = true;
    this.#compare(this.#recording.digestTicks.length - 1);
  }

  #position(): string {
    return `${this.#game.loop.clock.frame} ${this.#game.history.jumps}`;
  }

  #compare(index: number): void {
    if (!this.#checks || this.#divergence) return;
    const { digests, digestTicks } = this.#recording;
    const agreedTick = this.#agreedTick;
    const expected = digests.slice(index * DIGEST_LENGTH, (index + 1) * DIGEST_LENGTH);
    if (expected === NO_DIGEST) return;
    const snapshot = attempt("check the replay", () => this.#game.history.capture());
    const { tick } = snapshot;
    if (snapshot.digest() === expected) return void (this.#agreedTick = tick);
    const cause = agreedTick === undefined
      ? "it starts from another state. Does this game have the same features, types and level?"
      : tick === digestTicks[index]
      ? `its digest is ${snapshot.digest()}, not ${expected}. The two last agreed at tick ${agreedTick}`
      : `the recording had reached tick ${
        digestTicks[index]
      } by then. The two last agreed at tick ${agreedTick}`;
    const message = withAdvice(
      `The replay diverged at tick ${tick}: ${cause}`,
      revisionAdvice(this.#recording.revision),
    );
    this.#divergence = { tick, agreedTick, expected, snapshot, message };
  }
}

function withAdvice(message: string, advice: string | undefined): string {
  if (advice === undefined) return message;
  return message.endsWith("?") ? `${message} ${advice}` : `${message}. ${advice}`;
}
