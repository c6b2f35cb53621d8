import type { EventQueue } from "./event_queue.ts";

/** How many fixed steps, or frames, an unread event is kept for. */
export const EVENT_WINDOW = 8;

/** The range of past ticks or frames whose events one reader can still read. */
export class EventWindow {
  /** The tick or frame from which events are kept while `every` makes the reader wait. */
  heldFrom = 0;
  /** When `every` last renewed the wait. The wait expires if the condition is no longer checked. */
  heldAt = -Infinity;

  isHolding(now: number): boolean {
    return this.heldAt >= now - EVENT_WINDOW;
  }

  /** The oldest tick or frame whose events the reader can read at `now`. */
  oldest(now: number): number {
    const usual = now - EVENT_WINDOW + 1;
    return this.isHolding(now) ? Math.min(usual, this.heldFrom) : usual;
  }

  hold(now: number): void {
    if (!this.isHolding(now)) this.heldFrom = now - EVENT_WINDOW + 1;
    this.heldAt = now;
  }
}

export interface EventCursor {
  /** How many events of the type the reader has passed. */
  position: number;
  /** The events returned in this run of the system, so that a second read returns the same list. */
  list: readonly object[] | undefined;
  listEnd: number;
}

/** One system's position in each event queue. */
export class EventReader {
  readonly cursors: Map<EventQueue, EventCursor> = new Map();
  readonly ticks: EventWindow = new EventWindow();
  readonly frames: EventWindow = new EventWindow();
  readonly #open: EventCursor[] = [];

  read(queue: EventQueue, inFixedStep: boolean, now: number): readonly object[] {
    const cursor = this.cursorFor(queue);
    if (cursor.list === undefined) {
      cursor.list = inFixedStep
        ? queue.read(cursor.position, "tick", this.ticks.oldest(now))
        : queue.read(cursor.position, "frame", this.frames.oldest(now));
      cursor.listEnd = queue.end;
      this.#open.push(cursor);
    }
    return cursor.list;
  }

  cursorFor(queue: EventQueue): EventCursor {
    let cursor = this.cursors.get(queue);
    if (!cursor) this.cursors.set(queue, cursor = { position: 0, list: undefined, listEnd: 0 });
    return cursor;
  }

  /**
   * Ends a system's run. Events that a run condition read stay unread unless the system then ran.
   */
  finish(markAsRead: boolean): void {
    while (this.#open.length > 0) {
      const cursor = this.#open.pop()!;
      if (markAsRead) cursor.position = cursor.listEnd;
      cursor.list = undefined;
    }
  }
}
