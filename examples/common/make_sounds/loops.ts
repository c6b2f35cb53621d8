/** The sounds that repeat: the wind, crickets and the music. Each lasts a whole number of seconds. */
import { bell, pad, pluck, thump } from "./instruments.ts";
import type { Recipe } from "./mix.ts";
import { glide, held, type Layer, noise, struck, tone } from "./synth.ts";

const BAR_SECONDS = 2;
const EIGHTH = BAR_SECONDS / 8;

interface Bar {
  /** From the root upwards. */
  readonly chord: readonly number[];
  /** A note for each eighth of the bar, or 0 for none. */
  readonly melody: readonly number[];
}

const CALM: readonly Bar[] = [
  { chord: [48, 55, 64], melody: [76, 0, 0, 79, 0, 0, 74, 0] },
  { chord: [45, 57, 64], melody: [72, 0, 0, 0, 69, 0, 72, 0] },
  { chord: [41, 57, 60], melody: [77, 0, 0, 76, 0, 0, 72, 0] },
  { chord: [43, 55, 62], melody: [74, 0, 0, 0, 0, 0, 71, 0] },
];

const BATTLE: readonly Bar[] = [
  { chord: [50, 57, 65], melody: [74, 0, 69, 74, 0, 76, 77, 0] },
  { chord: [46, 58, 65], melody: [77, 0, 74, 70, 0, 74, 77, 0] },
  { chord: [48, 55, 64], melody: [79, 0, 76, 72, 0, 76, 79, 77] },
  { chord: [45, 57, 64], melody: [76, 0, 0, 73, 0, 69, 73, 0] },
];

function calmEighth({ chord, melody }: Bar, eighth: number, start: number): Layer[] {
  const layers: Layer[] = [];
  if (eighth === 0) {
    layers.push(...chord.map((note) => pad(note, { start, seconds: 2.6, level: 0.16 })));
  }
  if (eighth % 2 === 0) {
    const note = chord[[0, 1, 2, 1][eighth / 2]];
    layers.push(pluck(note, { start, seconds: 0.9, level: 0.3, attack: 0.012 }));
  }
  if (melody[eighth]) layers.push(bell(melody[eighth], { start, seconds: 1.4, level: 0.6 }));
  return layers;
}

function battleEighth({ chord, melody }: Bar, eighth: number, start: number): Layer[] {
  const bass = chord[0] + (eighth % 4 === 3 ? 12 : 0);
  const layers = [
    pluck(bass, { start, seconds: 0.3, level: 0.55 }),
    struck(noise(eighth, "band", 4000), { start, seconds: 0.05, level: 0.18 }),
  ];
  if (eighth === 0) {
    layers.push(...chord.slice(1).map((note) => pad(note, { start, seconds: 2.3, level: 0.12 })));
  }
  if (eighth % 4 === 0) layers.push(thump(160, { start, seconds: 0.2, level: 0.7 }));
  if (eighth % 4 === 2) {
    layers.push(struck(noise(eighth, "band", 1600), { start, seconds: 0.16, level: 0.9 }));
  }
  if (melody[eighth]) layers.push(pluck(melody[eighth], { start, seconds: 0.55, level: 0.45 }));
  return layers;
}

function music(bars: readonly Bar[], play: typeof calmEighth): Recipe {
  const layers = bars.flatMap((bar, index) =>
    bar.melody.flatMap((_, eighth) => play(bar, eighth, index * BAR_SECONDS + eighth * EIGHTH))
  );
  return { rate: 11025, loopSeconds: bars.length * BAR_SECONDS, loudness: 0.7, layers };
}

/** Gusts that overlap, so that the level never falls to nothing. */
function wind(): Recipe {
  const pitches = [300, 520, 380, 640, 430];
  const layers = pitches.map((pitch, index) => {
    const gust = noise(pitch, "low", glide(pitch, pitches[(index + 2) % pitches.length], 3), 1.6);
    return held(gust, { start: index, seconds: 2.6, attack: 1.2 });
  });
  return { rate: 8000, loopSeconds: pitches.length, loudness: 0.4, layers };
}

/** Two crickets, each of which chirps in groups of three pulses. */
function crickets(): Recipe {
  const chirps = [[0.1, 3100, 1], [0.75, 3100, 0.9], [1.4, 3100, 1], [0.45, 2750, 0.4], [
    1.1,
    2750,
    0.35,
  ]];
  const layers = chirps.flatMap(([start, pitch, level]) =>
    [0, 0.05, 0.1].map((delay) => held(tone(pitch), { start: start + delay, seconds: 0.04, level }))
  );
  return { rate: 8000, loopSeconds: 2, loudness: 0.5, layers };
}

export function loops(): Record<string, Recipe> {
  return {
    wind: wind(),
    crickets: crickets(),
    calm: music(CALM, calmEighth),
    battle: music(BATTLE, battleEighth),
  };
}
