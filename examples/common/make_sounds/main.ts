/**
 * Writes the examples' sounds as WAV files.
 *
 * @module
 */
import wavefile from "wavefile";
import { effects } from "./effects.ts";
import { loops } from "./loops.ts";
import { mix } from "./mix.ts";

export function makeSounds(): Map<string, Uint8Array> {
  const made = new Map<string, Uint8Array>();
  for (const [name, recipe] of Object.entries({ ...effects(), ...loops() })) {
    const file = new wavefile.WaveFile();
    file.fromScratch(1, recipe.rate, "16", mix(recipe));
    made.set(`${name}.wav`, file.toBuffer());
  }
  return made;
}

if (import.meta.main) {
  for (const [name, bytes] of makeSounds()) {
    Deno.writeFileSync(new URL(`../sounds/${name}`, import.meta.url), bytes);
    console.log(`${name}: ${bytes.length} bytes`);
  }
}
