import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { runRules } from "../../loop/game_loop.ts";
import type { TickInput } from "../../loop/input/input.ts";
import type { ActionState, Seat } from "../../loop/input/seat.ts";
import { Phases } from "../../loop/schedule/schedule.ts";
import { fullMask } from "../protocol/channel.ts";
import { copyMasked, readRecords, REMOVED } from "../protocol/messages.ts";
import { isSame, type Wire } from "../protocol/wire.ts";
import type { Mirror } from "./mirror.ts";

/** How far back a correction can reach. */
const HISTORY_SECONDS = 2;
/** Physics may round differently on each side. So small an error waits until the character is at rest. */
const MOVING_TOLERANCE = 1e-5;

/** The values of each predicted component, or `undefined` for one that is not there. */
type State = (Wire[] | undefined)[];

/** One of the client's steps, as it ended. */
interface Step {
  readonly inputs: readonly TickInput[];
  /** With the presses that were still buffered. */
  seats: readonly ActionState[][];
  state: State | undefined;
}

/**
 * Keeps the character ahead of the server. When the server's state for a past tick is not what was
 * predicted, it takes that state and runs the steps since then again, with the same input.
 */
export class Predictor {
  /** Whether steps are being run again. */
  isReplaying = false;
  corrections = 0;
  readonly #history = new Map<number, Step>();
  /** What the server last said, and the tick that it stands for until it has been checked. */
  #truth: State = [];
  #ack: number | undefined;
  #isNew = false;
  /** Whether the next check takes the server's state, whatever was predicted. */
  #isStale = false;
  #tolerance = 0;

  constructor(readonly mirror: Mirror, readonly seats: readonly Seat[]) {}

  get character(): Entity {
    return this.mirror.entityOf(this.mirror.ownId);
  }

  /** Takes in the character's part of an update, after the shared part. */
  hear(ack: number, id: number, records: readonly Wire[]): void {
    if (id !== this.mirror.ownId) this.#switchTo(id);
    this.#ack = ack;
    this.#tolerance = records.length > 0 ? MOVING_TOLERANCE : 0;
    readRecords(records, this.mirror.schema.predicted, (_id, index, mask, values) => {
      if (mask === REMOVED) this.#truth[index] = undefined;
      else copyMasked(values, this.#truth[index] ??= [], mask);
    });
    // The step that is about to run must find the whole character.
    if (this.#isNew) this.#write(this.#truth);
  }

  /** The character has another parent, so its past states cannot be compared with the server's. */
  distrustHistory(): void {
    this.#isStale = true;
  }

  /** Ends a step: notes it, and makes any correction that is due. */
  afterRules(): void {
    const { tick, fixedDelta } = this.mirror.schema.runtime.clock;
    const ack = this.#ack;
    this.#history.set(tick, {
      inputs: this.seats.map((seat) => seat.capture()),
      ...this.#outcome(),
    });
    this.#history.delete(tick - Math.ceil(HISTORY_SECONDS / fixedDelta));
    this.#ack = undefined;
    if (ack === undefined || this.character === NO_ENTITY) return;

    const step = this.#history.get(ack);
    const predicted = ack > tick ? this.#read() : step?.state;
    if (!this.#isNew && !this.#isStale) {
      if (isSame(predicted, this.#truth, this.#tolerance)) return;
      this.corrections++;
    }
    this.#isNew = this.#isStale = false;
    this.#write(this.#truth);
    if (step) step.state = this.#read();
    if (ack < tick) this.#replayAfter(ack);
  }

  #switchTo(id: number): void {
    const { mirror, character } = this;
    const { predicted, components, world } = mirror.schema;
    mirror.ownId = id;
    if (world.isAlive(character)) {
      for (const channel of predicted) if (!components.includes(channel)) channel.remove(character);
      mirror.reassert([character]);
    }
    this.#truth = predicted.map(() => undefined);
    this.#isNew = true;
  }

  #outcome(): Pick<Step, "seats" | "state"> {
    return { seats: this.seats.map((seat) => seat.export()), state: this.#read() };
  }

  #read(): State {
    const { mirror, character } = this;
    return mirror.schema.predicted.map((channel) => {
      if (!channel.isHeldBy(character)) return undefined;
      const values: Wire[] = [];
      channel.read(character, values, mirror);
      return values;
    });
  }

  #write(state: State): void {
    const { mirror, character } = this;
    const now = this.#read();
    if (!mirror.schema.world.isAlive(character)) return;
    mirror.schema.predicted.forEach((channel, index) => {
      const values = state[index];
      if (isSame(values, now[index])) return;
      if (!values) channel.remove(character);
      else if (!now[index]) channel.add(character, values, mirror);
      else channel.write(character, values, fullMask(channel), mirror);
    });
  }

  #replayAfter(ack: number): void {
    const { runtime } = this.mirror.schema;
    const { clock, events, scheduler } = runtime;
    const { tick } = clock;
    // Each seat carries on with what the host has written since, and what this frame has latched.
    const kept = this.seats.map(({ next, frame }) => ({
      next,
      flags: frame.flags.slice(),
      deltas: frame.deltas.slice(),
    }));
    this.seats.forEach((seat, index) => {
      seat.apply({});
      seat.reset();
      seat.import(this.#history.get(ack)?.seats[index] ?? []);
    });
    this.isReplaying = true;
    try {
      events.apart(scheduler.records.map(({ reader }) => reader), () => {
        for (const [stepTick, step] of this.#history) {
          if (stepTick <= ack) continue;
          clock.tick = stepTick;
          this.seats.forEach((seat, index) => {
            seat.apply(step.inputs[index]);
            seat.latch();
          });
          runRules(runtime);
          Object.assign(step, this.#outcome());
          if (stepTick < tick) scheduler.run(Phases.transforms);
        }
      });
    } finally {
      this.isReplaying = false;
      clock.tick = tick;
      this.seats.forEach((seat, index) => {
        seat.next = kept[index].next;
        seat.frame.flags.set(kept[index].flags);
        seat.frame.deltas.set(kept[index].deltas);
      });
    }
  }
}
