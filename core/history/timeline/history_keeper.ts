import type { Ecs } from "../../ecs/ecs.ts";
import { messageOf } from "../../errors/checks.ts";
import { Phases, type Schedule, Schedules } from "../../loop/schedule/schedule.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { isCheapToFingerprint } from "./fingerprint.ts";
import { type Cut, isAt, KeptPast, type Position } from "./kept_past.ts";
import { readHostCall, StepInputs, type StepStart } from "./step_inputs.ts";

/** The ticks between keyframes. A seek reruns at most this many. */
const KEYFRAME_TICKS = 90;

export const HOST = "the host";
export const FAILED_STEP = "a step that threw";
const PER_FRAME = "a per-frame system";
const BEFORE_STEPS = [Phases.frameBegin, Schedules.frameStart];
const AFTER_STEPS = [
  Schedules.update,
  Phases.transientTransforms,
  Phases.visibility,
  Schedules.renderSync,
];

type KeptGame = RecordedGame & Pick<Ecs, "entities">;

/** A position, and the serial of the newest keyframe that is at or before it. */
export interface Place extends Position {
  readonly serial: number;
}

/** Where a seek has left the game, and the state that it had there. */
export interface Visit extends Place {
  readonly snapshot: Snapshot;
}

/** Where the host took a snapshot. */
interface SnapshotPlace {
  readonly place: Place;
  readonly visit: Visit | undefined;
  /** The serial of the last cut before it, or 0. */
  readonly cutSerial: number;
}

/** Follows a running game, and adds what happens to its kept past. */
export class HistoryKeeper implements StepHooks {
  readonly past = new KeptPast();
  readonly inputs = new StepInputs();
  seconds = 0;
  maxBytes = 0;
  /** While true, memory is saved by having fewer keyframes, and no tick is dropped. */
  keepsAllTicks = false;
  stopReason: string | undefined;
  /** Set from a seek until a step or an edit starts a new future. */
  visit: Visit | undefined;
  /** Set from a throw in a step until that is undone, or the game goes on regardless. */
  failedStep: StepStart | undefined;
  /** The newest fingerprint, and where it was taken. It is absent in a large state. */
  known: (Position & { readonly fingerprint: string }) | undefined;
  game: KeptGame;
  #keyframeTicks = KEYFRAME_TICKS;
  #takesFingerprints = false;
  /** A small state is measured again when it has more entities than this. */
  #maxEntities = Infinity;
  #hasRulesBeforeSteps = false;
  #hasRulesAfterSteps = false;
  #runningStep: StepStart | undefined;
  #keptFailure: { readonly step: StepStart; readonly cut: Cut } | undefined;
  #stepsInFrame = 0;
  #accumulatorBeforeFrame = 0;
  /** Whether something that a rerun repeats has run since the newest fingerprint. */
  #hasAdvanced = false;
  /** Set from the host's first structural change since the last frame. */
  #digestBeforeWrite: string | undefined;
  #places = new WeakMap<object, SnapshotPlace>();
  #hasRewound = false;

  constructor(game: KeptGame) {
    this.game = game;
  }

  /** Call it at first, and after each rewind, restore or restart. */
  resume(game: KeptGame): void {
    if (this.stopReason !== undefined) return;
    this.game = game;
    game.loop.hooks.add("timeline", this);
    const { systems } = game.loop.scheduler;
    const hasRules = (schedule: Schedule): boolean =>
      systems.get(schedule)?.some(({ transient }) => !transient) ?? false;
    this.#hasRulesBeforeSteps = BEFORE_STEPS.some(hasRules);
    this.#hasRulesAfterSteps = AFTER_STEPS.some(hasRules);
    this.#guard(() => {
      if (this.past.keyframes.length === 0) {
        this.past.clear(game.loop.clock.tick);
        this.addKeyframe(game.history.capture(), true);
      } else if (this.#hasRewound) this.trustPresent();
      this.#hasRewound = false;
    });
  }

  stop(reason: string): void {
    this.stopReason ??= reason;
    this.game.loop.hooks.remove(this);
    this.beforeEnd();
  }

  /** Stops if the game has become a network client. */
  checkAllowed(): void {
    this.#guard(() => this.game.history.checkRewind());
  }

  /** Brings the kept past up to date with what the host has done since the last frame. */
  catchUp(): void {
    if (this.past.keyframes.length === 0 || this.#hasRewound) this.resume(this.game);
    if (this.visit || this.failedStep) return;
    this.#findWrites(HOST, false);
    this.#addCall(undefined);
  }

  /** Makes the present the end of the kept past, for a step or an edit to follow. */
  continueFromPresent(): void {
    const { past, visit, failedStep, game: { history } } = this;
    if (visit) {
      const present = history.capture();
      const digest = visit.snapshot.digest();
      this.visit = undefined;
      this.inputs.timeScale = NaN;
      past.dropAfter(visit, visit.serial);
      history.dropSnapshotsAfter(visit.tick);
      if (present.digest() === digest) this.trustPresent();
      else this.addKeyframe(present, false, { cause: HOST, after: past.end, digest });
    } else if (failedStep) {
      const { end } = past;
      const fingerprint = this.known && isAt(this.known, end) ? this.known.fingerprint : undefined;
      const present = history.capture();
      this.failedStep = undefined;
      past.addStep(failedStep.input);
      const cut = { cause: FAILED_STEP, after: end, fingerprint };
      this.addKeyframe(present, true, cut);
      this.#keptFailure = { step: failedStep, cut };
    }
  }

  /** Takes a failed step out of the kept past again, if nothing has happened since. */
  reopenFailedStep(): void {
    const { past } = this;
    const { step, cut } = this.#keptFailure ?? {};
    const [before, last] = past.keyframes.slice(-2);
    if (!cut || last?.cut !== cut || !isAt(last, past.end) || this.visit || this.failedStep) return;
    const { after, fingerprint } = cut;
    past.dropAfter(after, before.serial);
    this.failedStep = step;
    this.known = fingerprint === undefined ? undefined : { ...after, fingerprint };
  }

  addKeyframe(snapshot: Snapshot, isTickState: boolean, cut?: Cut): void {
    this.past.addKeyframe(snapshot, isTickState, cut);
    this.#takesFingerprints = isCheapToFingerprint(snapshot);
    const { used } = this.game.entities.simulation;
    this.#maxEntities = 2 * used + 4;
    this.trustPresent();
    this.trim();
  }

  /** Takes the present as the state that a rerun gives at the end of the log. */
  trustPresent(): void {
    this.#hasAdvanced = false;
    if (!this.#takesFingerprints) return void (this.known = undefined);
    const { tick, calls } = this.past.end;
    this.known = { tick, calls, fingerprint: this.game.history.quickDigest() };
  }

  /** Call it when the field has been written. */
  addEdit(cut: Cut): void {
    this.#guard(() => this.addKeyframe(this.game.history.capture(), true, cut));
  }

  /** Drops what is past the limits, or stops if that is not enough. */
  applyLimits(): void {
    this.#guard(() => this.trim());
  }

  /** Drops what is past the limits. Throws if even one keyframe is. */
  trim(): void {
    const { past, visit, maxBytes } = this;
    if (this.keepsAllTicks) {
      while (past.bytes > maxBytes && past.thin()) this.#keyframeTicks *= 2;
    } else {
      // A seek adds a keyframe for the present, which must not cost any of the kept ticks.
      if (visit) past.thin(maxBytes);
      const oldest = past.lastTick - this.seconds / this.game.loop.clock.fixedDelta;
      while (past.keyframes.length > 1) {
        if (this.#neededBytes <= maxBytes && (visit || past.keyframes[1].tick >= oldest)) break;
        if (visit && past.keyframes[1].serial > visit.serial) {
          // The present stays in the timeline, so its future is dropped instead.
          past.dropAfter(visit, visit.serial);
          break;
        }
        past.dropOldest();
      }
    }
    const neededBytes = this.#neededBytes;
    if (neededBytes <= maxBytes) return;
    throw new RangeError(`it needs at least ${neededBytes} bytes, but maxBytes is ${maxBytes}`);
  }

  beforeHostCall(call: number | Schedule): void {
    this.checkAllowed();
    if (this.stopReason !== undefined) return;
    this.#stepsInFrame = 0;
    this.#accumulatorBeforeFrame = this.game.loop.clock.accumulator;
    this.#guard(() => {
      if (this.past.keyframes.length === 0 || this.#hasRewound) this.resume(this.game);
      if (this.visit || this.failedStep) return;
      this.#findWrites(HOST, false);
      this.#addCall(call);
    });
  }

  afterStateChanges(): void {
    if (this.#hasAdvanced) this.#guard(() => this.trustPresent());
  }

  beforeStep(): void {
    if (this.#stepsInFrame > 0) return;
    this.#guard(() => {
      if (this.visit || this.failedStep) this.continueFromPresent();
      else if (this.#hasRulesBeforeSteps) this.#findWrites(PER_FRAME, false);
    });
  }

  beforeLatch(): void {
    const { events: { inbox }, loop } = this.game;
    // A test may run a step outside any frame.
    if (!loop.clock.inFrame) return this.beforeEnd();
    this.#guard(() => {
      const accumulator = this.#stepsInFrame === 0 ? this.#accumulatorBeforeFrame : 0;
      this.#runningStep = { input: this.inputs.read(this.game), inbox, accumulator };
    });
  }

  afterStep(): void {
    const { past, game: { history, loop: { clock } } } = this;
    if (!this.#runningStep) return;
    past.addStep(this.#runningStep.input);
    this.#runningStep = undefined;
    this.#stepsInFrame++;
    this.#hasAdvanced = true;
    this.inputs.timeScale = clock.paused || clock.freezeLeft > 0 ? NaN : clock.timeScale;
    this.#guard(() => {
      this.#keepInBudget();
      // The first step often adds much of a game's state.
      const mayHaveGrown = this.#takesFingerprints &&
        (clock.tick === 1 || this.game.entities.simulation.used > this.#maxEntities);
      const isDue = mayHaveGrown || clock.tick - past.keyframes.at(-1)!.tick >= this.#keyframeTicks;
      if (isDue || this.#neededBytes > this.maxBytes) this.addKeyframe(history.capture(), true);
    });
  }

  afterSteps(): void {
    if (this.#hasAdvanced) this.#guard(() => this.trustPresent());
  }

  afterHostCall(): void {
    if (this.#runningStep) this.failedStep = this.#runningStep;
    this.#runningStep = undefined;
    if (this.visit || this.failedStep) return;
    this.#guard(() => {
      if (this.#hasAdvanced) return this.trustPresent();
      if (!this.#hasRulesAfterSteps && !this.#hasRulesBeforeSteps) return;
      const hasStepped = this.#stepsInFrame > 0;
      this.#findWrites(PER_FRAME, hasStepped);
      // The digest of this tick includes a state that `update` has requested.
      if (hasStepped && this.#addCall(undefined)) {
        this.addKeyframe(this.game.history.capture(), true);
      }
    });
  }

  beforeHostWrite(): void {
    const { history } = this.game;
    if (this.#digestBeforeWrite !== undefined || this.visit || this.failedStep) return;
    if (history.isRebuilding || this.past.keyframes.length === 0) return;
    this.#guard(() => {
      this.#findWrites(HOST, false);
      this.#addCall(undefined);
      this.#digestBeforeWrite = history.capture().digest();
    });
  }

  afterSnapshot(snapshot: object): void {
    if (this.failedStep) return;
    this.#guard(() => {
      this.catchUp();
      const { past, visit } = this;
      const place = visit ?? { ...past.end, serial: past.serial };
      const lastCut = past.keyframes.findLast(({ cut, serial }) => cut && serial <= place.serial);
      this.#places.set(snapshot, { place, visit, cutSerial: lastCut?.serial ?? 0 });
    });
  }

  beforeRewind(snapshot: object): void {
    const { past } = this;
    const { place, visit, cutSerial = 0 } = this.#places.get(snapshot) ?? {};
    const first = past.keyframes[0];
    if (!place || !first || place.serial < first.serial) return this.beforeEnd();
    // A new future may have replaced what the host did just before the snapshot.
    const hasCut = cutSerial < first.serial ||
      past.keyframes.some(({ serial }) => serial === cutSerial);
    if (!hasCut || past.callsAfter(place.tick).length < place.calls) return this.beforeEnd();
    past.dropAfter(place, place.serial);
    this.visit = visit;
    this.failedStep = this.#digestBeforeWrite = undefined;
    this.inputs.timeScale = NaN;
    this.#hasRewound = true;
  }

  beforeEnd(): void {
    this.past.clear(this.game.loop.clock.tick);
    this.visit =
      this.failedStep =
      this.known =
      this.#runningStep =
        undefined;
    this.#digestBeforeWrite = this.#keptFailure = undefined;
    this.#places = new WeakMap();
    this.#keyframeTicks = KEYFRAME_TICKS;
    this.inputs.timeScale = NaN;
  }

  /** Keeps a keyframe if the state is known to have changed outside a step. */
  #findWrites(cause: string, isTickState: boolean): void {
    const { known, past, game: { history } } = this;
    const digest = this.#digestBeforeWrite;
    if (digest !== undefined) {
      const present = history.capture();
      this.#digestBeforeWrite = undefined;
      if (present.digest() === digest) return;
      this.addKeyframe(present, false, { cause, after: past.end, digest });
    } else if (known && history.quickDigest() !== known.fingerprint) {
      const cut = { cause, after: past.end, fingerprint: known.fingerprint };
      this.addKeyframe(history.capture(), isTickState, cut);
    }
  }

  /** Logs the requested states, and the frame or schedule that follows them. */
  #addCall(next: number | Schedule | undefined): boolean {
    const { past } = this;
    const call = readHostCall(this.game, next);
    if (!call) return false;
    const last = past.callsAfter(past.lastTick).at(-1);
    if (next === undefined && JSON.stringify(last) === JSON.stringify(call)) return false;
    past.addCall(call);
    this.inputs.timeScale = NaN;
    if (next === undefined) this.trustPresent();
    else this.#hasAdvanced = true;
    this.#keepInBudget();
    return true;
  }

  /** Includes room for the keyframe that a seek makes of the present. */
  get #neededBytes(): number {
    const { bytes, keyframes } = this.past;
    return this.visit || this.keepsAllTicks ? bytes : bytes + (keyframes.at(-1)?.bytes ?? 0);
  }

  /** The log can only be shortened up to a keyframe. */
  #keepInBudget(): void {
    const { past } = this;
    if (this.#neededBytes <= this.maxBytes) return;
    if (past.keyframes.length > 1 && this.keepsAllTicks) return this.trim();
    while (past.keyframes.length > 1 && this.#neededBytes > this.maxBytes) past.dropOldest();
  }

  /** History never breaks a running game. It stops instead. */
  #guard(job: () => void): void {
    if (this.stopReason !== undefined) return;
    try {
      job();
    } catch (error) {
      this.stop(messageOf(error));
      if (!this.keepsAllTicks) console.warn(`History has stopped: ${this.stopReason}`);
    }
  }
}
