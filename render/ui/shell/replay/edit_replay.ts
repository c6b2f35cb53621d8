/**
 * A **clip** is a recording of the last seconds before an edit. It outlasts the game that made it,
 * so that each later version of the code can replay it.
 *
 * @module
 */
import type { Game, Timeline } from "@basalt/core";
import { hasSentEvents, InputReplay, messageOf, RestoreHookError } from "@basalt/core/support";
import { blockInput, takeInputUse } from "../../input/attach_input.ts";
import { applyState, captureState, type CarriedState } from "../carry_over.ts";

const CLIP_SECONDS = 5;

/** Plain data, so that it can be stored across a page reload. */
export interface Clip {
  readonly recording: Uint8Array;
  readonly seconds: number;
  /** Whether it is short because a value was set in the inspector, or written directly. */
  readonly startsAtWrite: boolean;
}

/** The clip of one `GameMount`, and the replay of it that is under way. */
export class EditReplay {
  clip: Clip | undefined;
  /** Whether to offer the clip on the page. */
  isOffered = false;
  /** The game as it was before a replay that has not ended: it is running, or it threw. */
  stateBefore: CarriedState | undefined;
  readonly #onChange: () => void;
  /** Whether the player has played since the last edit or replay. */
  #hasPlayed = false;
  #running: { readonly replay: InputReplay; readonly unblock: () => void } | undefined;

  /** `onChange` is called when a frame changes what the page should show. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** The clip for an edit that replaces `game` now. */
  clipForEdit(game: Game | undefined): Clip | undefined {
    if (!game || game.disposed || (this.clip && !this.#hasPlayed)) return this.clip;
    return recordClip(game) ?? this.clip;
  }

  /** Offers a clip to the game that an edit has started. */
  offer(clip: Clip | undefined): void {
    this.clip = clip;
    this.isOffered = clip !== undefined;
    this.#hasPlayed = false;
  }

  /** Call it before each frame of live play. */
  noticePlay(game: Game): void {
    const { world } = game;
    const wasUsed = takeInputUse(game) && !world.clock.paused;
    this.#hasPlayed ||= wasUsed || hasSentEvents(world);
    if (!this.isOffered || (!this.#hasPlayed && game.timeline)) return;
    this.isOffered = false;
    this.#onChange();
  }

  /** Takes the game to the clip's start. If that throws, the game is as it was. */
  start(game: Game): void {
    const present = captureState(game);
    let replay: InputReplay;
    try {
      replay = new InputReplay(game, this.clip!.recording);
    } catch (error) {
      if (!(error instanceof RestoreHookError)) throw error;
      restore(game, present);
      throw error.cause;
    }
    this.interrupt();
    this.stateBefore ??= present;
    this.#running = { replay, unblock: blockInput(game) };
    this.#hasPlayed = false;
    this.isOffered = true;
  }

  /** Runs a frame of the replay. Returns false if there is no replay. */
  frame(game: Game, dt: number): boolean {
    const replay = this.#running?.replay;
    if (!replay) return false;
    replay.frame(dt);
    // A game that has become a network client has no timeline, and needs its input at once.
    if (replay.active && game.timeline) return true;
    takeInputUse(game);
    this.end();
    this.#onChange();
    return true;
  }

  /** Stops the replay, and keeps the state from before it. */
  interrupt(): void {
    this.#running?.replay.stop();
    this.#running?.unblock();
    this.#running = undefined;
  }

  /** Stops the replay, and leaves the game where it is. */
  end(): void {
    this.interrupt();
    this.stateBefore = undefined;
  }

  /** Stops the replay, and puts the game back as it was before. */
  cancel(game: Game): void {
    this.interrupt();
    if (this.stateBefore) restore(game, this.stateBefore);
    this.stateBefore = undefined;
  }
}

function restore(game: Game, state: CarriedState): void {
  const problems = applyState(game, state, [], new Set());
  if (problems.length === 0) return;
  const reasons = problems.map(({ message }) => message).join("\n");
  throw new Error(`Cannot go back to before the replay: ${reasons}`);
}

function recordClip({ timeline, world }: Game): Clip | undefined {
  if (!timeline) return undefined;
  const { tick: to, clock: { fixedDelta } } = world;
  const from = Math.max(timeline.firstTick, to - Math.ceil(CLIP_SECONDS / fixedDelta - 1e-6));
  if (from >= to) return undefined;
  try {
    const { recording, startsAtWrite } = recordRange(timeline, from, to);
    const ticks = InputReplay.ticksIn(recording);
    return ticks > 0 ? { recording, seconds: ticks * fixedDelta, startsAtWrite } : undefined;
  } catch (error) {
    // The edit itself must go through.
    console.warn(`The last seconds before the edit cannot be replayed. ${messageOf(error)}`);
    return undefined;
  }
}

function recordRange(timeline: Timeline, from: number, to: number): Omit<Clip, "seconds"> {
  try {
    return { recording: timeline.recording({ from, to }), startsAtWrite: false };
  } catch {
    // A recording cannot hold a direct write to the world. Without `from`, it starts after the last.
    return { recording: timeline.recording({ to }), startsAtWrite: true };
  }
}
