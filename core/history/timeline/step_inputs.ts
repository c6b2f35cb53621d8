import type { Schedule } from "../../loop/schedule/schedule.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { InputRows } from "../replay/input_rows.ts";
import { captureSent } from "../replay/piece.ts";
import type { RecordedGame } from "../replay/recorded_game.ts";
import { type Channel, type HostAct, INPUT_ROW } from "../replay/recording.ts";
import { knownFieldsIn } from "../save/save.ts";
import { ClassResolver } from "../snapshot/class_resolver.ts";
import type { HostCall, StepInput } from "./kept_past.ts";

/** What is needed to run a step again, after it threw. */
export interface StepStart {
  readonly input: StepInput | undefined;
  /** The sent events that it latched, including transient ones. */
  readonly inbox: readonly object[];
  /** The clock's, for the frame to be as if it had ended before the step. */
  readonly accumulator: number;
}

/** The requested states, and the frame or schedule that follows them. Absent if there is nothing. */
export function readHostCall(
  { loop }: RecordedGame,
  call: number | Schedule | undefined,
): HostCall | undefined {
  let acts: HostAct[] | undefined;
  for (const { next } of loop.states.slots.values()) {
    if (next) (acts ??= []).push([0, "state", next.setName, next.name]);
  }
  if (typeof call === "object") (acts ??= []).push([0, "schedule", call.name]);
  return acts && { acts, endsInFrame: typeof call === "number" };
}

/** Copies what a step is about to latch, and can make it pending again. */
export class StepInputs {
  /** The time scale that the last step left, or NaN if the clock may have changed in another way. */
  timeScale = NaN;
  readonly #rows = new InputRows();

  get channels(): readonly Channel[] {
    return this.#rows.channels;
  }

  read({ events, registry, loop }: RecordedGame): StepInput | undefined {
    const rows = this.#rows;
    const { tick, timeScale } = loop.clock;
    rows.length = 0;
    for (const seat of loop.seats.all) rows.addPending(tick, seat);
    const setsClock = timeScale !== this.timeScale;
    const isEmpty = rows.length === 0 && events.inbox.length === 0;
    if (isEmpty && !setsClock && timeScale === 1) return undefined;
    const saved = events.inbox.filter((event) => !registry.isTransient(event.constructor));
    const graph = saved.length > 0 ? captureSent(registry, saved) : undefined;
    const sent = graph && {
      graph,
      ticks: new Float64Array(saved.length).fill(tick),
      knownFields: knownFieldsIn(registry, graph),
    };
    return { timeScale, setsClock, rows: rows.list(), sent };
  }

  makePending(game: RecordedGame, { input, inbox, accumulator }: StepStart): void {
    const { events, registry, loop: { seats, states, clock } } = game;
    const rows = input?.rows ?? [];
    for (const seat of seats.all) seat.dropPending();
    for (let row = 0; row < rows.length; row += INPUT_ROW) {
      const [, channel, flags, value, delta] = rows.slice(row, row + INPUT_ROW);
      const [actions, seat, action] = this.channels[channel];
      seats.named(actions, seat, [action]).setPending([action, flags, value, delta]);
    }
    // Copies, since the step may have changed the events themselves.
    const resolver = new ClassResolver({ registry, states });
    const copies = input?.sent ? buildGraph(input.sent.graph, resolver) as object[] : [];
    events.inbox = inbox.map((event) =>
      registry.isTransient(event.constructor) ? event : copies.shift()!
    );
    Object.assign(clock, { accumulator, freezeLeft: 0, timeScale: input?.timeScale ?? 1 });
  }
}
