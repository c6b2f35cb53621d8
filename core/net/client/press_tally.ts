/** How long the player is warned after a press was dropped. */
const WARNING_SECONDS = 3;

/** Counts the player's presses that the server did not run. */
export class PressTally {
  /** The total over all connections. */
  dropped = 0;
  /** The presses sent on this connection, and the totals in its last `RECEIPT`. */
  #connection = { sent: 0, run: 0, dropped: 0 };
  #warningSeconds = 0;

  get hasRecentDrop(): boolean {
    return this.#warningSeconds > 0;
  }

  addSent(count: number): void {
    this.#connection.sent += count;
  }

  addDropped(count: number): void {
    this.dropped += count;
    if (count > 0) this.#warningSeconds = WARNING_SECONDS;
  }

  receiveReceipt(run: number, dropped: number): void {
    this.addDropped(dropped - this.#connection.dropped);
    Object.assign(this.#connection, { run, dropped });
  }

  /** Counts every press that the server had not confirmed. */
  endConnection(): void {
    const { sent, run, dropped } = this.#connection;
    this.addDropped(sent - run - dropped);
    this.#connection = { sent: 0, run: 0, dropped: 0 };
  }

  /** Call it with the wall seconds of each frame in which the client is playing. */
  advance(seconds: number): void {
    this.#warningSeconds -= seconds;
  }
}
