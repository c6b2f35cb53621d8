import { runAll } from "../errors/run_all.ts";
import type { Events } from "../ecs/event/events.ts";

/** What has happened to a game since its watchers were last called. */
export interface GameUpdate {
  /** The frame's wall seconds, or 0 if `jumped` is true. */
  readonly dt: number;
  /** Whether the game was rewound, restored, loaded or restarted, rather than run for a frame. */
  readonly jumped: boolean;
  /** Every event that was emitted, of any class, oldest first. */
  readonly events: readonly object[];
}

/**
 * The listeners of `game.watch`. They are kept across restarts, and cost nothing while there are
 * none.
 */
export class Watchers {
  readonly #entries = new Set<{ readonly listener: (update: GameUpdate) => void }>();
  readonly #log: object[] = [];
  #events: Events | undefined;

  /** Listens to these events from now on. */
  attach(events: Events): void {
    this.#events = events;
    this.#connect();
  }

  add(listener: (update: GameUpdate) => void): () => void {
    const entry = { listener };
    this.#entries.add(entry);
    this.#connect();
    return () => {
      this.#entries.delete(entry);
      this.#connect();
    };
  }

  notify(dt: number, jumped: boolean): void {
    const entries = this.#entries;
    if (entries.size === 0) return;
    const update: GameUpdate = { dt, jumped, events: this.#log.splice(0) };
    runAll([...entries].map((entry) => () => {
      if (entries.has(entry)) entry.listener(update);
    }));
  }

  #connect(): void {
    if (this.#entries.size === 0) this.#log.length = 0;
    this.#events!.log = this.#entries.size === 0 ? undefined : this.#log;
  }
}
