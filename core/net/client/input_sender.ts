import { HELD, PRESSED, type Seat } from "../../loop/input/seat.ts";
import { HEARTBEAT_SECONDS, MAX_INPUT, REPEAT_SECONDS } from "../protocol/messages.ts";

/** Passes the host's input, on seat 0, to the client's own seat, and says when the server must hear of it. */
export class InputSender {
  #quietSeconds = Infinity;

  constructor(readonly local: readonly Seat[], readonly own: readonly Seat[]) {}

  /** Call it before the latch. It gives the actions to send, unless they only hold on. */
  take(fixedDelta: number): number[] | undefined {
    const actions: number[] = [];
    let hasChanged = false;
    let index = 0;
    this.own.forEach(({ next, step }, list) => {
      const given = this.local[list].next;
      for (let at = 0; at < next.flags.length; at++, index++) {
        const flags = next.flags[at] = given.flags[at] & (HELD | PRESSED);
        const value = next.values[at] = limited(given.values[at]);
        const delta = next.deltas[at] = limited(given.deltas[at]);
        hasChanged ||= flags !== (step.flags[at] & HELD) || value !== step.values[at] ||
          delta !== 0;
        if (flags !== 0 || value !== 0 || delta !== 0) actions.push(index, flags, value, delta);
      }
    });
    this.#quietSeconds += fixedDelta;
    const period = actions.length > 0 ? REPEAT_SECONDS : HEARTBEAT_SECONDS;
    if (!hasChanged && this.#quietSeconds < period) return undefined;
    this.#quietSeconds = 0;
    return actions;
  }

  /** Holds the character still, while no server would move it. */
  release(): void {
    for (const seat of this.own) seat.apply({});
  }
}

function limited(amount: number): number {
  return Math.max(-MAX_INPUT, Math.min(MAX_INPUT, amount));
}
