import type { EventQueue } from "./event_queue.ts";

/** How many fixed steps, or frames, an unread event waits. */
export const EVENT_WINDOW = 8;

/** How far back one reader sees, counted in ticks or in frames. */
export class EventWindow {
  /** The start of the wait that `every` has the reader in. */
  heldFrom = 0;
  /** When `every` last confirmed the wait. A reader that is no longer asked holds nothing. */
  heldAt = -Infinity;

  isHolding(now: number): boolean {
    return this.heldAt >= now - EVENT_WINDOW;
  }

  /** The oldest stamp that the reader sees at `now`. */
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
  /** How many events of the type are behind the reader. */
  position: number;
  /** What this run was given, so that it is given the same again. */
  list: readonly object[] | undefined;
  listEnd: number;
}

/** One system's place in each event queue. */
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

  /** Ends a run. What a run condition looked at stays unread unless the system went on to run. */
  finish(markAsRead: boolean): void {
    while (this.#open.length > 0) {
      const cursor = this.#open.pop()!;
      if (markAsRead) cursor.position = cursor.listEnd;
      cursor.list = undefined;
    }
  }
}
