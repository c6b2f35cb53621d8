import { HELD, PRESSED, type Seat } from "../../loop/input/seat.ts";
import { REPEAT_SECONDS } from "../protocol/messages.ts";
import { ServerReasons } from "../protocol/reasons.ts";

/** The ticks that input is buffered for, so that slightly late input still arrives in time. */
const MARGIN = 2;
/** Input that would be buffered for longer than this runs immediately instead. */
const MAX_WAIT_SECONDS = 1;
/** The buffer delay shrinks only after it has been too long for this many seconds. */
const WINDOW_SECONDS = 2;
/** Held input is released if it is not repeated for this long, as when a tab is hidden. */
const RELEASE_SECONDS = 4 * REPEAT_SECONDS;
const MAX_WAITING = 1024;

interface Input {
  readonly tick: number;
  readonly actions: readonly number[];
}

/**
 * A jitter buffer that feeds a client's input to its seat. It runs one client tick per server tick,
 * so a client cannot speed up its character. A client sends input only when it changes, apart from
 * periodic repeats. Late input moves `ack` back, which delays later input, so the delay adapts to
 * the connection.
 */
export class InputQueue {
  readonly #waiting: Input[] = [];
  #newestTick = -1;
  #ticksSinceInput = 0;
  #windowTicks = 0;
  #minSlack = Infinity;
  /** The client tick whose input the last step ran. */
  ack: number;
  /** Set by any step that had input. The reader clears it. */
  wasActive = false;

  constructor(clientTick: number, readonly fixedDelta: number) {
    this.ack = clientTick - MARGIN;
  }

  /** Throws only the cause, which becomes the disconnect reason. */
  add(tick: number, actions: readonly number[]): void {
    if (tick <= this.#newestTick) throw new Error(ServerReasons.oldInput);
    this.#newestTick = tick;
    this.#ticksSinceInput = 0;
    if (tick <= this.ack) this.ack = tick - 1;
    else if ((tick - this.ack) * this.fixedDelta > MAX_WAIT_SECONDS) this.ack = tick - 1 - MARGIN;
    this.#minSlack = Math.min(this.#minSlack, tick - this.ack - 1);
    // This much input builds up only while the game is not stepping.
    if (this.#waiting.push({ tick, actions }) > MAX_WAITING) this.#waiting.shift();
  }

  /** Writes the input that the next step will latch. */
  feed(seats: readonly Seat[]): void {
    this.ack += 1 + this.#excessTicks();
    const isExpired = ++this.#ticksSinceInput * this.fixedDelta > RELEASE_SECONDS;
    if (isExpired) writeInput(seats, []);
    while (this.#waiting[0]?.tick <= this.ack) writeInput(seats, this.#waiting.shift()!.actions);
    this.wasActive ||= !seats.every(({ next }) => next.isAtRest);
  }

  #excessTicks(): number {
    if (++this.#windowTicks * this.fixedDelta < WINDOW_SECONDS) return 0;
    const excess = this.#minSlack === Infinity ? 0 : this.#minSlack - MARGIN;
    [this.#windowTicks, this.#minSlack] = [0, Infinity];
    return excess > MARGIN ? excess : 0;
  }
}

/** Presses and deltas accumulate, so that none is lost when two inputs land in one step. */
export function writeInput(seats: readonly Seat[], actions: readonly number[]): void {
  let first = 0;
  for (const { next: { flags, values, deltas } } of seats) {
    values.fill(0);
    for (let index = 0; index < flags.length; index++) flags[index] &= PRESSED;
    for (let at = 0; at < actions.length; at += 4) {
      const index = actions[at] - first;
      if (index < 0 || index >= flags.length) continue;
      flags[index] |= actions[at + 1] & (HELD | PRESSED);
      values[index] = actions[at + 2] + 0;
      deltas[index] += actions[at + 3];
    }
    first += flags.length;
  }
}
