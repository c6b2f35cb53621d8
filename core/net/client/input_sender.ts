import { HELD, PRESSED, type Seat } from "../../loop/input/seat.ts";
import { HEARTBEAT_SECONDS, MAX_INPUT, REPEAT_SECONDS } from "../protocol/messages.ts";

/** Copies the host's input from seat 0 to the client's own seat, and decides when to send it. */
export class InputSender {
  #secondsSinceSend = Infinity;

  constructor(readonly local: readonly Seat[], readonly own: readonly Seat[]) {}

  /**
   * Call it before the latch. Returns the actions to send, or `undefined` if they are unchanged and
   * no repeat is due.
   */
  take(fixedDelta: number): number[] | undefined {
    const actions: number[] = [];
    let hasChanged = false;
    let index = 0;
    this.own.forEach(({ next, step }, list) => {
      const source = this.local[list].next;
      for (let at = 0; at < next.flags.length; at++, index++) {
        const flags = next.flags[at] = source.flags[at] & (HELD | PRESSED);
        const value = next.values[at] = clampInput(source.values[at]);
        const delta = next.deltas[at] = clampInput(source.deltas[at]);
        hasChanged ||= flags !== (step.flags[at] & HELD) || value !== step.values[at] ||
          delta !== 0;
        if (flags !== 0 || value !== 0 || delta !== 0) actions.push(index, flags, value, delta);
      }
    });
    this.#secondsSinceSend += fixedDelta;
    const period = actions.length > 0 ? REPEAT_SECONDS : HEARTBEAT_SECONDS;
    if (!hasChanged && this.#secondsSinceSend < period) return undefined;
    this.#secondsSinceSend = 0;
    return actions;
  }

  /** Counts the presses that the host has written for the next step. */
  countPendingPresses(): number {
    let count = 0;
    for (const { next } of this.local) for (const flags of next.flags) if (flags & PRESSED) count++;
    return count;
  }

  /** Releases all input, so that the character does not move while the client is disconnected. */
  release(): void {
    for (const seat of this.own) seat.apply({});
  }
}

function clampInput(amount: number): number {
  return Math.max(-MAX_INPUT, Math.min(MAX_INPUT, amount));
}
