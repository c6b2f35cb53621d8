import { messageOf } from "../../errors/checks.ts";
import { type Piece, PiecePlayer } from "../replay/piece.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";
import type { Channel } from "../replay/recording.ts";
import { diff } from "../snapshot/diff.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { digestOfCodecs } from "./fingerprint.ts";
import type { HostCall, KeptPast, Keyframe, Position, StepInput } from "./kept_past.ts";

const NO_NUMBERS = new Float64Array(0);
export const EMPTY_PIECE: Piece = {
  frames: NO_NUMBERS,
  acts: [],
  newChannels: [],
  input: NO_NUMBERS,
  sent: undefined,
  digests: [],
};

export function pieceOfCall({ acts, endsInFrame }: HostCall): Piece {
  return { ...EMPTY_PIECE, acts, frames: endsInFrame ? Float64Array.of(0, 1) : NO_NUMBERS };
}

/** A frame that is exactly one step long. */
export function pieceOfStep(
  fixedDelta: number,
  step: StepInput | undefined,
  setsClock: boolean,
): Piece {
  const timeScale = step?.timeScale ?? 1;
  return {
    ...EMPTY_PIECE,
    frames: Float64Array.of(fixedDelta / timeScale, 1),
    acts: setsClock || step?.setsClock ? [[0, "clock", false, timeScale, 0]] : [],
    input: step ? Float64Array.from(step.rows) : NO_NUMBERS,
    sent: step?.sent,
  };
}

/** Moves a game through its kept past. Use it inside `GameLoop.rerunFrames`. */
export class Rerunner {
  readonly #game: RecordedGame;
  readonly #past: KeptPast;
  readonly #player: PiecePlayer;
  /** Where the game is. */
  position: Position = { tick: -1, calls: 0 };

  constructor(game: RecordedGame, past: KeptPast, channels: readonly Channel[]) {
    this.#game = game;
    this.#past = past;
    this.#player = new PiecePlayer(game);
    this.#player.play({ ...EMPTY_PIECE, newChannels: channels });
  }

  restore(from: Position & { readonly snapshot: Snapshot }): void {
    this.#game.history.visit(from.snapshot);
    this.position = from;
  }

  /** Reruns the host's calls and the steps up to a position. */
  runTo(end: Position, afterStep?: (tick: number) => void): void {
    const { clock } = this.#game.loop;
    let { tick, calls } = this.position;
    for (; tick < end.tick; tick++, calls = 0) {
      this.#runCalls(tick, calls, Infinity);
      clock.accumulator = 0;
      try {
        this.#player.play(pieceOfStep(clock.fixedDelta, this.#past.stepAt(tick + 1), true));
      } catch (cause) {
        throw unrepeatable(`tick ${tick + 1} threw when it was run again`, cause);
      }
      afterStep?.(tick + 1);
    }
    this.#runCalls(tick, calls, end.calls);
    this.position = end;
  }

  /** Reruns up to the keyframe at an index, from after the one before, and checks the result. */
  runToKeyframe(index: number, afterStep?: (tick: number) => void): void {
    const keyframe = this.#past.keyframes[index];
    const { cut, snapshot } = keyframe;
    this.runTo(cut?.after ?? keyframe, afterStep);
    if (keyframe.isVerified) return;
    const start = this.#past.keyframes[index - 1];
    if (!cut) this.expectState(start, snapshot);
    else if (cut.digest !== undefined) {
      if (this.#game.history.capture().digest() !== cut.digest) throw this.#diverged(start);
    } else if (cut.fingerprint !== undefined) {
      this.expectFingerprint(start, cut.fingerprint);
      // A write inside a codec's resource may have come earlier than the one that was noticed.
      const isSameTick = cut.after.tick === keyframe.tick;
      if (isSameTick && digestOfCodecs(this.#game.history.capture()) !== digestOfCodecs(snapshot)) {
        throw this.#diverged(start);
      }
    }
    keyframe.isVerified = true;
  }

  expectState(start: Keyframe, expected: Snapshot): void {
    const actual = this.#game.history.capture();
    if (actual.digest() === expected.digest()) return;
    throw this.#diverged(start, diff(expected, actual, { limit: 1 })[0]?.message);
  }

  /** Runs a failed step again. If it still throws, it must leave the same half-run state. */
  expectSameFailure(start: Keyframe, step: StepInput | undefined, halfRun: Snapshot): void {
    if (this.runFailedStep(step)) this.expectState(start, halfRun);
  }

  /** Runs a step that threw again, and returns whether it still does. Restore the game afterwards. */
  runFailedStep(step: StepInput | undefined): boolean {
    const { clock } = this.#game.loop;
    clock.accumulator = 0;
    try {
      this.#player.play(pieceOfStep(clock.fixedDelta, step, true));
      return false;
    } catch {
      return true;
    }
  }

  expectFingerprint(start: Keyframe, expected: string): void {
    if (this.#game.history.quickDigest() !== expected) throw this.#diverged(start);
  }

  #runCalls(tick: number, from: number, to: number): void {
    for (const call of this.#past.callsAfter(tick).slice(from, to)) {
      this.#game.loop.clock.accumulator = 0;
      try {
        this.#player.play(pieceOfCall(call));
      } catch {
        // It threw for the host too. If it did not, the state will fail its check.
      }
    }
  }

  #diverged(start: Keyframe, difference?: string): Error {
    const ticks = `ticks ${start.tick} to ${this.position.tick}`;
    const detail = difference ? ` (${difference})` : "";
    return unrepeatable(`${ticks} gave another state when they were run again${detail}`);
  }
}

function unrepeatable(problem: string, cause?: unknown): Error {
  return new Error(
    `${problem}${cause ? ` (${messageOf(cause)})` : ""}. Either the host or a per-frame system ` +
      "wrote to the world directly, or the rules are not deterministic. Make such changes with " +
      "game.send, and test the rules with assertDeterministic",
    { cause },
  );
}
