/**
 * Looks for a **desync**: it saves the game, loads the save into a new game, the **copy**, and gives
 * both the same input for a while. Their digests must stay equal.
 *
 * @module
 */
import { messageOf } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { ecsOf, historyOf, loopOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import type { Graph } from "../../history/graph/graph.ts";
import { writeSave } from "../../history/save/save.ts";
import { diff } from "../../history/snapshot/diff.ts";
import type { Snapshot } from "../../history/snapshot/snapshot.ts";
import type { PendingAction } from "../../loop/input/seat.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import { CheckError, withoutDetails } from "./finding.ts";
import { buildEvent, captureEvent } from "./sent_events.ts";

/** How long the copy plays. */
export const COMPARED_TICKS = 256;

interface StepInput {
  readonly seats: readonly { actions: string; seat: number; pending: PendingAction[] }[];
  readonly events: readonly Graph[];
}

export class SaveCheck implements StepHooks {
  readonly #world: World;
  readonly #saveAt: number;
  readonly #bootCopy: () => Game;
  readonly #isExact: boolean;
  #copy: Game | undefined;
  #savedAt = 0;
  #frameDelta = 0;
  #hasCopyStepped = false;
  /** Those of this frame's steps, which the copy has yet to run. */
  readonly #inputs: StepInput[] = [];
  readonly #expected = new Map<number, Snapshot>();

  /** Unless it `isExact`, it compares only 1, 4, 16, 64 and 256 ticks after the load. */
  constructor(world: World, saveAt: number, bootCopy: () => Game, isExact: boolean) {
    this.#world = world;
    this.#saveAt = saveAt;
    this.#bootCopy = bootCopy;
    this.#isExact = isExact;
  }

  beforeHostCall(call: unknown): void {
    if (typeof call !== "number") return;
    this.#frameDelta = call;
    if (this.#copy || this.#world.tick < this.#saveAt) return;
    this.#savedAt = this.#world.tick;
    const save = this.#capture(() => writeSave(historyOf(this.#world).captureForFile()));
    const copy = this.#copy = this.#bootCopy();
    this.#inCopy(() => copy.load(save));
    this.#compare(this.#snapshot());
    loopOf(copy.world).hooks.add("test", {
      beforeLatch: () => this.#feedCopy(copy.world),
      afterStep: () => {
        const expected = this.#expected.get(copy.world.tick);
        if (expected) this.#compare(expected);
      },
      afterSteps: () => void (this.#hasCopyStepped = true),
    });
  }

  beforeLatch(): void {
    if (!this.#copy) return;
    const world = this.#world;
    this.#inputs.push({
      seats: loopOf(world).seats.all.map(({ actions, number, next }) => ({
        actions: actions.name,
        seat: number,
        pending: actions.names.map((name, at) => [
          name,
          next.flags[at],
          next.values[at],
          next.deltas[at],
        ]),
      })),
      events: ecsOf(world).events.inbox.map((event) => captureEvent(world, event)),
    });
  }

  afterStep(): void {
    if (!this.#copy) return;
    const { tick } = this.#world;
    if (!this.#isExact && ![1, 4, 16, 64, COMPARED_TICKS].includes(tick - this.#savedAt)) return;
    this.#expected.set(tick, this.#snapshot());
  }

  afterSteps(): void {
    const copy = this.#copy;
    if (!copy) return;
    this.#hasCopyStepped = false;
    try {
      this.#inCopy(() => copy.frame(this.#frameDelta));
    } catch (error) {
      if (!this.#hasCopyStepped) throw error;
      // The original has yet to run its per-frame systems, and will probably throw the same.
      return this.beforeEnd();
    }
    if (copy.world.tick !== this.#world.tick) this.#compare(this.#snapshot());
    this.#expected.clear();
    if (this.#world.tick - this.#savedAt >= COMPARED_TICKS) this.beforeEnd();
  }

  beforeEnd(): void {
    loopOf(this.#world).hooks.remove(this);
    this.#copy?.dispose();
    this.#copy = undefined;
  }

  #feedCopy(world: World): void {
    const { seats = [], events = [] } = this.#inputs.shift() ?? {};
    for (const { actions, seat, pending } of seats) {
      const target = loopOf(world).seats.named(actions, seat, pending.map(([name]) => name));
      for (const action of pending) target.setPending(action);
    }
    ecsOf(world).events.inbox = events.map((graph) => buildEvent(world, graph));
  }

  #snapshot(): Snapshot {
    return this.#capture(() => historyOf(this.#world).capture());
  }

  #capture<Result>(job: () => Result): Result {
    try {
      return job();
    } catch (cause) {
      const message = `The game cannot be saved: ${messageOf(cause)}`;
      const error = new CheckError("desync", withoutDetails(message), message);
      throw Object.assign(error, { saveAt: this.#savedAt });
    }
  }

  #inCopy(job: () => void): void {
    try {
      job();
    } catch (cause) {
      if (cause instanceof CheckError) throw cause;
      const message = messageOf(cause);
      throw this.#desync(withoutDetails(message), `throws: ${message}`, { cause });
    }
  }

  #compare(expected: Snapshot): void {
    const actual = historyOf(this.#copy!.world).capture();
    if (actual.digest() === expected.digest()) return;
    const [first] = diff(expected, actual, { limit: 1 });
    const { component, field = "", message = "its digest" } = first ?? {};
    const subject = withoutDetails(component ? `${component}.${field}` : message);
    throw this.#desync(subject, `differs at tick ${expected.tick}: ${message}`);
  }

  #desync(subject: string, problem: string, options?: ErrorOptions): CheckError {
    const message = `A game that loaded a save of tick ${this.#savedAt} ${problem}`;
    const error = new CheckError("desync", subject, message, options);
    return Object.assign(error, { saveAt: this.#savedAt });
  }
}
