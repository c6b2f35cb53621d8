/**
 * Questions that rerun the kept past. Each leaves the game somewhere in that past, and the caller
 * puts the present back.
 *
 * @module
 */
import type { Ecs } from "../../ecs/ecs.ts";
import { joinPieces, type Piece } from "../replay/piece.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";
import type { Recording } from "../replay/recording.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { ChangeTracer } from "./change_tracer.ts";
import type { FieldReference } from "./field.ts";
import { FAILED_STEP, type HistoryKeeper, HOST } from "./history_keeper.ts";
import { isAt, type KeptPast } from "./kept_past.ts";
import { EMPTY_PIECE, pieceOfCall, pieceOfStep, Rerunner } from "./rerunner.ts";
import type { Change } from "./timeline.ts";

/** The ticks between the digests of a recording. */
const DIGEST_TICKS = 60;

export class PastQueries {
  readonly rerunner: Rerunner;
  readonly #keeper: HistoryKeeper;
  readonly #past: KeptPast;
  readonly #game: RecordedGame;
  readonly #present: Snapshot;

  constructor(keeper: HistoryKeeper, present: Snapshot) {
    this.#keeper = keeper;
    this.#past = keeper.past;
    this.#game = keeper.game;
    this.#present = present;
    this.rerunner = new Rerunner(keeper.game, keeper.past, keeper.inputs.channels);
  }

  /** Calls `visit` in the state of each tick of a range. It throws if a rerun was wrong. */
  eachTick(from: number, to: number, visit: (tick: number) => void): void {
    const { rerunner } = this;
    const past = this.#past;
    const { keyframes } = past;
    for (let tick = from; tick <= to;) {
      const index = past.indexFor(tick);
      const start = keyframes[index];
      rerunner.restore(start);
      if (start.tick === tick) visit(tick++);
      if (tick > to || past.indexFor(tick) !== index) continue;
      const next = keyframes[index + 1];
      const nextTick = next?.tick ?? past.lastTick;
      const last = Math.min(to, past.indexFor(nextTick) === index ? nextTick : nextTick - 1);
      rerunner.runTo({ tick: last, calls: 0 }, (reached) => reached >= tick && visit(reached));
      if (!next?.isVerified) this.#runToEnd(index);
      tick = last + 1;
    }
  }

  /** The state of one tick. */
  stateAt(tick: number): Snapshot {
    let state = this.#past.keyframes[this.#past.indexFor(tick)].snapshot;
    if (state.tick !== tick) this.eachTick(tick, tick, () => state = this.#game.history.capture());
    return state;
  }

  lastChange(ecs: Ecs, field: FieldReference): Change | undefined {
    const { rerunner } = this;
    const { visit } = this.#keeper;
    const { keyframes } = this.#past;
    const { clock } = this.#game.loop;
    const tracer = new ChangeTracer(ecs, clock, field);
    const newest = keyframes.findLastIndex(({ serial }) => !visit || serial <= visit.serial);
    tracer.reset();
    for (let index = newest; index >= 0; index--) {
      const after = tracer.value;
      rerunner.restore(keyframes[index]);
      tracer.reset();
      const atStart = tracer.value;
      const next = index === newest ? undefined : keyframes[index + 1];
      tracer.trace(() => visit && !next ? rerunner.runTo(visit) : this.#runToEnd(index));
      const { value: before, last } = tracer;
      const isChanged = !tracer.equals(after);
      if (next?.cut?.cause === FAILED_STEP) {
        tracer.reset();
        tracer.trace(() => rerunner.runFailedStep(this.#past.stepAt(next.tick)));
        // The step may go another way now, and then its trace says nothing about what happened.
        if (tracer.last && tracer.equals(after)) return tracer.last;
      }
      if (isChanged) {
        return { tick: next?.tick ?? clock.tick, system: next?.cut?.cause ?? HOST, before, after };
      }
      if (last) return last;
      tracer.value = atStart;
    }
    return undefined;
  }

  recording(from: number | undefined, to: number): Recording {
    const past = this.#past;
    const { history, loop: { clock } } = this.#game;
    const cutIndex = past.keyframes.slice(0, past.indexFor(to) + 1)
      .findLastIndex(({ cut }, index) => cut && index > 0);
    const cutAt = past.keyframes[cutIndex];
    if (from !== undefined && cutAt && from < cutAt.tick) {
      throw new Error(
        `${cutAt.cut!.cause} changed the state at tick ${cutAt.tick}, and a recording cannot ` +
          `hold that. Record from tick ${cutAt.tick}, or up to the tick before`,
      );
    }
    from ??= cutAt?.tick ?? past.firstTick;
    const first = past.keyframes[Math.max(cutIndex, past.indexFor(from))];
    this.#game.history.visit(first.tick === from ? first.snapshot : this.stateAt(from));
    Object.assign(clock, { accumulator: 0, paused: false });
    const start = { from: "snapshot", state: history.captureForFile() } as const;
    const digests: [number, string][] = [[from, history.capture().digest()]];
    const pieces: Piece[] = [{
      ...EMPTY_PIECE,
      newChannels: this.#keeper.inputs.channels,
      digests,
    }];
    const last = past.keyframes[past.indexFor(to)];
    for (let tick = from; tick <= to; tick++) {
      const callsDone = tick === first.tick ? first.calls : 0;
      const callsDue = tick < to ? Infinity : last.tick === to ? last.calls : 0;
      pieces.push(...past.callsAfter(tick).slice(callsDone, callsDue).map(pieceOfCall));
      if (tick < to) {
        pieces.push(pieceOfStep(clock.fixedDelta, past.stepAt(tick + 1), tick === from));
      }
    }
    // Keyframes give digests for nothing. A replay compares them straight after a step.
    for (const { tick, calls, snapshot } of past.keyframes) {
      const isDue = tick - digests.at(-1)![0] >= DIGEST_TICKS && tick < to;
      if (isDue && calls === 0) digests.push([tick, snapshot.digest()]);
    }
    this.#verify(past.indexFor(from), past.indexFor(to));
    const end = from === to && last.tick !== to ? digests[0][1] : this.stateAt(to).digest();
    return joinPieces(this.#game, start, pieces, [to, end]);
  }

  /** Checks the reruns from one keyframe up to a later one. */
  #verify(firstIndex: number, lastIndex: number): void {
    const { keyframes } = this.#past;
    for (let index = firstIndex; index < lastIndex; index++) {
      if (keyframes[index + 1].isVerified) continue;
      this.rerunner.restore(keyframes[index]);
      this.#runToEnd(index);
    }
  }

  /** Reruns what is left up to the keyframe after `index`, or the present, and checks the result. */
  #runToEnd(index: number): void {
    const { keyframes, end } = this.#past;
    if (index + 1 < keyframes.length) return this.rerunner.runToKeyframe(index + 1);
    this.rerunner.runTo(end);
    const { visit } = this.#keeper;
    if (visit && !isAt(visit, end)) return;
    this.rerunner.expectState(keyframes[index], visit?.snapshot ?? this.#present);
  }
}
