/**
 * A **move** is one thing that a player did: a tap, a held button, an axis kept at one value, one
 * tick's change of a delta axis, or a sent event. Any move can be left out, and the rest still make
 * sense, which is not so for the rows of a recording.
 *
 * @module
 */
import { ecsOf, loopOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import type { Graph } from "../../history/graph/graph.ts";
import type { Channel } from "../../history/replay/recording.ts";
import { HELD, type Seat } from "../../loop/input/seat.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import { buildEvent, captureEvent } from "./sent_events.ts";

export interface Move {
  /** The action or the class of event. Moves with one source share this object. */
  readonly source: Channel | object;
  readonly kind: "button" | "value" | "delta" | "event";
  /** The first tick that latches it. */
  readonly tick: number;
  /** How many ticks it lasts. */
  length: number;
  /** A button's flags in its first tick, or an axis's value or delta. */
  readonly amount: number;
  readonly event?: Graph;
}

interface ActionLog {
  readonly source: Channel;
  hold?: Move | undefined;
  value?: Move | undefined;
}

/** Lists the moves of whoever writes a game's input, in the order of their ticks. */
export class MoveLog implements StepHooks {
  readonly moves: Move[] = [];
  readonly #world: World;
  readonly #logs = new Map<Seat, ActionLog[]>();

  constructor(world: World) {
    this.#world = world;
  }

  beforeLatch(): void {
    const world = this.#world;
    for (const seat of loopOf(world).seats.all) this.#logSeat(seat);
    for (const sent of ecsOf(world).events.inbox) {
      const event = captureEvent(world, sent);
      const source = sent.constructor;
      this.moves.push({ source, kind: "event", tick: world.tick, length: 1, amount: 0, event });
    }
  }

  #logSeat(seat: Seat): void {
    const { actions, number, next: { flags, values, deltas } } = seat;
    let logs = this.#logs.get(seat);
    if (!logs) {
      logs = actions.names.map((name): ActionLog => ({ source: [actions.name, number, name] }));
      this.#logs.set(seat, logs);
    }
    for (let at = 0; at < logs.length; at++) {
      const log = logs[at];
      if (log.hold && flags[at] === HELD) log.hold.length++;
      else {
        const move = this.#start(log, "button", flags[at]);
        log.hold = flags[at] & HELD ? move : undefined;
      }
      if (log.value?.amount === values[at]) log.value.length++;
      else log.value = this.#start(log, "value", values[at]);
      this.#start(log, "delta", deltas[at]);
    }
  }

  #start({ source }: ActionLog, kind: Move["kind"], amount: number): Move | undefined {
    if (amount === 0) return undefined;
    const move = { source, kind, tick: this.#world.tick, length: 1, amount };
    this.moves.push(move);
    return move;
  }
}

/** Plays moves in place of any other input, as a replay would. */
export class MovePlayer implements StepHooks {
  readonly #world: World;
  readonly #moves: readonly Move[];
  #next = 0;
  #active: Move[] = [];

  constructor(world: World, moves: readonly Move[]) {
    this.#world = world;
    this.#moves = moves;
  }

  beforeLatch(): void {
    const world = this.#world;
    const { tick } = world;
    const { seats } = loopOf(world);
    for (const { next } of seats.all) {
      for (const array of [next.flags, next.values, next.deltas]) array.fill(0);
    }
    const inbox: object[] = ecsOf(world).events.inbox = [];
    this.#active = this.#active.filter((move) => tick < move.tick + move.length);
    while (this.#moves[this.#next]?.tick <= tick) this.#active.push(this.#moves[this.#next++]);
    for (const move of this.#active) {
      if (move.event) {
        inbox.push(buildEvent(world, move.event));
        continue;
      }
      const [actionsName, number, action] = move.source as Channel;
      const { actions, next } = seats.named(actionsName, number, [action]);
      const at = actions.names.indexOf(action);
      if (move.kind === "value") next.values[at] = move.amount;
      else if (move.kind === "delta") next.deltas[at] += move.amount;
      else next.flags[at] |= tick === move.tick ? move.amount : HELD;
    }
  }
}
