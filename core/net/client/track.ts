import type { Channel } from "../protocol/channel.ts";
import { copyMasked } from "../protocol/messages.ts";
import type { Wire } from "../protocol/wire.ts";

interface Sample {
  readonly tick: number;
  readonly values: readonly Wire[];
}

/** What the server has said of one component of one entity, and what of it is shown. */
export class Track {
  /** The latest. */
  readonly values: Wire[] = [];
  /** The interpolated fields as they are shown. */
  readonly shown: Wire[] = [];
  /** Oldest first, and none while it is at rest. */
  readonly #samples: Sample[] = [];

  constructor(readonly id: number, readonly channel: Channel) {}

  /** Shows the latest from now on. */
  settle(): void {
    this.#samples.length = 0;
    this.shown.splice(0, Infinity, ...this.values);
  }

  /** Call it before `values` change: they held until `tick`. */
  hold(tick: number): void {
    if (this.#samples.length === 0 || this.#samples.at(-1)!.tick < tick) this.mark(tick);
  }

  /** Call it once `values` are those of `tick`. */
  mark(tick: number): void {
    this.#samples.push({ tick, values: [...this.values] });
  }

  /** Moves `shown` to a moment, and says whether there is more to come. */
  moveTo(tick: number): boolean {
    const samples = this.#samples;
    while (samples[1]?.tick <= tick) samples.shift();
    if (samples.length < 2) {
      this.settle();
      return false;
    }
    this.readAt(tick, this.shown);
    return true;
  }

  /** Gives the interpolated fields at a moment that it has not moved past. */
  readAt(tick: number, into: Wire[]): void {
    const samples = this.#samples;
    const { interpolatedFields, fields } = this.channel;
    let next = 1;
    while (samples[next]?.tick <= tick) next++;
    if (next >= samples.length) return copyMasked(this.values, into, interpolatedFields);
    const from = samples[next - 1];
    const to = samples[next];
    const share = Math.max(0, tick - from.tick) / (to.tick - from.tick || 1);
    for (let field = 0; field < fields.length; field++) {
      if (interpolatedFields & 1 << field) {
        into[field] = blend(from.values[field], to.values[field], share);
      }
    }
    const qx = fields.indexOf("qx");
    if (qx >= 0 && fields[qx + 3] === "qw" && (interpolatedFields >> qx & 15) === 15) {
      blendRotation(from.values as number[], to.values as number[], share, qx, into as number[]);
    }
  }
}

function blend(from: Wire, to: Wire, share: number): Wire {
  const isNumeric = Number.isFinite(from) && Number.isFinite(to);
  return isNumeric ? (from as number) + ((to as number) - (from as number)) * share : from;
}

/** The short way round, and of unit length. */
export function blendRotation(
  from: readonly number[],
  to: readonly number[],
  share: number,
  first: number,
  into: number[],
): void {
  let dot = 0;
  let size = 0;
  for (let at = first; at < first + 4; at++) dot += from[at] * to[at];
  for (let at = first; at < first + 4; at++) {
    into[at] = from[at] * (1 - share) + to[at] * (dot < 0 ? -share : share);
    size += into[at] * into[at];
  }
  for (let at = first; at < first + 4; at++) into[at] /= Math.sqrt(size) || 1;
}
