/**
 * Tells a press that is meant for a control from one that only lands on it, because the control
 * appeared while the player was pressing for something else.
 *
 * @module
 */

/** Presses that are closer in time are one burst. It is the usual double-click time. */
const BURST_GAP_MS = 500;
/** A player needs about this long to see a new control, and to hold back the next press. */
const REACTION_MS = 500;
/** A player who has not pressed for this long has stopped. */
const IDLE_MS = 1500;
/** In CSS pixels: how far a finger or a mouse drifts between presses that mean the same spot. */
const DRIFT = 48;

/** One press of a pointer, a key or a gamepad's button. Times are those of `performance.now()`. */
export interface Press {
  readonly x: number;
  readonly y: number;
  readonly startedAt: number;
  endedAt: number | undefined;
  /** When the press that this one repeats began, if there was one. */
  readonly previousStartedAt: number | undefined;
  /** When the first press of its burst began. */
  readonly burstStartedAt: number;
}

/** Remembers when a page's elements appeared, and the recent presses of each source. */
export class PressGuard {
  readonly #appearedAt = new WeakMap<Node, number>();
  readonly #focusedAt = new WeakMap<Node, number>();
  readonly #recent = new Map<string, Press[]>();

  noteAppearance(node: Node, time: number): void {
    this.#appearedAt.set(node, time);
  }

  /** Notes that a control got the focus without the player choosing it. */
  noteAutomaticFocus(control: Node, time: number): void {
    this.#focusedAt.set(control, time);
  }

  /** `source` is a key's code, a gamepad's button, or a pointer's type, which also has a position. */
  begin(source: string, time: number, x = 0, y = 0): Press {
    const recent = (this.#recent.get(source) ?? []).filter((press) =>
      time - (press.endedAt ?? time) < IDLE_MS
    );
    // Two thumbs may take turns, so the latest press is not always the one that this repeats.
    const previous = recent.findLast((press) => Math.hypot(press.x - x, press.y - y) <= DRIFT) ??
      rapidFire(recent);
    const isInBurst = previous !== undefined && time - (previous.endedAt ?? time) < BURST_GAP_MS;
    const press: Press = {
      x,
      y,
      startedAt: time,
      endedAt: undefined,
      previousStartedAt: previous?.startedAt,
      burstStartedAt: isInBurst ? previous.burstStartedAt : time,
    };
    // A press whose end was never reported must not hold a burst open for ever.
    this.#recent.set(source, [...recent.filter(({ endedAt }) => endedAt !== undefined), press]);
    return press;
  }

  /** Whether the press, or the run of presses that it belongs to, began before the control appeared. */
  isAccidental(press: Press, control: Node): boolean {
    let appearedAt = -Infinity;
    for (let node: Node | null = control; node; node = node.parentNode) {
      appearedAt = Math.max(appearedAt, this.#appearedAt.get(node) ?? -Infinity);
    }
    return wasUnderWay(press, appearedAt);
  }

  /** The same for a key or a gamepad's button, whose target also changes when the focus is moved. */
  isAccidentalOnFocused(press: Press, control: Node): boolean {
    const focusedAt = this.#focusedAt.get(control) ?? -Infinity;
    return this.isAccidental(press, control) || wasUnderWay(press, focusedAt);
  }
}

/** Whether a press continues what the player was doing before a change on the page. */
function wasUnderWay(press: Press, changedAt: number): boolean {
  if (press.burstStartedAt < changedAt) return true;
  const wasPressing = (press.previousStartedAt ?? Infinity) < changedAt;
  return wasPressing && press.startedAt - changedAt < REACTION_MS;
}

/** The latest press, if it ended a long burst: a player who fires rapidly may be aiming as well. */
function rapidFire(recent: readonly Press[]): Press | undefined {
  const latest = recent.at(-1);
  return latest && latest.startedAt - latest.burstStartedAt > BURST_GAP_MS ? latest : undefined;
}
