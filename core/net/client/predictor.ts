import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { ecsOf } from "../../game/layers.ts";
import type { TickInput } from "../../loop/input/input.ts";
import type { ActionState, Seat } from "../../loop/input/seat.ts";
import { type Channel, fullMask, WHOLE } from "../protocol/channel.ts";
import { copyMasked, readRecords, REMOVED } from "../protocol/update.ts";
import { isSame, type Wire } from "../protocol/wire.ts";
import type { CorrectionSmoother } from "./correction_smoother.ts";
import type { Replica } from "./replica.ts";

/** How far back a correction can reach. */
const HISTORY_SECONDS = 2;
/** Physics may round differently on each side, so a smaller error is corrected only at rest. */
const MOVING_TOLERANCE = 1e-5;

/**
 * The values of each predicted component, or `undefined` for one that is absent. They are followed by
 * the presence of each overlapping component, as an empty list or `undefined`.
 */
type State = (Wire[] | undefined)[];

/** The input and the outcome of one of the client's steps. */
interface Step {
  readonly inputs: readonly TickInput[];
  /** The seats' state after the step, including buffered presses. */
  seats: readonly ActionState[][];
  state: State | undefined;
  /** Puts back what the systems had seen of the character, if any uses change detection. */
  restoreSeen: (() => void) | undefined;
}

/**
 * Simulates the character ahead of the server. If the server's state for a past tick differs from
 * the prediction, it adopts that state and reruns the steps since then with the same input.
 */
export class Predictor {
  corrections = 0;
  readonly #history = new Map<number, Step>();
  /**
   * The server's latest state. `#ack` is the client tick that it belongs to, until it is checked.
   */
  #serverState: State = [];
  #ack: number | undefined;
  #isNew = false;
  /** Whether the next check adopts the server's state regardless of the prediction. */
  #isStale = false;
  /** Whether the server has teleported the character since the last check. */
  #hasTeleported = false;
  #tolerance = 0;

  constructor(
    readonly replica: Replica,
    readonly seats: readonly Seat[],
    readonly smoother: CorrectionSmoother,
  ) {}

  get character(): Entity {
    return this.replica.entityOf(this.replica.ownId);
  }

  /** Receives the character's part of an update. Call it after applying the shared part. */
  receive(ack: number, id: number, records: readonly Wire[]): void {
    if (id !== this.replica.ownId) this.#switchTo(id);
    this.#ack = ack;
    this.#tolerance = records.length > 0 ? MOVING_TOLERANCE : 0;
    readRecords(records, this.replica.schema.predicted, (_id, index, mask, values) => {
      if (mask === REMOVED) this.#serverState[index] = undefined;
      else copyMasked(values, this.#serverState[index] ??= [], mask);
    });
    const { replica, character } = this;
    replica.presence.overlapping.forEach((channel, index) => {
      const isPresent = id !== 0 && replica.trackOf(character, channel) !== undefined;
      this.#serverState[replica.schema.predicted.length + index] = isPresent ? [] : undefined;
    });
    // The next step needs all of the character's components.
    if (this.#isNew) this.#adoptServerState();
  }

  /** Call it when the character's parent changes, which makes its past states incomparable. */
  invalidateHistory(): void {
    this.#isStale = true;
  }

  /** Makes the next check's correction, if there is one, a jump in the picture. */
  noteTeleport(): void {
    this.#hasTeleported = true;
  }

  /** Records the step in the history, and makes a correction if one is needed. */
  afterRules(): void {
    const { tick, fixedDelta } = this.replica.schema.loop.clock;
    const ack = this.#ack;
    const isJump = this.#hasTeleported || this.#isNew;
    this.#hasTeleported = false;
    this.#history.set(tick, {
      inputs: this.seats.map((seat) => seat.capture()),
      ...this.#outcome(),
    });
    this.#history.delete(tick - Math.ceil(HISTORY_SECONDS / fixedDelta));
    this.#ack = undefined;
    if (ack === undefined || this.character === NO_ENTITY) return;
    if (!this.replica.schema.protocol.predict) return;

    const step = this.#history.get(ack);
    const predicted = ack > tick ? this.#read() : step?.state;
    if (!this.#isNew && !this.#isStale) {
      if (isSame(predicted, this.#serverState, this.#tolerance)) return;
      this.corrections++;
    }
    this.#isNew = this.#isStale = false;
    this.smoother.smooth(ack, isJump, () => {
      this.#adoptServerState();
      if (step) step.state = this.#read();
      if (ack < tick) this.#rerunAfter(ack);
    });
  }

  #switchTo(id: number): void {
    const { replica, character } = this;
    const { predicted, world } = replica.schema;
    replica.ownId = id;
    if (world.isAlive(character)) this.#release(character);
    this.#serverState = predicted.map(() => undefined);
    this.#isNew = true;
  }

  /** Makes a former character what every other client sees. */
  #release(character: Entity): void {
    const { replica } = this;
    const { predicted, components } = replica.schema;
    for (const channel of predicted) {
      const track = replica.trackOf(character, channel);
      if (!components.includes(channel)) channel.remove(character);
      else if (track && channel.fields[0] === WHOLE) this.#write(character, channel, track.values);
    }
    replica.resetToServer([character]);
  }

  #outcome(): Omit<Step, "inputs"> {
    const { tracking } = ecsOf(this.replica.schema.world);
    return {
      seats: this.seats.map((seat) => seat.export()),
      state: this.#read(),
      restoreSeen: tracking.hasReaders ? tracking.keepSeen(this.character) : undefined,
    };
  }

  #read(): State {
    const { replica, character } = this;
    return [
      ...replica.schema.predicted.map((channel) => this.#valuesOf(character, channel)),
      ...replica.presence.overlapping.map((channel) =>
        channel.isHeldBy(character) ? [] : undefined
      ),
    ];
  }

  #valuesOf(entity: Entity, channel: Channel): Wire[] | undefined {
    if (!channel.isHeldBy(entity)) return undefined;
    const values: Wire[] = [];
    channel.read(entity, values, this.replica);
    return values;
  }

  #adoptServerState(): void {
    const { replica, character } = this;
    const { predicted, world } = replica.schema;
    if (!world.isAlive(character)) return;
    const valuesOf = (channel: Channel): Wire[] | undefined =>
      predicted.includes(channel)
        ? this.#serverState[predicted.indexOf(channel)]
        : replica.trackOf(character, channel)?.values;
    replica.presence.match(character, valuesOf, replica);
    for (const channel of predicted) {
      const values = valuesOf(channel);
      if (values) this.#write(character, channel, values);
    }
  }

  /** Gives a component these values, if the entity has it and they differ. */
  #write(entity: Entity, channel: Channel, values: Wire[]): void {
    const now = this.#valuesOf(entity, channel);
    if (now && !isSame(values, now)) channel.write(entity, values, fullMask(channel), this.replica);
  }

  #latch(inputs: readonly TickInput[]): void {
    this.seats.forEach((seat, index) => {
      seat.apply(inputs[index]);
      seat.latch();
    });
  }

  #rerunAfter(ack: number): void {
    // Preserve each seat's pending input, and the input that this frame has latched.
    const saved = this.seats.map(({ next, frame }) => ({
      next,
      flags: frame.flags.slice(),
      deltas: frame.deltas.slice(),
    }));
    this.seats.forEach((seat, index) => {
      seat.apply({});
      seat.reset();
      seat.import(this.#history.get(ack)?.seats[index] ?? []);
    });
    this.#history.get(ack)?.restoreSeen?.();
    try {
      this.replica.schema.loop.rerun({
        ticks: [...this.#history.keys()].filter((tick) => tick > ack),
        beforeRules: (tick) => this.#latch(this.#history.get(tick)!.inputs),
        afterRules: (tick) => Object.assign(this.#history.get(tick)!, this.#outcome()),
      });
    } finally {
      this.seats.forEach((seat, index) => {
        seat.next = saved[index].next;
        seat.frame.flags.set(saved[index].flags);
        seat.frame.deltas.set(saved[index].deltas);
      });
    }
  }
}
