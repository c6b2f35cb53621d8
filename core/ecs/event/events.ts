/**
 * An **event** is an instance of any class, which one system emits and others read. Each reader has
 * its own **cursor**, so each sees every event once, in order. Events are stamped with a tick and a
 * frame: fixed steps use only the tick, which keeps them independent of the frame rate.
 *
 * @module
 */
import type { Class } from "../component/component.ts";
import { checkClass, classOf } from "../registry/user_class.ts";
import { EventQueue } from "./event_queue.ts";
import { EVENT_WINDOW, EventReader } from "./event_reader.ts";

/** The clock that is used to timestamp and read events. */
export interface EventClock {
  readonly tick: number;
  readonly frame: number;
  readonly inFixedStep: boolean;
  readonly inFrame: boolean;
}

/** A world's event queues. */
export class Events {
  queues: Map<Class, EventQueue> = new Map();
  /** The events that the host has sent, which the next step delivers. */
  inbox: object[] = [];
  /** The readers that are waiting on `every`. Their events are kept beyond the usual window. */
  readonly waiting: Set<EventReader> = new Set();
  readonly hostReader: EventReader = new EventReader();
  /** Receives every event while `game.watch` has a listener. */
  log: object[] | undefined;

  constructor(readonly clock: EventClock) {}

  queueOf(type: Class): EventQueue {
    let queue = this.queues.get(type);
    if (!queue) {
      checkClass("read events", type);
      this.queues.set(type, queue = new EventQueue(type));
    }
    return queue;
  }

  emit(event: object): void {
    const { tick, frame, inFixedStep, inFrame } = this.clock;
    const queue = this.queues.get(event?.constructor as Class) ??
      this.queueOf(classOf("emit an event", event));
    queue.push(event, inFixedStep ? tick : tick + 1, inFrame ? frame : frame + 1);
    this.log?.push(event);
  }

  send(event: object): void {
    classOf("send an event", event);
    this.inbox.push(event);
  }

  deliverSent(): void {
    if (this.inbox.length === 0) return;
    for (const event of this.inbox) this.emit(event);
    this.inbox = [];
  }

  /**
   * A system gets the same list throughout a run. Outside a system, each call advances the cursor.
   */
  read(type: Class, reader: EventReader = this.hostReader): readonly object[] {
    const { inFixedStep, tick, frame } = this.clock;
    const events = reader.read(this.queueOf(type), inFixedStep, inFixedStep ? tick : frame);
    if (reader === this.hostReader) reader.finish(true);
    return events;
  }

  /** Runs a job with empty event queues, and discards the events that it emits. */
  runIsolated(readers: readonly EventReader[], job: () => void): void {
    const { queues, log } = this;
    const scratch = this.queues = new Map<Class, EventQueue>();
    this.log = undefined;
    try {
      job();
    } finally {
      [this.queues, this.log] = [queues, log];
      for (const queue of scratch.values()) {
        for (const reader of readers) reader.cursors.delete(queue);
      }
    }
  }

  /** Runs a job whose events reach no log. */
  runUnlogged<T>(job: () => T): T {
    const { log } = this;
    const queueLogs = [...this.queues.values()].map(({ logs }) => [logs, logs.splice(0)] as const);
    this.log = undefined;
    try {
      return job();
    } finally {
      this.log = log;
      for (const [logs, removed] of queueLogs) logs.push(...removed);
    }
  }

  /** Keeps events for a reader until its wait ends. Call it on every pass that it waits. */
  hold(reader: EventReader): void {
    const { inFixedStep, tick, frame } = this.clock;
    if (inFixedStep) reader.ticks.hold(tick);
    else reader.frames.hold(frame);
    this.waiting.add(reader);
  }

  /** Starts a reader's next wait. */
  endWait(reader: EventReader): void {
    if (this.clock.inFixedStep) reader.ticks.heldFrom = this.clock.tick;
    else reader.frames.heldFrom = this.clock.frame;
  }

  /** The tick of the oldest event that any system could read in the next fixed step. */
  oldestTick(): number {
    const next = this.clock.tick + 1;
    let oldest = next - EVENT_WINDOW + 1;
    for (const reader of this.waiting) oldest = Math.min(oldest, reader.ticks.oldest(next));
    return oldest;
  }

  prune(): void {
    if (this.queues.size === 0) return;
    const { frame } = this.clock;
    const oldestTick = this.oldestTick();
    let oldestFrame = frame - EVENT_WINDOW + 1;
    for (const reader of this.waiting) {
      oldestFrame = Math.min(oldestFrame, reader.frames.oldest(frame));
    }
    for (const queue of this.queues.values()) queue.prune(oldestTick, oldestFrame);
  }
}
