import type { Seat } from "../../loop/input/seat.ts";
import { countPresses, REPEAT_SECONDS } from "../protocol/messages.ts";
import { ServerReasons } from "../protocol/reasons.ts";
import { addDeltas, hasDeltas, heldButtons, writeInput } from "./tick_actions.ts";

/** The ticks that input is buffered for, so that slightly late input still arrives in time. */
const MARGIN = 2;
/** Input that would be buffered for longer than this is due immediately instead. */
const MAX_WAIT_SECONDS = 1;
/** The buffer delay shrinks only after it has been too long for this many seconds. */
const WINDOW_SECONDS = 2;
/** Held input is released if it is not repeated for this long, as when a tab is hidden. */
const RELEASE_SECONDS = 4 * REPEAT_SECONDS;
/** Presses that are still overdue after catching up for this long are dropped. */
const MAX_CATCH_UP_SECONDS = 5;
const MAX_WAITING = 1024;

interface Input {
  readonly tick: number;
  readonly actions: number[];
  readonly presses: number;
  /** Whether it presses or releases a button. */
  readonly changesButtons: boolean;
}

/**
 * A jitter buffer that feeds a client's input to its seat. A step gets one tick's worth of axis
 * values, so a client cannot speed up its character. A client sends input only when it changes,
 * apart from periodic repeats. Late input delays later input, so the delay adapts to the connection.
 *
 * After a stall, many inputs are due at once. The queue catches up by merging those that change no
 * button, and gives each press and release a step of its own.
 */
export class InputQueue {
  readonly #waiting: Input[] = [];
  /** The client tick that the last step would have run, had no input been overdue. */
  #dueTick: number;
  #newestTick = -1;
  #newestHeld = "";
  #ticksSinceInput = 0;
  #windowTicks = 0;
  #minSlack = Infinity;
  /** From a burst until it has run. Meanwhile new input is due at once, so no delay is left over. */
  #isBehind = false;
  #catchUpTicks = 0;
  /** The client tick whose input the last step ran. */
  ack: number;
  /** Set by any step that had input. The reader clears it. */
  wasActive = false;
  pressesRun = 0;
  pressesDropped = 0;

  constructor(clientTick: number, readonly fixedDelta: number) {
    this.ack = this.#dueTick = clientTick - MARGIN;
  }

  /** Throws only the cause, which becomes the disconnect reason. */
  add(tick: number, actions: number[]): void {
    if (tick <= this.#newestTick) throw new Error(ServerReasons.oldInput);
    this.#newestTick = tick;
    this.#ticksSinceInput = 0;
    this.#isBehind ||= (tick - this.#dueTick) * this.fixedDelta > MAX_WAIT_SECONDS;
    if (tick <= this.#dueTick) {
      this.#dueTick = tick - 1;
      this.ack = Math.min(this.ack, this.#dueTick);
    } else if (this.#isBehind) this.#dueTick = Math.max(this.#dueTick, tick - 1 - MARGIN);
    this.#minSlack = Math.min(this.#minSlack, tick - this.#dueTick - 1);

    const presses = countPresses(actions);
    const held = heldButtons(actions);
    const changesButtons = presses > 0 || held !== this.#newestHeld;
    this.#newestHeld = held;
    this.#waiting.push({ tick, actions, presses, changesButtons });
    // This much input builds up only while the game is not stepping.
    if (this.#waiting.length > MAX_WAITING) this.#makeRoom();
  }

  /** Writes the input that the next step will latch. */
  feed(seats: readonly Seat[]): void {
    this.#dueTick += 1 + this.#excessTicks();
    const isExpired = ++this.#ticksSinceInput * this.fixedDelta > RELEASE_SECONDS;
    if (isExpired) writeInput(seats, []);
    if (this.#catchUpTicks * this.fixedDelta >= MAX_CATCH_UP_SECONDS) {
      while (this.#isDue(1)) this.#drop(0);
    }
    this.#runDueInput(seats);
    if (this.#isDue(0)) this.#catchUpTicks++;
    else {
      this.ack = this.#dueTick;
      this.#catchUpTicks = 0;
      this.#isBehind = false;
    }
    this.wasActive ||= !seats.every(({ next }) => next.isAtRest);
  }

  #isDue(index: number): boolean {
    return index < this.#waiting.length && this.#waiting[index].tick <= this.#dueTick;
  }

  #runDueInput(seats: readonly Seat[]): void {
    let hasWrittenDeltas = false;
    while (this.#isDue(0)) {
      const { tick, actions, presses, changesButtons } = this.#waiting[0];
      // Earlier deltas get a step first, because rules may read a press before they apply deltas.
      if (presses > 0 && hasWrittenDeltas) return;
      this.#waiting.shift();
      writeInput(seats, actions);
      hasWrittenDeltas ||= hasDeltas(actions);
      this.pressesRun += presses;
      this.ack = tick;
      if (changesButtons) return;
    }
  }

  /** Merges two inputs that would share a step anyway. If there are none, it drops the oldest. */
  #makeRoom(): void {
    const mergeable = this.#waiting.findIndex(({ changesButtons }, index, waiting) =>
      !changesButtons && waiting[index + 1]?.presses === 0
    );
    this.#drop(Math.max(0, mergeable));
  }

  /** Its deltas pass to the next input, so that the player still faces the right way. */
  #drop(index: number): void {
    const [{ actions, presses }] = this.#waiting.splice(index, 1);
    addDeltas(actions, this.#waiting[index].actions);
    this.pressesDropped += presses;
  }

  #excessTicks(): number {
    if (++this.#windowTicks * this.fixedDelta < WINDOW_SECONDS) return 0;
    const excess = this.#minSlack === Infinity ? 0 : this.#minSlack - MARGIN;
    [this.#windowTicks, this.#minSlack] = [0, Infinity];
    return excess > MARGIN ? excess : 0;
  }
}
