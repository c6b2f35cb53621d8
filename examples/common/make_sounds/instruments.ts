/** The instruments that the effects and the music share. Notes are MIDI numbers. */
import { type Envelope, glide, held, hertz, type Layer, struck, tone } from "./synth.ts";

/** Odd harmonics only, which sound soft and hollow. */
export const HOLLOW = [1, 0, 0.22, 0, 0.07];

export function bell(note: number, envelope: Envelope): Layer {
  return struck(tone(hertz(note), [1, 0.25, 0.08, 0.05]), envelope);
}

export function pluck(note: number, envelope: Envelope): Layer {
  return struck(tone(hertz(note), [1, 0.55, 0.3, 0.15, 0.07]), { attack: 0.006, ...envelope });
}

export function brass(note: number, envelope: Envelope): Layer {
  const pitch = glide(hertz(note - 0.7), hertz(note), 0.07);
  return held(tone(pitch, [1, 0.8, 0.6, 0.4, 0.22, 0.12, 0.05]), { attack: 0.05, ...envelope });
}

export function pad(note: number, envelope: Envelope): Layer {
  return held(tone(hertz(note), [1, 0.2]), { attack: 0.4 * envelope.seconds, ...envelope });
}

/** A drum, whose pitch falls from `frequency` to a third of it. */
export function thump(frequency: number, envelope: Envelope): Layer {
  return struck(tone(glide(frequency, frequency / 3, envelope.seconds), [1, 0.2]), envelope);
}
