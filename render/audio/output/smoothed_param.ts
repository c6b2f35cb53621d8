import type { AudioParam } from "./web_audio.ts";

/** The time constant of a change, in seconds. A sudden change of gain is heard as a click. */
const SMOOTHING = 0.01;

/** An `AudioParam` that moves smoothly to each new value. */
export class SmoothedParam {
  readonly #param: AudioParam;
  readonly #createdAt: number;
  #value: number;

  constructor(param: AudioParam, value: number, now: number) {
    this.#param = param;
    this.#createdAt = now;
    this.#value = param.value = value;
  }

  set(value: number, now: number): void {
    if (value === this.#value) return;
    this.#value = value;
    if (now === this.#createdAt) this.#param.value = value;
    else this.#param.setTargetAtTime(value, now, SMOOTHING);
  }
}
