import { postponeObservers } from "../../ecs/change/postponed_calls.ts";
import { Phases, type Schedule, Schedules } from "../../loop/schedule/schedule.ts";
import type { SystemRecord } from "../../loop/schedule/system_record.ts";
import { type ServerMessage, unpack, WELCOME } from "../protocol/messages.ts";
import { type Changes, type StreamData, UPDATE, type Update } from "../protocol/update.ts";
import type { Schema } from "../protocol/schema.ts";
import { CorrectionSmoother } from "./correction_smoother.ts";
import { DeltaDecoder } from "./delta_decoder.ts";
import { InputSender } from "./input_sender.ts";
import type { SmoothingOptions } from "./options.ts";
import { Replica } from "./replica.ts";
import { Predictor } from "./predictor.ts";

/**
 * The engine's phases and the per-frame schedules. Every other schedule holds the server's rules.
 */
const UNFILTERED_SCHEDULES: ReadonlySet<Schedule> = new Set([
  ...Object.values(Phases),
  Schedules.frameStart,
  Schedules.update,
  Schedules.renderSync,
  Schedules.shutdown,
]);

/** The smoothing factor for the estimate of the server's clock, and the error that resets it. */
const CLOCK_GAIN = 0.05;
const CLOCK_JUMP_TICKS = 20;

/** Keeps one run of a game in sync with a server. It is called from the step hooks. */
export class ServerSync {
  /** Received messages that are waiting for the next step. */
  readonly inbox: ServerMessage[] = [];
  predictor: Predictor | undefined;
  sender: InputSender | undefined;
  readonly #replica: Replica;
  readonly #deltas: DeltaDecoder;
  readonly #smoother: CorrectionSmoother;
  /** The indexes of the streams that have had data since the last `WELCOME`. */
  readonly #startedStreams = new Set<number>();
  /** The estimated server tick of an update arriving now, minus the client's tick. */
  #clockOffset = Infinity;

  constructor(
    readonly schema: Schema,
    readonly delayTicks: number,
    smoothing: Required<SmoothingOptions>,
  ) {
    this.#smoother = new CorrectionSmoother(schema, smoothing);
    this.#deltas = new DeltaDecoder(schema);
    this.#replica = new Replica(schema);
    this.#replica.clear();
  }

  dispose(): void {
    this.#smoother.dispose();
  }

  /** Applies the received messages. Returns the seat if they included a `WELCOME`. */
  applyInbox(): number | undefined {
    const messages = this.inbox.splice(0);
    const start = messages.findLastIndex(([kind]) => kind === WELCOME);
    // A WELCOME must wait for the update that follows it, which contains the world.
    if (start >= 0 && start === messages.length - 1) return void this.inbox.push(messages[start]);
    const welcome = messages[start];
    if (welcome?.[0] === WELCOME) this.#takeSeat(welcome[1]);
    for (const message of messages.slice(start + 1)) {
      if (message[0] === UPDATE) {
        this.#apply(message, start >= 0 && message === messages[start + 1]);
      }
    }
    return welcome?.[1] as number | undefined;
  }

  /** Call it when the connection is lost. Earlier updates are valid, but a pending seat is not. */
  dropWelcome(): void {
    const start = this.inbox.findIndex(([kind]) => kind === WELCOME);
    if (start >= 0) this.inbox.length = start;
  }

  /** Of the game's rules, only the predicted ones run on a client. */
  allowsSystem({ run, transient }: SystemRecord, schedule: Schedule): boolean {
    if (transient || UNFILTERED_SCHEDULES.has(schedule)) return true;
    return this.schema.protocol.predict?.systems.includes(run) ?? false;
  }

  beforeRules(): void {
    this.#smoother.beginStep(this.#replica.entityOf(this.#replica.ownId));
    this.#replica.moveTo(this.#shownTick());
  }

  afterRules(): void {
    this.predictor?.afterRules();
    this.#smoother.endStep();
    this.#replica.resetColumnsToServer();
    this.#replica.resetToServer(this.schema.characters().values());
    // A predicted parent has moved since the step began.
    if (this.#replica.ownId !== 0) this.#replica.smoothReparenting(this.#shownTick());
  }

  /** The server tick, possibly fractional, that interpolated fields show in this step. */
  #shownTick(): number {
    return this.schema.world.tick + this.#clockOffset - this.delayTicks;
  }

  #takeSeat(seat: number): void {
    const { actions, loop: { seats } } = this.schema;
    for (const previous of this.sender?.own ?? []) previous.reset();
    const own = actions.map((list) => seats.of(list, seat));
    this.#replica.clear();
    this.#deltas.clear();
    this.#startedStreams.clear();
    this.#clockOffset = Infinity;
    this.predictor = new Predictor(this.#replica, own, this.#smoother);
    this.sender = new InputSender(actions.map((list) => seats.of(list, 0)), own);
  }

  #receiveStreams(streams: StreamData): void {
    const { protocol, world } = this.schema;
    for (const [index, data] of streams) {
      const isFirst = !this.#startedStreams.has(index);
      this.#startedStreams.add(index);
      protocol.streams![index].receive(world, data, isFirst);
    }
  }

  #apply(update: Update, isWholeWorld: boolean): void {
    const [, tick, since, ack, characterId, records, bytes, streams = [], teleportedIds = []] =
      update;
    const offset = tick - this.schema.world.tick;
    const error = offset - this.#clockOffset;
    this.#clockOffset = Math.abs(error) > CLOCK_JUMP_TICKS
      ? offset
      : this.#clockOffset + CLOCK_GAIN * error;
    const { ecs, states } = this.schema;
    const replica = this.#replica;
    const predictor = this.predictor!;
    const changes: Changes = bytes ? this.#deltas.decode(unpack(bytes) as Changes) : [[], [], []];
    const timing = { shown: this.#shownTick(), previous: tick - since, tick };
    let endPreviews: (() => void)[] = [];
    try {
      postponeObservers(ecs.observers, ecs.changes, () => {
        if (replica.apply(changes, timing)) predictor.invalidateHistory();
        if (isWholeWorld) replica.removeUnsentResources();
        this.#receiveStreams(streams);
        endPreviews = states.map((channel) => channel.preview());
        predictor.receive(ack, characterId, records);
        replica.receiveTeleports(teleportedIds, tick);
        if (teleportedIds.includes(characterId)) predictor.noteTeleport();
        replica.finish(changes);
      });
    } finally {
      for (const end of endPreviews) end();
    }
  }
}
