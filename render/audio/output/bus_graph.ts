import type { Volumes } from "@basalt/scene";
import { type AudioBus, BUSES } from "../sound_options.ts";
import { SmoothedParam } from "./smoothed_param.ts";
import type { AudioNode, BaseAudioContext, GainNode } from "./web_audio.ts";

const THRESHOLD_DECIBELS = -4;
const RATIO = 20;
/** Web Audio's compressor raises all of its output by this gain, which its specification defines. */
const MAKEUP_GAIN = 10 ** (-0.6 * THRESHOLD_DECIBELS * (1 - 1 / RATIO) / 20);
/** The soft clipper is linear up to the knee, and takes input up to the headroom. */
const KNEE = 0.8;
const CEILING = 0.98;
const HEADROOM = 4;
const CURVE_POINTS = 1025;

/** The gain of a bus, with the master volume. */
export function gainOf(volumes: Volumes | undefined, bus: AudioBus): number {
  return volumes ? volumes.master * volumes[bus] : 1;
}

function softClip(sample: number): number {
  const excess = Math.abs(sample) - KNEE;
  if (excess <= 0) return sample;
  const room = CEILING - KNEE;
  return Math.sign(sample) * (KNEE + room * Math.tanh(excess / room));
}

/** The nodes that all voices share: the buses, a limiter, and a soft clipper for its overshoot. */
export class BusGraph {
  readonly context: BaseAudioContext;
  readonly inputs = {} as Record<AudioBus, GainNode>;
  readonly #gains = {} as Record<AudioBus, SmoothedParam>;
  readonly #output: AudioNode;

  constructor(context: BaseAudioContext, volumes: Volumes | undefined, output: AudioNode) {
    this.context = context;
    const limiter = context.createDynamicsCompressor();
    limiter.threshold.value = THRESHOLD_DECIBELS;
    limiter.ratio.value = RATIO;
    limiter.knee.value = 0;
    limiter.attack.value = 0.001;
    limiter.release.value = 0.1;
    const trim = context.createGain();
    trim.gain.value = 1 / (MAKEUP_GAIN * HEADROOM);
    const clipper = context.createWaveShaper();
    clipper.curve = Float32Array.from(
      { length: CURVE_POINTS },
      (_, index) => softClip(HEADROOM * (2 * index / (CURVE_POINTS - 1) - 1)),
    );
    limiter.connect(trim).connect(clipper).connect(output);
    this.#output = clipper;

    for (const bus of BUSES) {
      const input = this.inputs[bus] = context.createGain();
      // A change in the number of channels would disturb the limiter's delay line.
      input.channelCountMode = "explicit";
      input.connect(limiter);
      this.#gains[bus] = new SmoothedParam(input.gain, gainOf(volumes, bus), context.currentTime);
    }
  }

  setVolumes(volumes: Volumes | undefined): void {
    const now = this.context.currentTime;
    for (const bus of BUSES) this.#gains[bus].set(gainOf(volumes, bus), now);
  }

  dispose(): void {
    this.#output.disconnect();
  }
}
