/**
 * Detects accidental presses: those that hit a control only because it appeared while the player
 * was pressing for another reason.
 *
 * @module
 */

/** Presses closer together than this form one burst. It is the usual double-click time. */
const BURST_GAP_MS = 500;
/** A player needs about this long to notice a new control and stop pressing. */
const REACTION_MS = 500;
/** A player who has not pressed for this long has stopped. */
const IDLE_MS = 1500;
/** How far apart, in CSS pixels, two presses aimed at the same spot can land. */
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

  /** Records that a control was focused without the player choosing it. */
  noteAutomaticFocus(control: Node, time: number): void {
    this.#focusedAt.set(control, time);
  }

  /**
   * Starts a press. `source` is a key code, a gamepad button or a pointer type. Only a pointer has
   * a position.
   */
  begin(source: string, time: number, x = 0, y = 0): Press {
    const recent = (this.#recent.get(source) ?? []).filter((press) =>
      time - (press.endedAt ?? time) < IDLE_MS
    );
    // Two thumbs may alternate, so this press does not always repeat the latest one.
    const previous = recent.findLast((press) => Math.hypot(press.x - x, press.y - y) <= DRIFT) ??
      latestOfLongBurst(recent);
    const isInBurst = previous !== undefined && time - (previous.endedAt ?? time) < BURST_GAP_MS;
    const press: Press = {
      x,
      y,
      startedAt: time,
      endedAt: undefined,
      previousStartedAt: previous?.startedAt,
      burstStartedAt: isInBurst ? previous.burstStartedAt : time,
    };
    // Drop presses whose end was never reported, or they would extend a burst forever.
    this.#recent.set(source, [...recent.filter(({ endedAt }) => endedAt !== undefined), press]);
    return press;
  }

  /** Whether the press, or the burst that it belongs to, began before the control appeared. */
  isAccidental(press: Press, control: Node): boolean {
    let appearedAt = -Infinity;
    for (let node: Node | null = control; node; node = node.parentNode) {
      appearedAt = Math.max(appearedAt, this.#appearedAt.get(node) ?? -Infinity);
    }
    return wasInProgress(press, appearedAt);
  }

  /** Like `isAccidental`, for a key or gamepad button, whose target also changes with the focus. */
  isAccidentalOnFocused(press: Press, control: Node): boolean {
    const focusedAt = this.#focusedAt.get(control) ?? -Infinity;
    return this.isAccidental(press, control) || wasInProgress(press, focusedAt);
  }
}

/** Whether a press continues what the player was doing before a change on the page. */
function wasInProgress(press: Press, changedAt: number): boolean {
  if (press.burstStartedAt < changedAt) return true;
  const wasPressing = (press.previousStartedAt ?? Infinity) < changedAt;
  return wasPressing && press.startedAt - changedAt < REACTION_MS;
}

/**
 * The latest press, if it is part of a long burst. A player who is firing rapidly may also be
 * moving the pointer.
 */
function latestOfLongBurst(recent: readonly Press[]): Press | undefined {
  const latest = recent.at(-1);
  return latest && latest.startedAt - latest.burstStartedAt > BURST_GAP_MS ? latest : undefined;
}
