/** The sound of a new game: a chime of two notes. */
import wavefile from "wavefile";

const RATE = 22050;
const SECONDS = 0.35;
const ATTACK_SECONDS = 0.004;

/** The bytes of a WAV file. */
export function scoreSound(): Uint8Array {
  const samples = Int16Array.from({ length: SECONDS * RATE }, (_, index) => {
    const time = index / RATE;
    const chime = note(784, time) + note(1175, time - 0.07);
    return 0.35 * 32767 * chime * (1 - time / SECONDS);
  });
  const file = new wavefile.WaveFile();
  file.fromScratch(1, RATE, "16", samples);
  return file.toBuffer();
}

/** A note's value at a time after its start. It fades in, so that it does not click. */
function note(hertz: number, time: number): number {
  if (time < 0) return 0;
  const angle = 2 * Math.PI * hertz * time;
  const level = Math.min(time / ATTACK_SECONDS, 1) * Math.exp(-10 * time);
  return level * (Math.sin(angle) + 0.2 * Math.sin(2 * angle));
}
