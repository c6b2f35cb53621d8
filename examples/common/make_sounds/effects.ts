/** The sounds that play once. */
import { bell, brass, HOLLOW, pluck, thump } from "./instruments.ts";
import type { Recipe } from "./mix.ts";
import { glide, held, type Layer, noise, struck, tone } from "./synth.ts";

const BRIGHT = 22050;
const PLAIN = 11025;
const DULL = 8000;
/** The harmonics of a low voice that says "uh". */
const THROAT = [0.5, 0.6, 0.7, 0.9, 1, 0.6, 0.25, 0.15, 0.25, 0.3, 0.15];

function knock(frequency: number, start: number): Layer[] {
  return [
    struck(tone(glide(frequency, 0.8 * frequency, 0.05), [1, 0.3]), { start, seconds: 0.1 }),
    struck(noise(frequency, "band", 4 * frequency, 2), { start, seconds: 0.04, level: 0.7 }),
  ];
}

/** Short bursts of noise around each frequency in turn, each quieter than the last. */
function gravel(frequencies: readonly number[], gap: number): Layer[] {
  return frequencies.map((frequency, index) =>
    struck(noise(frequency, "band", frequency, 1.5), {
      start: gap * index * (1 + 0.08 * index),
      seconds: 0.09,
      level: 1 / (1 + 0.45 * index),
    })
  );
}

function arpeggio(notes: readonly number[], gap: number, seconds: number): Layer[] {
  return notes.map((note, index) => bell(note, { start: gap * index, seconds }));
}

export function effects(): Record<string, Recipe> {
  return {
    shot: {
      rate: BRIGHT,
      layers: [
        struck(tone(glide(1100, 240, 0.15), HOLLOW), { seconds: 0.16 }),
        struck(noise(1, "band", glide(3000, 900, 0.06)), { seconds: 0.07, level: 0.9 }),
      ],
    },
    hit: {
      rate: BRIGHT,
      layers: [
        thump(330, { seconds: 0.15 }),
        struck(noise(2, "band", glide(2200, 700, 0.08)), { seconds: 0.1, level: 1.8 }),
      ],
    },
    explosion: {
      rate: PLAIN,
      loudness: 1.2,
      layers: [
        struck(noise(3, "low", glide(2400, 180, 0.6)), { seconds: 0.8, attack: 0.006 }),
        thump(140, { seconds: 0.45, level: 0.4 }),
      ],
    },
    freeze: { rate: BRIGHT, loudness: 0.7, layers: arpeggio([96, 91, 98, 93], 0.035, 0.16) },
    swing: {
      rate: PLAIN,
      loudness: 0.8,
      layers: [held(noise(4, "band", glide(450, 1800, 0.2), 2), { seconds: 0.2, attack: 0.11 })],
    },
    bow: {
      rate: PLAIN,
      layers: [
        struck(tone(glide(230, 165, 0.12), [1, 0.7, 0.5, 0.3, 0.2]), { seconds: 0.2 }),
        struck(noise(10, "band", glide(3200, 1100, 0.22), 2), { seconds: 0.24, attack: 0.02 }),
      ],
    },
    groan: {
      rate: DULL,
      loudness: 0.8,
      layers: [
        // Two voices that are slightly out of tune beat against each other, which sounds hoarse.
        held(tone(glide(112, 72, 1), THROAT), { seconds: 1, attack: 0.18 }),
        held(tone(glide(125, 81, 1), THROAT), { seconds: 0.9, attack: 0.3, level: 0.5 }),
        held(noise(11, "band", glide(750, 420, 1), 3), { seconds: 1, attack: 0.2, level: 1.2 }),
      ],
    },
    hurt: {
      rate: PLAIN,
      layers: [
        struck(tone(glide(420, 170, 0.25), [1, 0.6, 0.45, 0.25, 0.12]), { seconds: 0.3 }),
        struck(noise(5, "low", 1400), { seconds: 0.08 }),
      ],
    },
    coin: {
      rate: BRIGHT,
      loudness: 0.8,
      layers: [bell(84, { seconds: 0.1 }), bell(91, { start: 0.06, seconds: 0.26 })],
    },
    pickup: { rate: PLAIN, layers: arpeggio([72, 76, 79, 84], 0.055, 0.26) },
    build: {
      rate: PLAIN,
      layers: [
        ...knock(300, 0),
        ...knock(360, 0.1),
        bell(79, { start: 0.2, seconds: 0.28, level: 0.6 }),
      ],
    },
    dig: {
      rate: PLAIN,
      layers: [...gravel([900, 1400, 700], 0.04), thump(190, { seconds: 0.1, level: 0.35 })],
    },
    place: { rate: PLAIN, layers: knock(260, 0) },
    step: {
      rate: PLAIN,
      loudness: 0.5,
      layers: [
        struck(noise(6, "low", glide(1300, 400, 0.08)), { seconds: 0.1, attack: 0.008 }),
        thump(170, { seconds: 0.07, level: 0.25 }),
      ],
    },
    jump: {
      rate: PLAIN,
      loudness: 0.8,
      layers: [held(tone(glide(240, 560, 0.15), HOLLOW), { seconds: 0.16, attack: 0.012 })],
    },
    land: {
      rate: PLAIN,
      loudness: 0.8,
      layers: [thump(200, { seconds: 0.15 }), struck(noise(7, "low", 900), { seconds: 0.12 })],
    },
    rock: {
      rate: PLAIN,
      layers: [
        ...gravel([800, 1500, 600, 1200, 950, 1700, 700], 0.04),
        struck(noise(8, "low", 450), { seconds: 0.4, level: 1.2 }),
        thump(180, { seconds: 0.18, level: 0.3 }),
      ],
    },
    splash: {
      rate: BRIGHT,
      layers: [
        struck(noise(9, "band", glide(1000, 3200, 0.3)), { seconds: 0.45, attack: 0.025 }),
        ...[330, 620, 470, 800].map((pitch, index) =>
          struck(tone(glide(pitch, 1.9 * pitch, 0.08)), {
            start: 0.075 * index,
            seconds: 0.09,
            level: 0.3 / (1 + index),
          })
        ),
      ],
    },
    click: {
      rate: BRIGHT,
      loudness: 0.5,
      layers: [struck(tone(glide(1200, 800, 0.04), [1, 0.15]), { seconds: 0.05, attack: 0.002 })],
    },
    refuse: {
      rate: DULL,
      loudness: 0.8,
      layers: [
        held(tone(262, HOLLOW), { seconds: 0.08, attack: 0.008 }),
        held(tone(208, HOLLOW), { start: 0.09, seconds: 0.13, attack: 0.008 }),
      ],
    },
    horn: {
      rate: DULL,
      layers: [
        brass(50, { seconds: 0.32 }),
        brass(57, { start: 0.28, seconds: 0.8 }),
        brass(50, { start: 0.28, seconds: 0.8, level: 0.4 }),
      ],
    },
    win: {
      rate: PLAIN,
      layers: [
        ...arpeggio([67, 72, 76], 0.12, 0.3),
        ...[72, 76, 79, 84].map((note) => bell(note, { start: 0.38, seconds: 0.85, level: 0.45 })),
      ],
    },
    lose: {
      rate: DULL,
      layers: [
        ...[67, 63, 62].map((note, index) => pluck(note, { start: 0.2 * index, seconds: 0.4 })),
        ...[48, 55, 60].map((note) => pluck(note, { start: 0.6, seconds: 0.8, level: 0.55 })),
      ],
    },
  };
}
