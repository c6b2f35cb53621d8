import { HELD, type Seat } from "../../loop/input/seat.ts";
import { type Channel, INPUT_ROW } from "./recording.ts";

/** Collects a recording's rows of input, and numbers their channels. */
export class InputRows {
  readonly channels: Channel[] = [];
  /** How many numbers there are. Lower it to drop the last rows. */
  length = 0;
  #numbers = new Float64Array(64 * INPUT_ROW);
  readonly #channelIndexes = new Map<string, number>();
  /** The channel of each of a seat's actions, or -1 until that action first changes. */
  readonly #channelsBySeat = new WeakMap<Seat, Int32Array>();

  /** Adds a row for each action whose pending input is not a continuation of the last step. */
  addPending(tick: number, seat: Seat): void {
    const { flags, values, deltas } = seat.next;
    const { step } = seat;
    for (let action = 0; action < flags.length; action++) {
      const isUnchanged = flags[action] === (step.flags[action] & HELD) &&
        values[action] === step.values[action] &&
        deltas[action] === 0;
      if (isUnchanged) continue;
      const row = this.#addRow();
      const numbers = this.#numbers;
      numbers[row] = tick;
      numbers[row + 1] = this.#channelOf(seat, action);
      numbers[row + 2] = flags[action];
      numbers[row + 3] = values[action];
      numbers[row + 4] = deltas[action];
    }
  }

  /** Keeps the rows up to a tick, out of the `length` numbers that there were before any were dropped. */
  truncateAfter(tick: number, length: number): void {
    this.length = length;
    while (this.#numbers[this.length - INPUT_ROW] > tick) this.length -= INPUT_ROW;
  }

  copy(): Float64Array {
    return this.#numbers.slice(0, this.length);
  }

  /** The rows as an array, which for a few takes less memory. */
  list(): number[] {
    const list = new Array<number>(this.length);
    for (let index = 0; index < list.length; index++) list[index] = this.#numbers[index];
    return list;
  }

  #addRow(): number {
    const row = this.length;
    if (row === this.#numbers.length) {
      const numbers = new Float64Array(2 * row);
      numbers.set(this.#numbers);
      this.#numbers = numbers;
    }
    this.length += INPUT_ROW;
    return row;
  }

  #channelOf(seat: Seat, action: number): number {
    let channels = this.#channelsBySeat.get(seat);
    if (!channels) {
      channels = new Int32Array(seat.actions.names.length).fill(-1);
      this.#channelsBySeat.set(seat, channels);
    }
    if (channels[action] < 0) {
      channels[action] = this.#indexOf([
        seat.actions.name,
        seat.number,
        seat.actions.names[action],
      ]);
    }
    return channels[action];
  }

  /** A seat that replaces a placeholder keeps the placeholder's channels. */
  #indexOf(channel: Channel): number {
    const key = JSON.stringify(channel);
    const indexes = this.#channelIndexes;
    if (!indexes.has(key)) indexes.set(key, this.channels.push(channel) - 1);
    return indexes.get(key)!;
  }
}
