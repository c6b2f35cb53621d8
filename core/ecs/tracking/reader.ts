import type { Store } from "../component/store.ts";
import type { Cursor, Question } from "./cursor.ts";
import { MAX_UNASKED } from "./removals.ts";

/** A system, a watcher or the host, with a cursor for each question that it has asked. */
export class Reader {
  /** Identifies the present run. Within one run, a question keeps its answer. */
  run = 0;
  /** True during a system's run conditions, whose answers count as seen only if it then runs. */
  isInCondition = false;
  readonly cursors: Cursor[] = [];

  /** What a simulated reader has seen is state. */
  constructor(readonly isSimulated: boolean) {}

  find(store: Store, question: Question): Cursor | undefined {
    const { cursors } = this;
    for (let index = 0; index < cursors.length; index++) {
      const cursor = cursors[index];
      if (cursor.store === store && cursor.question === question) return cursor;
    }
    return undefined;
  }

  /** Call it when the system's conditions have held in `run`. */
  markAnswersAsSeen(run: number): void {
    for (const cursor of this.cursors) if (cursor.answeredIn === run) cursor.markAsSeen();
  }
}

/**
 * What one system has seen of tracked types. A custom schedule may be run by the rules and by
 * per-frame code, so it has a reader for each, and neither takes changes from the other.
 */
export class SystemReaders {
  readonly simulated: Reader = new Reader(true);
  readonly transient: Reader = new Reader(false);

  /** Call it when the system's conditions have held. */
  markAnswersAsSeen(pass: number): void {
    this.simulated.markAnswersAsSeen(pass);
    this.transient.markAnswersAsSeen(pass);
  }

  /** Call it when the system has run, and before its changes apply. */
  limitUnaskedRemovals(): void {
    for (const cursor of this.simulated.cursors) {
      const { isUnasked, removals } = cursor;
      if (!isUnasked) continue;
      // With no removals, this only keeps the cursor's saved rows few.
      const { size, hasOverflowed } = removals;
      if (size === 0 || size > MAX_UNASKED || hasOverflowed) cursor.markAsSeen();
    }
  }
}
