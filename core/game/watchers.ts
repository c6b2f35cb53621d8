import { runAll } from "../errors/run_all.ts";
import type { Events } from "../ecs/event/events.ts";
import { ChangeScope } from "./change_scope.ts";
import type { World } from "./world.ts";

/** What has happened to a game since its watchers were last called. */
export interface GameUpdate {
  /** The frame's wall seconds, or 0 if `jumped` is true. */
  readonly dt: number;
  /** Whether the game was rewound, restored, loaded or restarted, rather than run for a frame. */
  readonly jumped: boolean;
  /** Every event that was emitted, of any class, oldest first. */
  readonly events: readonly object[];
}

type Listener = (update: GameUpdate) => void;

/**
 * The listeners of `game.watch`. They are kept across restarts, and cost nothing while there are
 * none.
 */
export class Watchers {
  readonly #entries = new Set<{ readonly listener: Listener; readonly changes: ChangeScope }>();
  readonly #log: object[] = [];
  #events: Events | undefined;

  /** Listens to these events from now on. */
  attach(events: Events): void {
    this.#events = events;
    this.#connect();
  }

  add(world: World, listener: Listener): () => void {
    const entry = { listener, changes: new ChangeScope(world) };
    this.#entries.add(entry);
    this.#connect();
    return () => {
      this.#entries.delete(entry);
      entry.changes.dispose();
      this.#connect();
    };
  }

  notify(dt: number, jumped: boolean): void {
    const entries = this.#entries;
    if (entries.size === 0) return;
    const update: GameUpdate = { dt, jumped, events: this.#log.splice(0) };
    runAll([...entries].map((entry) => () => {
      if (!entries.has(entry)) return;
      try {
        entry.changes.advance();
        entry.changes.read(() => entry.listener(update));
      } finally {
        // It may have removed itself, and then asked again.
        if (!entries.has(entry)) entry.changes.dispose();
      }
    }));
  }

  #connect(): void {
    if (this.#entries.size === 0) this.#log.length = 0;
    this.#events!.log = this.#entries.size === 0 ? undefined : this.#log;
  }
}
