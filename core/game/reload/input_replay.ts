import { checkNonNegative } from "../../errors/checks.ts";
import { HostPlayer } from "../../history/replay/host_player.ts";
import { readRecording } from "../../history/replay/recording.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import type { Game } from "../game.ts";
import { runtimeOf } from "../world_front.ts";

/**
 * Plays a recording's input in real time, under rules that may have changed. Unlike `game.replay`,
 * it compares no digests, leaves out the recording's pauses, and lets the host pause and step.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { InputReplay } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * const recorder = game.record();
 * game.step(60);
 * const replay = new InputReplay(game, recorder.stop());
 * while (replay.active) replay.frame(1 / 30);
 * assertEquals(game.world.tick, 60);
 * ```
 *
 * @internal
 */
export class InputReplay {
  readonly #game: Game;
  readonly #player: HostPlayer;
  /** Rows of a delta, and how many frames in a row had it. */
  readonly #frames: Float64Array;
  readonly #lastTick: number;
  readonly #stopHooks: () => void;
  #isStopped = false;
  #row = 0;
  #playedOfRow = 0;
  #played = 0;
  /** The wall seconds that have passed, less those of the frames that were played. */
  #secondsDue = 0;
  /** Whether the recording or the rules paused the game, and not the host. */
  #ownsPause: boolean;

  /** Loads the recording's start. If the recording is refused, the game stays exactly as it was. */
  constructor(game: Game, bytes: Uint8Array | ArrayBuffer) {
    this.#lastTick = game.replay(bytes, { untilTick: 0, check: false }).lastTick;
    const runtime = runtimeOf(game.world);
    const { loop } = runtime;
    const recording = readRecording(bytes);
    this.#game = game;
    this.#player = new HostPlayer(runtime, recording);
    this.#frames = recording.frames;
    this.#ownsPause = loop.clock.paused;
    const hooks: StepHooks = {
      beforeLatch: () => {
        if (loop.clock.tick <= this.#lastTick) this.#player.feedTick();
      },
    };
    loop.hooks.add("replay", hooks);
    const stopWatching = game.watch(({ jumped }) => jumped && this.stop());
    this.#stopHooks = () => {
      loop.hooks.remove(hooks);
      stopWatching();
    };
  }

  /** How many ticks a recording covers. */
  static ticksIn(bytes: Uint8Array | ArrayBuffer): number {
    const { digestTicks } = readRecording(bytes);
    return digestTicks.at(-1)! - digestTicks[0];
  }

  /** False once it has reached its last tick or was stopped, or the game has jumped, as in a seek. */
  get active(): boolean {
    return !this.#isStopped && this.#game.world.tick < this.#lastTick;
  }

  /** Call it in place of `game.frame`. It plays the recorded frames that fit in `dt` wall seconds. */
  frame(dt: number): void {
    checkNonNegative("replay a frame", "dt", dt);
    const { clock } = runtimeOf(this.#game.world).loop;
    const isPausedByHost = (): boolean => clock.paused && !this.#ownsPause;
    if (!this.active || isPausedByHost()) this.#game.frame(dt);
    else this.#secondsDue += Math.min(dt, clock.maxStepsPerFrame * clock.fixedDelta);
    while (this.#secondsDue > 0 && this.active && !isPausedByHost()) {
      // Changed rules may need more time than was recorded, as for a longer hit-stop.
      const delta = this.#takeFrame() ?? clock.fixedDelta;
      this.#secondsDue -= delta;
      this.#game.frame(delta);
      this.#ownsPause = clock.paused;
    }
    if (!this.active) this.stop();
  }

  /** Gives the input back to the host, and leaves the game where it is. */
  stop(): void {
    if (!this.#isStopped) this.#stopHooks();
    this.#isStopped = true;
  }

  /** Does what the host did up to the next frame that was not paused, and returns its delta. */
  #takeFrame(): number | undefined {
    const frames = this.#frames;
    const { clock } = this.#game.world;
    while (this.#row < frames.length) {
      const delta = frames[this.#row];
      this.#player.actBefore(this.#played++);
      if (++this.#playedOfRow === frames[this.#row + 1]) {
        this.#row += 2;
        this.#playedOfRow = 0;
      }
      if (!clock.paused) return delta;
    }
    clock.paused = false;
    return undefined;
  }
}
