import type { Voice } from "./voice.ts";

/** A sound that is wholly in one ear is unpleasant on headphones. */
const MAX_PAN = 0.85;
/** Within this many metres a sound moves to the centre, so it does not jump from ear to ear. */
const NEAR = 1;

/**
 * Sets a voice's gain and pan, as heard by the camera with this view matrix. This is done here in 64
 * bits, because the 32-bit positions of a `PannerNode` are too coarse far from the origin.
 */
export function spatialize(voice: Voice, view: Float64Array | undefined): void {
  const { position } = voice;
  voice.gain = voice.volume;
  voice.pan = 0;
  if (!position || !view) return;
  const x = position[0], y = position[1], z = position[2];
  const right = view[0] * x + view[4] * y + view[8] * z + view[12];
  const up = view[1] * x + view[5] * y + view[9] * z + view[13];
  const back = view[2] * x + view[6] * y + view[10] * z + view[14];
  const distance = Math.sqrt(right * right + up * up + back * back);
  // A position that is NaN also fails this test.
  if (distance < voice.range) {
    const nearness = 1 - distance / voice.range;
    voice.gain *= nearness * nearness;
    voice.pan = MAX_PAN * right / Math.max(distance, NEAR);
  } else {
    voice.gain = 0;
  }
}
