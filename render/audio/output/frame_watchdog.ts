import type { BaseAudioContext, GainNode } from "./web_audio.ts";

/** How long sound goes on after a frame. It is long enough for a slow frame to pass unheard. */
const HOLD_SECONDS = 1;
/** Frames closer together than this share one schedule. */
const RENEW_SECONDS = 0.1;
/** The time constants of the two fades, in seconds. */
const FADE_OUT = 0.05;
const FADE_IN = 0.005;

/**
 * A gain that falls to 0 unless frames keep postponing it. The fade is scheduled on the audio thread,
 * so it happens whatever stopped the frames, even if the main thread hangs.
 */
export class FrameWatchdog {
  readonly node: GainNode;
  #renewedAt = -Infinity;

  constructor(context: BaseAudioContext) {
    this.node = context.createGain();
    this.renew();
  }

  renew(): void {
    const { gain, context } = this.node;
    const now = context.currentTime;
    if (now - this.#renewedAt < RENEW_SECONDS) return;
    this.#renewedAt = now;
    gain.cancelScheduledValues(now);
    gain.setTargetAtTime(1, now, FADE_IN);
    gain.setTargetAtTime(0, now + RENEW_SECONDS + HOLD_SECONDS, FADE_OUT);
  }
}
