import { HELD, PRESSED, type Seat } from "../../loop/input/seat.ts";
import { REPEAT_SECONDS } from "../protocol/messages.ts";
import { ServerReasons } from "../protocol/reasons.ts";

/** How many ticks an input should wait, so that one which is a little late is still in time. */
const MARGIN = 2;
/** Input that would wait for longer than this many seconds runs at once. */
const MAX_WAIT_SECONDS = 1;
/** How long every input must have waited needlessly before the wait is cut. */
const WINDOW_SECONDS = 2;
/** Input that is not repeated for this long is let go, as when a tab is hidden. */
const RELEASE_SECONDS = 4 * REPEAT_SECONDS;
const MAX_WAITING = 1024;

interface Input {
  readonly tick: number;
  readonly actions: readonly number[];
}

/**
 * Feeds a client's input to its seat, one of the client's ticks for each of the server's, so that no
 * client can hurry its character. A client sends only what differs from holding on. Late input sets
 * `ack` back, which makes later input wait longer: the delay fits itself to the connection.
 */
export class InputQueue {
  readonly #waiting: Input[] = [];
  #newestTick = -1;
  #quietTicks = 0;
  #windowTicks = 0;
  #leastSlack = Infinity;
  /** The client's tick that the last step stood for. */
  ack: number;
  /** Set by any step that had input. Whoever reads it clears it. */
  wasActive = false;

  constructor(clientTick: number, readonly fixedDelta: number) {
    this.ack = clientTick - MARGIN;
  }

  /** Its errors give only the cause. */
  add(tick: number, actions: readonly number[]): void {
    if (tick <= this.#newestTick) throw new Error(ServerReasons.oldInput);
    this.#newestTick = tick;
    this.#quietTicks = 0;
    if (tick <= this.ack) this.ack = tick - 1;
    else if ((tick - this.ack) * this.fixedDelta > MAX_WAIT_SECONDS) this.ack = tick - 1 - MARGIN;
    this.#leastSlack = Math.min(this.#leastSlack, tick - this.ack - 1);
    // Only a game that stands still lets this much pile up.
    if (this.#waiting.push({ tick, actions }) > MAX_WAITING) this.#waiting.shift();
  }

  /** Writes what the next step will latch. */
  feed(seats: readonly Seat[]): void {
    this.ack += 1 + this.#spareTicks();
    const isQuiet = ++this.#quietTicks * this.fixedDelta > RELEASE_SECONDS;
    if (isQuiet) write(seats, []);
    while (this.#waiting[0]?.tick <= this.ack) write(seats, this.#waiting.shift()!.actions);
    this.wasActive ||= !seats.every(({ next }) => next.isAtRest);
  }

  #spareTicks(): number {
    if (++this.#windowTicks * this.fixedDelta < WINDOW_SECONDS) return 0;
    const spare = this.#leastSlack === Infinity ? 0 : this.#leastSlack - MARGIN;
    [this.#windowTicks, this.#leastSlack] = [0, Infinity];
    return spare > MARGIN ? spare : 0;
  }
}

/** Presses and deltas add up, so that none is lost when two inputs fall on one step. */
export function write(seats: readonly Seat[], actions: readonly number[]): void {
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
