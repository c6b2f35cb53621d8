import { SmoothedParam } from "./smoothed_param.ts";
import type {
  AudioBuffer,
  AudioBufferSourceNode,
  AudioNode,
  BaseAudioContext,
  GainNode,
} from "./web_audio.ts";

/** The seconds over which a sound fades when it is cut off or resumed, so that it does not click. */
export const DECLICK_SECONDS = 0.008;
/** A fade follows a quarter of a sine wave, in this many straight segments. */
const FADE_SEGMENTS = 8;

export interface PlaybackSettings {
  readonly loop: boolean;
  /** Where to start in the buffer, in seconds. */
  readonly offset: number;
  readonly gain: number;
  readonly rate: number;
  /** From -1 at the left to 1 at the right. A sound without a position has none. */
  readonly pan: number | undefined;
}

/** Two fades that cross with these gains keep a constant power. */
function gainAt(level: number): number {
  return Math.sin(level * Math.PI / 2);
}

/** The nodes of one sound, from its start until it ends or is stopped. It cannot start again. */
export class Playback {
  readonly #context: BaseAudioContext;
  readonly #source: AudioBufferSourceNode;
  readonly #envelope: GainNode;
  readonly #output: AudioNode;
  readonly #gain: SmoothedParam;
  readonly #pan: SmoothedParam | undefined;
  readonly #startedAt: number;
  readonly #duration: number;
  readonly #loop: boolean;
  #rate: number;
  /** The offset at the last change of rate, and the time of that change. */
  #offset: number;
  #offsetAt: number;
  #fade = { from: 1, to: 1, start: 0, seconds: 0 };

  constructor(bus: AudioNode, buffer: AudioBuffer, settings: PlaybackSettings) {
    const context = this.#context = bus.context;
    const now = this.#startedAt = this.#offsetAt = context.currentTime;
    const source = this.#source = context.createBufferSource();
    source.buffer = buffer;
    source.loop = this.#loop = settings.loop;
    source.playbackRate.value = this.#rate = settings.rate;
    this.#duration = buffer.duration;
    this.#offset = settings.offset;

    const volume = context.createGain();
    this.#gain = new SmoothedParam(volume.gain, settings.gain, now);
    this.#envelope = context.createGain();
    this.#output = source.connect(this.#envelope).connect(volume);
    if (settings.pan !== undefined) {
      // A point in space has one channel, so a stereo file is mixed down.
      volume.channelCount = 1;
      volume.channelCountMode = "explicit";
      const panner = context.createStereoPanner();
      this.#pan = new SmoothedParam(panner.pan, settings.pan, now);
      this.#output = volume.connect(panner);
    }
    this.#output.connect(bus);
    source.onended = () => this.#output.disconnect();
    source.start(now, settings.offset);
  }

  /** The position in the buffer, in seconds. */
  get offset(): number {
    const offset = this.#offset + (this.#context.currentTime - this.#offsetAt) * this.#rate;
    return this.#loop ? offset % this.#duration : offset;
  }

  get hasEnded(): boolean {
    return !this.#loop && this.offset >= this.#duration;
  }

  /** How far it has faded in, from 0 to 1. */
  get level(): number {
    const { from, to, seconds } = this.#fade;
    const left = this.fadeLeft;
    return left > 0 ? to + (from - to) * Math.min(left / seconds, 1) : to;
  }

  /** The seconds until its fade ends. */
  get fadeLeft(): number {
    return Math.max(0, this.#fade.start + this.#fade.seconds - this.#context.currentTime);
  }

  set(gain: number, pan: number, rate: number): void {
    const now = this.#context.currentTime;
    this.#gain.set(gain, now);
    this.#pan?.set(pan, now);
    if (rate === this.#rate) return;
    this.#offset = this.offset;
    this.#offsetAt = now;
    this.#source.playbackRate.value = this.#rate = rate;
  }

  /** Moves the level on the context's clock, so a fade does not depend on the frame rate. */
  fade(from: number, to: number, seconds: number): void {
    const { gain } = this.#envelope;
    const start = this.#context.currentTime;
    this.#fade = { from, to, start, seconds };
    gain.cancelScheduledValues(start);
    gain.setValueAtTime(gainAt(seconds > 0 ? from : to), start);
    for (let segment = 1; seconds > 0 && segment <= FADE_SEGMENTS; segment++) {
      const part = segment / FADE_SEGMENTS;
      gain.linearRampToValueAtTime(gainAt(from + (to - from) * part), start + seconds * part);
    }
  }

  stop(): void {
    const now = this.#context.currentTime;
    if (now === this.#startedAt || this.hasEnded) {
      this.#source.stop();
      this.#output.disconnect();
    } else {
      this.fade(this.level, 0, DECLICK_SECONDS);
      this.#source.stop(now + DECLICK_SECONDS);
    }
  }
}
