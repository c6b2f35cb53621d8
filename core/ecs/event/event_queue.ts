import type { Class } from "../component/component.ts";

/** The events of one type that were emitted in one tick and one frame. */
export interface Batch {
  /** The step that emitted them. Between steps, the one that comes next. */
  readonly tick: number;
  /** The frame that emitted them. Between frames, the one that comes next. */
  readonly frame: number;
  /** How many events of the type came before these. */
  readonly start: number;
  readonly events: object[];
}

export const NO_EVENTS: readonly object[] = Object.freeze([]);

/** The recent events of one type, oldest first. */
export class EventQueue {
  batches: Batch[] = [];
  /** How many events were ever pushed. A reader's cursor counts the same way. */
  end = 0;
  /** Lists that receive every event, for `TestGame.collect`. */
  readonly logs: object[][] = [];

  constructor(readonly type: Class) {}

  push(event: object, tick: number, frame: number): void {
    const last = this.batches.at(-1);
    if (last !== undefined && last.tick === tick && last.frame === frame) last.events.push(event);
    else this.batches.push({ tick, frame, start: this.end, events: [event] });
    this.end++;
    for (let index = 0; index < this.logs.length; index++) this.logs[index].push(event);
  }

  /** The events from `cursor` on, leaving out those stamped before `oldest`. */
  read(cursor: number, unit: "tick" | "frame", oldest: number): readonly object[] {
    const { batches } = this;
    let first = batches.length;
    while (first > 0) {
      const batch = batches[first - 1];
      if (batch.start + batch.events.length <= cursor || batch[unit] < oldest) break;
      first--;
    }
    if (first === batches.length) return NO_EVENTS;
    const unread = batches[first].events.slice(Math.max(0, cursor - batches[first].start));
    while (++first < batches.length) for (const event of batches[first].events) unread.push(event);
    return unread;
  }

  /** Drops the events that are too old for both fixed-step and per-frame readers. */
  prune(oldestTick: number, oldestFrame: number): void {
    const { batches } = this;
    let count = 0;
    while (
      count < batches.length && batches[count].tick < oldestTick &&
      batches[count].frame < oldestFrame
    ) count++;
    if (count > 0) batches.splice(0, count);
  }
}
