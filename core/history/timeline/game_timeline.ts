import type { Ecs } from "../../ecs/ecs.ts";
import { attempt, checkOptions, checkWhole, refuse } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { World } from "../../game/world.ts";
import type { Seek } from "../../loop/step_hooks.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";
import { writeRecording } from "../replay/recording.ts";
import { diff, type Difference, type DiffOptions } from "../snapshot/diff.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { FieldReference } from "./field.ts";
import { HistoryKeeper } from "./history_keeper.ts";
import { keepHostState, skipPastEvents } from "./host_state.ts";
import { isAt } from "./kept_past.ts";
import { PastQueries } from "./past_queries.ts";
import { Sampler } from "./sampler.ts";
import type { Change, TickRange, Timeline } from "./timeline.ts";

export const DEFAULT_MAX_BYTES = 128 * 2 ** 20;

/** What a timeline needs of its game. */
export interface TimelineHost {
  readonly world: World;
  /** A restart replaces them. */
  parts(): RecordedGame & Ecs;
  /** Throws unless the game is between frames. */
  checkIdle(action: string): void;
  /** Tells the watchers of a jump. */
  notify(): void;
}

export class GameTimeline implements Timeline {
  /** Opening a recording replaces it. */
  keeper: HistoryKeeper;
  isInPast = false;
  readonly #host: TimelineHost;

  constructor(host: TimelineHost) {
    this.#host = host;
    this.keeper = new HistoryKeeper(host.parts());
  }

  get firstTick(): number {
    return this.keeper.past.firstReachableTick;
  }

  get lastTick(): number {
    return this.keeper.past.lastTick + (this.keeper.failedStep ? 1 : 0);
  }

  get bytes(): number {
    return this.keeper.past.bytes;
  }

  get stopReason(): string | undefined {
    return this.keeper.stopReason;
  }

  seek(tick: number): void {
    checkWhole("seek", "the tick", tick);
    const { keeper } = this;
    const { past } = keeper;
    this.#run("seek", (present) => {
      this.#checkKept(tick);
      const { game, visit } = keeper;
      const putBackHostState = keepHostState(game);
      const last = past.keyframes.at(-1)!;
      if (!visit && !(isAt(last, past.end) && last.snapshot.digest() === present.digest())) {
        past.addKeyframe(present, past.end.calls === 0);
      }
      const index = past.indexFor(tick);
      const start = past.keyframes[index];
      const isAhead = visit?.serial === start.serial && visit.tick < tick &&
        past.keyframes[index + 1]?.isVerified && visit.snapshot.digest() === present.digest();
      const snapshot = start.tick === tick ? start.snapshot : this.#inPast(present, (queries) => {
        if (!isAhead) return queries.stateAt(tick);
        queries.rerunner.position = visit;
        queries.rerunner.runTo({ tick, calls: 0 });
        return game.history.capture();
      }, false);
      const calls = start.tick === tick ? start.calls : 0;
      keeper.visit = { tick, calls, serial: start.serial, snapshot };
      this.#arrive({ target: snapshot, left: present, isUndo: false }, () => {
        game.loop.clock.accumulator = 0;
        putBackHostState(false);
      });
      keeper.applyLimits();
    });
    this.#host.notify();
  }

  lastChange(...target: unknown[]): Change | undefined {
    return this.#run("find the last change", (present) => {
      const ecs = this.#host.parts();
      const field = new FieldReference(ecs, target);
      field.checkReadable();
      return this.#inPast(present, (queries) => queries.lastChange(ecs, field));
    });
  }

  diff(options: DiffOptions = {}): Difference[] {
    checkOptions("diff", options, ["limit"]);
    if (options.limit !== undefined) checkWhole("diff", "limit", options.limit, 1);
    return this.#run("compare with the tick before", (present) => {
      if (present.tick <= this.firstTick) return [];
      const before = this.#inPast(present, (queries) => queries.stateAt(present.tick - 1));
      return diff(before, present, options);
    });
  }

  sample(read: (world: World) => number | undefined, range: TickRange = {}): Float64Array {
    if (typeof read !== "function") refuse("sample", "read", "a function", read);
    checkRange("sample", range);
    return this.#run("sample", (present) => {
      const from = Math.max(range.from ?? 0, this.firstTick);
      const to = Math.min(range.to ?? Infinity, this.lastTick);
      const { game: { history }, known } = this.keeper;
      const sampler = new Sampler(history, () => read(this.#host.world), known !== undefined);
      return this.#inPast(present, (queries) => sampler.run(queries, from, to));
    });
  }

  edit(...target: unknown[]): void {
    this.#run("edit", (present) => {
      const { keeper } = this;
      const { history, loop } = keeper.game;
      const valueIndex = typeof target[0] === "number" ? 3 : 2;
      const field = new FieldReference(this.#host.parts(), target.slice(0, valueIndex));
      field.prepareWrite(target[valueIndex]);
      // A refusal must come before the future is dropped.
      if (field.hasEditHooks) {
        this.#inPast(present, () => {
          history.visit(present);
          field.prepareWrite(target[valueIndex])();
        });
      }
      keeper.continueFromPresent();
      for (const hooks of loop.hooks.all) hooks.beforeEdit?.();
      // A restored copy shares no object with a module's constants, or with another game.
      history.jumps++;
      this.#putBack(present);
      field.prepareWrite(target[valueIndex])();
      const cut = { cause: "an edit", after: keeper.past.end, digest: present.digest() };
      keeper.addEdit(cut);
    });
    this.#host.notify();
  }

  undoFailedStep(): boolean {
    const action = "undo the failed step";
    this.#host.checkIdle(action);
    const { keeper } = this;
    keeper.reopenFailedStep();
    const { failedStep, game, past, known } = keeper;
    if (!failedStep) return false;
    attempt(action, () => {
      const putBackHostState = keepHostState(game);
      // The half-run state may be one that cannot be captured, and then there is no way back to it.
      const present = tryToCapture(game);
      const start = past.keyframes.at(-1)!;
      const snapshot = this.#inPast(
        present ?? start.snapshot,
        ({ rerunner }) => {
          rerunner.restore(start);
          if (known && known.tick >= start.tick) {
            rerunner.runTo(known);
            rerunner.expectFingerprint(start, known.fingerprint);
          }
          rerunner.runTo(past.end);
          const beforeStep = game.history.capture();
          if (!known && present) rerunner.expectSameFailure(start, failedStep.input, present);
          return beforeStep;
        },
        false,
        present !== undefined,
      );
      keeper.failedStep = undefined;
      this.#arrive({ target: snapshot, left: present, isUndo: true }, () => {
        keeper.inputs.makePending(game, failedStep);
        putBackHostState(true);
        keeper.trustPresent();
      });
      game.history.dropSnapshotsAfter(snapshot.tick);
    });
    this.#host.notify();
    return true;
  }

  recording(range: TickRange = {}): Uint8Array<ArrayBuffer> {
    const action = "write the recording";
    checkRange(action, range);
    return this.#run(action, (present) => {
      const to = Math.min(range.to ?? Infinity, this.lastTick);
      const from = range.from === undefined ? undefined : Math.max(range.from, this.firstTick);
      this.#checkKept(to);
      this.#checkKept(from ?? to);
      return writeRecording(this.#inPast(present, (queries) => queries.recording(from, to)));
    });
  }

  stop(): void {
    this.keeper.stop("timeline.stop() was called");
  }

  /** Runs a job with the kept past up to date, and a snapshot of the present. */
  #run<T>(action: string, job: (present: Snapshot) => T): T {
    const { keeper } = this;
    this.#host.checkIdle(action);
    return attempt(action, () => {
      keeper.checkAllowed();
      if (keeper.stopReason !== undefined) {
        throw new Error(`history has stopped: ${keeper.stopReason}`);
      }
      if (keeper.failedStep) keeper.continueFromPresent();
      keeper.catchUp();
      return job(keeper.game.history.capture());
    });
  }

  /** Runs a job that reruns the past. The present is put back if it throws, or if `returns`. */
  #inPast<T>(
    present: Snapshot,
    job: (queries: PastQueries) => T,
    returns = true,
    canReturn = true,
  ): T {
    const { keeper } = this;
    const putBack = this.#prepareReturn(present);
    const despawnCopies = keeper.game.history.watchRerunSpawns();
    let result: T;
    this.isInPast = true;
    try {
      result = keeper.game.loop.rerunFrames(false, () => job(new PastQueries(keeper, present)));
    } catch (error) {
      runAll([
        () => {
          throw error;
        },
        despawnCopies,
        () => canReturn ? putBack() : keeper.stop("a failed step could not be undone"),
      ]);
      throw error;
    } finally {
      this.isInPast = false;
    }
    despawnCopies();
    if (returns) putBack();
    return result;
  }

  #putBack(present: Snapshot): void {
    this.#prepareReturn(present)();
  }

  /** Returns a function that restores the present, with what its snapshot leaves out. */
  #prepareReturn(present: Snapshot): () => void {
    const { game } = this.keeper;
    const putBackHostState = keepHostState(game);
    return () => runAll([() => game.history.visit(present), () => putBackHostState(false)]);
  }

  /** Ends a seek or an undo. The restore lets features rebuild what the rerun skipped. */
  #arrive(seek: Seek & { readonly target: Snapshot }, finish: () => void): void {
    const { game } = this.keeper;
    for (const hooks of game.loop.hooks.all) hooks.beforeSeek?.(seek);
    game.history.jumps++;
    runAll([() => game.history.visit(seek.target), () => skipPastEvents(game), finish]);
  }

  #checkKept(tick: number): void {
    const { firstTick, lastTick } = this;
    if (tick >= firstTick && tick <= lastTick) return;
    throw new RangeError(`tick ${tick} is not kept. The timeline has ${firstTick} to ${lastTick}`);
  }
}

function checkRange(action: string, range: TickRange): void {
  checkOptions(action, range, ["from", "to"]);
  const { from = 0, to } = range;
  if (!Number.isInteger(from)) refuse(action, "from", "a whole number", from);
  if (to !== undefined) checkWhole(action, "to", to, Math.max(0, from));
}

export function tryToCapture({ history }: RecordedGame): Snapshot | undefined {
  try {
    return history.capture();
  } catch {
    return undefined;
  }
}
