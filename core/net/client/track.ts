import type { Channel } from "../protocol/channel.ts";
import { copyMasked } from "../protocol/update.ts";
import type { Wire } from "../protocol/wire.ts";

interface Sample {
  readonly tick: number;
  readonly values: readonly Wire[];
  /** Whether the values jump to this sample, instead of moving from the one before. */
  isJump: boolean;
}

/** The received values of one component of one entity, and the values currently shown. */
export class Track {
  /** The latest values from the server. */
  readonly values: Wire[] = [];
  /** The interpolated fields as they are shown. */
  readonly shown: Wire[] = [];
  /** Oldest first. Empty while the values are not changing. */
  readonly #samples: Sample[] = [];

  constructor(readonly id: number, readonly channel: Channel) {}

  /** Stops interpolating, and shows the latest values. */
  snapToLatest(): void {
    this.#samples.length = 0;
    this.shown.splice(0, Infinity, ...this.values);
  }

  /** Call it before changing `values`, to record that they were constant until `tick`. */
  holdUntil(tick: number): void {
    if (this.#samples.length === 0 || this.#samples.at(-1)!.tick < tick) this.addSample(tick);
  }

  /** Records the current `values` as the sample for `tick`. */
  addSample(tick: number): void {
    // One update can have both a record and a delta for a component.
    const samples = this.#samples;
    const replaced = samples.length > 1 && samples.at(-1)!.tick === tick
      ? samples.pop()
      : undefined;
    samples.push({ tick, values: [...this.values], isJump: replaced?.isJump ?? false });
  }

  /** Makes the sample for `tick` a jump. Returns false if the values did not change in that tick. */
  jumpAt(tick: number): boolean {
    const last = this.#samples.at(-1);
    if (last?.tick !== tick) return false;
    last.isJump = true;
    return true;
  }

  /** Updates `shown` for a tick, and returns whether there are later samples. */
  moveTo(tick: number): boolean {
    const samples = this.#samples;
    while (samples[1]?.tick <= tick) samples.shift();
    if (samples.length < 2) {
      this.snapToLatest();
      return false;
    }
    this.readAt(tick, this.shown);
    return true;
  }

  /** Reads the interpolated fields at a tick that `moveTo` has not yet passed. */
  readAt(tick: number, into: Wire[]): void {
    const samples = this.#samples;
    const { interpolatedFields, fields } = this.channel;
    let next = 1;
    while (samples[next]?.tick <= tick) next++;
    if (next >= samples.length) return copyMasked(this.values, into, interpolatedFields);
    const from = samples[next - 1];
    const to = samples[next];
    if (to.isJump) return copyMasked(from.values, into, interpolatedFields);
    const fraction = Math.max(0, tick - from.tick) / (to.tick - from.tick || 1);
    for (let field = 0; field < fields.length; field++) {
      if (interpolatedFields & 1 << field) {
        into[field] = blend(from.values[field], to.values[field], fraction);
      }
    }
    const qx = fields.indexOf("qx");
    if (qx >= 0 && fields[qx + 3] === "qw" && (interpolatedFields >> qx & 15) === 15) {
      blendRotation(from.values as number[], to.values as number[], fraction, qx, into as number[]);
    }
  }
}

function blend(from: Wire, to: Wire, fraction: number): Wire {
  const isNumeric = Number.isFinite(from) && Number.isFinite(to);
  return isNumeric ? (from as number) + ((to as number) - (from as number)) * fraction : from;
}

/** Interpolates two quaternions along the shorter arc, and normalises the result. */
export function blendRotation(
  from: readonly number[],
  to: readonly number[],
  fraction: number,
  first: number,
  into: number[],
): void {
  let dot = 0;
  let size = 0;
  for (let at = first; at < first + 4; at++) dot += from[at] * to[at];
  for (let at = first; at < first + 4; at++) {
    into[at] = from[at] * (1 - fraction) + to[at] * (dot < 0 ? -fraction : fraction);
    size += into[at] * into[at];
  }
  for (let at = first; at < first + 4; at++) into[at] /= Math.sqrt(size) || 1;
}
