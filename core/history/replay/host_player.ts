import { show } from "../../errors/checks.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { isRunByEngine } from "../../loop/schedule/schedule.ts";
import { ClassResolver } from "../snapshot/class_resolver.ts";
import type { RecordedGame } from "./recorded_game.ts";
import { type HostAct, INPUT_ROW, type Recording } from "./recording.ts";

/** The host's part of a recording, or of a piece of one. */
export type HostPart =
  & Pick<Recording, "fixedDelta" | "maxStepsPerFrame" | "acts" | "channels" | "input">
  & Pick<Recording, "sentTicks" | "knownFields">
  & { readonly sent: Recording["sent"] | undefined };

/**
 * Plays the host's part of a recording in one game. The constructor checks compatibility, and
 * changes nothing.
 */
export class HostPlayer {
  readonly #game: RecordedGame;
  readonly #recording: HostPart;
  readonly #acts: readonly (() => void)[];
  readonly #events: readonly object[];
  #nextAct = 0;
  #nextInput = 0;
  #nextEvent = 0;

  constructor(game: RecordedGame, recording: HostPart) {
    for (const setting of ["fixedDelta", "maxStepsPerFrame"] as const) {
      const ours = game.loop.clock[setting];
      if (recording[setting] !== ours) {
        throw new Error(`its ${setting} is ${recording[setting]}, but this game's is ${ours}`);
      }
    }
    const resolver = new ClassResolver(
      { registry: game.registry, states: game.loop.states },
      recording.knownFields,
    );
    this.#game = game;
    this.#recording = recording;
    this.#acts = recording.acts.map((act) => prepareAct(game, resolver, act));
    this.#events = recording.sent ? buildGraph(recording.sent, resolver) as object[] : [];
  }

  /** Does what the host did before a frame. */
  actBefore(frame: number): void {
    const { acts } = this.#recording;
    while (this.#nextAct < acts.length && acts[this.#nextAct][0] <= frame) {
      this.#acts[this.#nextAct++]();
    }
  }

  /** Puts the recorded input and events of this tick in place of any others. */
  feedTick(): void {
    const { events, loop: { seats, clock: { tick } } } = this.#game;
    const { input, channels, sentTicks } = this.#recording;
    for (const seat of seats.all) seat.dropPending();
    for (; input[this.#nextInput] <= tick; this.#nextInput += INPUT_ROW) {
      const [, channel, flags, value, delta] = input.subarray(
        this.#nextInput,
        this.#nextInput + INPUT_ROW,
      );
      const [actions, seat, action] = channels[channel];
      seats.named(actions, seat, [action]).setPending([action, flags, value, delta]);
    }
    const first = this.#nextEvent;
    while (sentTicks[this.#nextEvent] <= tick) this.#nextEvent++;
    // One whose class has since become transient was built as a plain object.
    events.inbox = this.#events.slice(first, this.#nextEvent).filter((event) =>
      event.constructor !== Object
    );
  }
}

function prepareAct({ loop }: RecordedGame, resolver: ClassResolver, act: HostAct): () => void {
  if (act[1] === "clock") {
    const [, , paused, timeScale, freezeLeft] = act;
    return () => Object.assign(loop.clock, { paused, timeScale, freezeLeft });
  }
  if (act[1] === "state") {
    const state = resolver.stateOf(act[2], act[3]);
    return () => loop.states.request(state, false);
  }
  const found = [...loop.scheduler.systems.keys()].filter((each) =>
    each.name === act[2] && !isRunByEngine(each)
  );
  if (found.length !== 1) {
    throw new Error(
      `it runs the schedule ${show(act[2])}, and this game has ${found.length} of that name`,
    );
  }
  return () => loop.runCustomSchedule(found[0]);
}
