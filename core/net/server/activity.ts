import { HEARTBEAT_SECONDS } from "../protocol/messages.ts";

/** A client whose game is stepping sends input twice in this time, so it is never pinged. */
export const PING_AFTER_SECONDS = 2 * HEARTBEAT_SECONDS;
/** How long a client must answer pings, and send no input, before it counts as away. */
const AWAY_AFTER_SECONDS = 3;

/**
 * Tells a client whose game is not stepping, as in a hidden tab, from one that is gone. A hidden tab
 * runs no frames and few timers, but it still receives messages, so it can answer a ping.
 */
export class Activity {
  #lastStepAt = 0;
  #lastPingAt = 0;
  #firstPongAt: number | undefined;

  /** Call it for each message that shows that the client's game is stepping. */
  noteStep(now: number): void {
    this.#lastStepAt = now;
    this.#firstPongAt = undefined;
  }

  /**
   * Returns whether the client is away. It measures from the first answer, because a client that was
   * only blocked or cut off answers all its pings at once, and then continues.
   */
  notePong(now: number): boolean {
    this.#firstPongAt ??= now;
    return now - this.#firstPongAt >= AWAY_AFTER_SECONDS;
  }

  /** Returns whether to send a ping now. A client that is waiting for a seat gets no other messages. */
  takePing(now: number, isSeated: boolean): boolean {
    const isDue = now - this.#lastPingAt >= HEARTBEAT_SECONDS &&
      now - this.#lastStepAt > (isSeated ? PING_AFTER_SECONDS : HEARTBEAT_SECONDS);
    if (isDue) this.#lastPingAt = now;
    return isDue;
  }
}
